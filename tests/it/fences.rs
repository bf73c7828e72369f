//! Thin walls between cells.

use crate::support::{Folder, Player, after, blocks, diagnostics, script, tiles};

const FENCE: &str = "a fence is in the way";

#[test]
fn a_fence_cuts_its_link_both_ways() {
    let script = blocks("A_/__", "../.A", "fences = 'J./..'");
    assert_eq!(after(&script, "A:R"), FENCE);
    assert_eq!(after(&script, "A:D"), FENCE);
    let script = blocks("_A/B_", "../.A", "fences = 'J./..'");
    assert_eq!(after(&script, "A:L"), FENCE);
    assert_eq!(after(&script, "B:U"), FENCE);
    assert_eq!(after(&script, "B:R"), "_A/_B");
}

#[test]
fn a_wide_piece_cannot_slide_onto_the_end_of_a_fence() {
    let script = blocks("AA_/___", ".../.AA", "fences = '.../|..'");
    assert_eq!(after(&script, "A:D"), FENCE);
    assert_eq!(after(&script, "A:RD"), "___/_AA");
}

#[test]
fn a_hook_cannot_place_a_piece_across_a_fence() {
    let fields = "fences = '.|.', move = function(board, piece)
        board:place(piece, { board:cell 'r1c2', board:cell 'r1c3' }) end";
    let message = after(&blocks("A__", "..A", fields), "A:R");
    assert!(
        message.contains("test.lua:3: piece A is placed across a fence"),
        "{message}"
    );
}

#[test]
fn a_fence_stops_a_glide_and_a_tile() {
    let glide = script("glide", "start = 'A___', finish = '..A.', fences = '..|.'");
    assert_eq!(after(&glide, "A:R"), "__A_");
    let fenced_tiles = tiles(2, 2, "shuffle = false, fences = '../|.'");
    assert_eq!(after(&fenced_tiles, "3:R"), FENCE);
}

#[test]
fn the_solver_goes_round_fences_with_plain_steps_and_under_a_hook() {
    let hook = "move = function(board, piece, way) board:step(piece, way) end";
    for rule in ["", hook] {
        let folder = Folder::new();
        let fields = format!("fences = '|_./...', metric = 'steps', {rule}");
        folder.write("test.lua", blocks("A__/___", ".A./...", &fields));
        assert_eq!(
            folder.run(&["solve", "test.lua", "--json"]).json()[0]["length"],
            5
        );
    }
}

#[test]
fn a_dragged_piece_stops_at_a_fence() {
    let mut player = Player::new(&blocks("A___", "...A", "fences = '.|..'"));
    player.press((0.0, 0.0)).point((3.0, 0.0)).release();
    assert_eq!(player.board(), "_A__");
}

#[test]
fn a_mistake_in_the_fences_is_named_with_its_line() {
    let cases = [
        ("'|..'", "test.lua:2: fences is 3x1 but start is 3x2"),
        ("[[\n...\n.x.]]", "test.lua:4: fences has a stray 'x'"),
        ("true", "test.lua:2: fences must be rows of text"),
        (
            "'|../...'",
            "test.lua:2: in its start, piece A lies across the fence between r1c1 and r1c2",
        ),
        (
            "'.../.|.'",
            "test.lua:2: in its finish, piece A lies across the fence",
        ),
    ];
    for (fences, expected) in cases {
        let message = diagnostics(blocks("AA_/___", ".../.AA", &format!("fences = {fences}")));
        assert!(message.contains(expected), "{message}");
    }
}
