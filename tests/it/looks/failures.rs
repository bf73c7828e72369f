//! Hooks for looks that fail, and what `check` says of them.

use super::helpers::{endless, labels_of};
use crate::support::{Folder, Player, Ran, blocks};

/// A script whose `look` runs `statement`, on line 3, while piece A is in the second column.
fn fails_in_second_column(statement: &str) -> String {
    let fields = format!(
        "look = function(board, piece) local column = board:where(piece)[1].column
           if column == 2 and piece.id == 'A' then {statement} end
           return {{ label = column }} end, grab = {{ 'A' }}"
    );
    endless("A__B", &fields)
}

fn check(script: &str) -> Ran {
    let folder = Folder::new();
    folder.write("test.lua", script);
    folder.run(&["check", "test.lua"])
}

#[track_caller]
fn assert_check_fails(script: &str, message: &str) {
    let ran = check(script);
    assert_eq!(ran.status, Some(1));
    assert!(ran.err.starts_with(message), "{}", ran.err);
}

const FAILURES: [(&str, &str); 7] = [
    ("error 'oops'", "test.lua:3: oops"),
    (
        "while true do end",
        "test.lua:3: the script ran past its limit",
    ),
    (
        "board:step(piece, 'R')",
        "test.lua:3: board:step changes the position",
    ),
    ("return 7", "test.lua:2: look() must be a look"),
    (
        "return { colour = 'red' }",
        "test.lua:2: unknown field 'look().colour'",
    ),
    (
        "return { color = 'reed' }",
        "test.lua:2: look().color must be a colour",
    ),
    (
        "return { picture = 'no.png' }",
        "test.lua:2: cannot use the picture no.png",
    ),
];

#[test]
fn a_look_that_fails_shows_its_line_and_play_goes_on() {
    for (statement, message) in FAILURES {
        let mut player = Player::new(&fails_in_second_column(statement));
        assert_eq!(player.keys("Right").wait(500).board(), "_A_B");
        let banner = format!("⚠ {}", player.game().puzzle().metadata.file);
        let (place, cause) = message.split_once(": ").unwrap();
        player.assert_shows(&format!("{place} {cause}"));
        assert!(player.title().ends_with("error"));

        assert_eq!(player.keys("Right").wait(500).board(), "__AB");
        player.assert_does_not_show(&banner);
        assert_eq!(labels_of(&player, "A"), ["3"]);
        player.keys("ctrl+z").assert_shows(&banner);
    }
}

#[test]
fn a_look_that_fails_for_one_piece_leaves_the_others_theirs() {
    let mut player = Player::new(&fails_in_second_column("error 'oops'"));
    player.keys("Right").wait(500);
    assert!(labels_of(&player, "A").is_empty());
    assert_eq!(labels_of(&player, "B"), ["4"]);
}

#[test]
fn a_look_that_never_ends_does_not_make_the_rules_fail() {
    let fields = "move = function(board, piece, way) board:step(piece, way) end,
        look = function() while true do end end";
    let mut player = Player::new(&endless("A__B", fields));
    assert_eq!(player.keys("Tab Right Right").board(), "__AB");
    player.assert_shows("Play goes on without that look.");
}

#[test]
fn a_floor_that_fails_from_the_start_is_playable_and_a_reload_clears_its_error() {
    let mut player = Player::new(&endless("A__", "floor = function() error 'oops' end"));
    player.assert_shows("test.lua:2 oops");
    assert_eq!(player.keys("Right").board(), "_A_");
    player.reload(&endless("A__", "floor = function() end"));
    player.assert_does_not_show("oops");
    assert_eq!(player.board(), "_A_");
}

#[test]
fn check_finds_a_look_that_fails_after_a_move() {
    for (statement, message) in FAILURES {
        assert_check_fails(&fails_in_second_column(statement), message);
    }
}

#[test]
fn check_finds_a_floor_that_fails_only_between_stages_or_keeps_state() {
    let between_stages = "variables = { busy = 0 },
        move = function(board, piece, way)
          board:set_variable('busy', 1) board:stage()
          board:set_variable('busy', 0) board:step(piece, way)
        end,
        floor = function(board) assert(board:variable 'busy' == 0, 'busy') end";
    assert_check_fails(&endless("A_", between_stages), "test.lua:7: busy");

    let counts = "floor = function(_, cell)
        cell.tags.n = (cell.tags.n or 0) + 1 return { label = cell.tags.n } end";
    assert_check_fails(
        &endless("A_", counts),
        "test.lua:2: floor answers differently",
    );
}

#[test]
fn render_fails_with_the_line_of_a_look_that_fails() {
    let folder = Folder::new();
    folder.write("test.lua", fails_in_second_column("error 'oops'"));
    for file in ["a.png", "a.gif"] {
        let ran = folder.run(&["render", "test.lua", "--moves", "A:R", "-o", file]);
        assert!(ran.err.contains("test.lua:3: oops"), "{}", ran.err);
        assert!(!folder.path(file).exists());
    }
}

#[test]
fn check_warns_of_a_tag_that_is_read_but_never_set() {
    let warnings = |tags: &str, read: &str| {
        let fields =
            format!("tags = {{ {tags} }},\ncan_step = function(_, _, cells) return not {read} end");
        let err = check(&blocks("A_", ".A", &fields)).err;
        err.replace("no errors in 1 file\n", "")
    };
    assert_eq!(
        warnings("lava = 'x.'", "cells[1].tags.larva"),
        "test.lua:3: warning: the tag 'larva' is read, but no grid sets it; did you mean 'lava'?\n"
    );
    assert!(warnings("", "cells[1].tags['ice']").contains("the tag 'ice' is read"));
    assert_eq!(warnings("lava = 'x.'", "cells[1].tags.lava"), "");
    assert_eq!(warnings("lava = '..'", "cells[1].tags.lava"), "");
    assert_eq!(warnings("", "false --[[ cell.tags.ice ]]"), "");
}
