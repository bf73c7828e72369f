//! What the fields of a look put on screen.

use super::helpers::{GREEN, color_at, endless};
use crate::support::{Player, blocks, diagnostics};

const GREEN_FLOOR: &str = "tags = { x = 'xxx' }, floors = { x = { color = '#00ff00' } },";

fn with_look(start: &str, look: &str) -> Player {
    Player::new(&endless(start, &format!("looks = {{ A = {look} }}")))
}

/// Whether a colour is green, as it is when a piece's lighting has changed it a little.
fn is_greenish([red, green, blue]: [u8; 3]) -> bool {
    red < 30 && green > 220 && blue < 30
}

#[test]
fn a_transparent_piece_has_no_bevel_or_shadow() {
    let fields = format!("{GREEN_FLOOR} looks = {{ A = {{ color = 'transparent', size = 0.6 }} }}");
    let player = Player::new(&endless("A__", &fields));
    for twentieth in -8..=8 {
        assert_eq!(color_at(&player, (0.0, twentieth as f32 / 20.0)), GREEN);
    }
}

#[test]
fn the_floor_shows_through_a_translucent_piece() {
    let fields = format!("{GREEN_FLOOR} looks = {{ A = {{ color = '#ff000080' }} }}");
    let [red, green, blue] = color_at(&Player::new(&endless("A__", &fields)), (0.0, 0.0));
    assert!((115..145).contains(&red), "{red}");
    assert!((70..130).contains(&green), "{green}");
    assert!(blue < 10);
}

#[test]
fn a_decal_overhangs_if_it_reaches_outside_its_piece_or_says_so() {
    let shows_at = |area: &str, column: f32| {
        let decal = format!("{{ y = 0.4, height = 0.2, color = '#00ff00', {area} }}");
        let look = format!("{{ size = 0.4, decals = {{ {decal} }} }}");
        color_at(&with_look("_A_", &look), (column, 0.0)) == GREEN
    };
    assert!(shows_at("x = -0.5, width = 1", 0.2));
    assert!(shows_at("x = 0.5, width = 1", 1.8));
    assert!(!shows_at("x = 0.5, width = 1, overhang = false", 1.8));
    assert!(!shows_at("x = 0.5, width = 0.5", 1.4));
    assert!(shows_at("x = 0.5, width = 0.5, overhang = true", 1.4));
}

#[test]
fn the_decals_of_several_tags_stack() {
    let fields = "tags = { a = '.x', b = '.x' }, floors = {
        a = { decals = { { x = 0, y = 0, width = 0.5, height = 1, color = '#00ff00' } } },
        b = { decals = { { x = 0.5, y = 0, width = 0.5, height = 1, color = '#0000ff' } } } }";
    let player = Player::new(&endless("A_", fields));
    assert_eq!(color_at(&player, (0.75, 0.0)), GREEN);
    assert_eq!(color_at(&player, (1.25, 0.0)), [0, 0, 255]);
}

#[test]
fn an_angle_turns_the_decals_clockwise_and_a_long_piece_keeps_its_shape() {
    let look = "{ angle = 90, color = 'red',
        decals = { { x = 0, y = 0, width = 1, height = 0.25, color = '#00ff00' } } }";
    let player = with_look("AA/__", look);
    assert!(is_greenish(color_at(&player, (1.3, 0.0))));
    let [red, green, _] = color_at(&player, (-0.3, 0.0));
    assert!(red > 200 && green < 30);
}

#[test]
fn a_floor_with_a_label_is_shown_on_the_piece_that_covers_it() {
    let arrows_shown = |badge: &str, keys: &str| {
        let fields =
            format!("tags = {{ x = '.x.' }}, floors = {{ x = {{ label = '➡', {badge} }} }}");
        let mut player = Player::new(&endless("A__", &fields));
        player.keys(keys).wait(500).text().matches('➡').count()
    };
    assert_eq!(arrows_shown("", ""), 1);
    assert_eq!(arrows_shown("", "Right"), 2);
    assert_eq!(arrows_shown("", "Right Right"), 1);
    assert_eq!(arrows_shown("badge = false", "Right"), 1);
}

#[test]
fn each_of_ten_targets_is_marked_even_under_a_piece() {
    let script = blocks(
        "ABCDE/FGHIJ/_____/_____/_____",
        "FGHIJ/ABCDE/...../...../.....",
        "",
    );
    let player = Player::new(&script);
    for spot in [(0.0, 0.0), (2.0, 0.0), (4.0, 1.0)] {
        let (column, row) = spot;
        assert_eq!(
            color_at(&player, (column - 0.36, row - 0.43)),
            [0xff, 0xd1, 0x66]
        );
    }
}

#[test]
fn links_are_drawn_for_the_directions_that_have_a_colour() {
    let fields = "link_lines = { R = '#00ff00' },
        slots = function(cell) return { x = 2 * cell.column, y = 2 * cell.row } end";
    let player = Player::new(&endless("A_/__", fields));
    assert_eq!(color_at(&player, (1.0, 0.0)), GREEN);
    assert_eq!(color_at(&player, (1.0, 2.0)), GREEN);
    assert_ne!(color_at(&player, (0.0, 1.0)), GREEN);
}

#[test]
fn a_mistake_in_a_new_field_is_named_with_its_line() {
    let cases = [
        (
            "link_lines = { X = 'red' }",
            "test.lua:2: unknown field 'link_lines.X'",
        ),
        (
            "link_lines = 7",
            "test.lua:2: link_lines must be true, a colour,",
        ),
        ("look = {}", "test.lua:2: look must be a function"),
        (
            "looks = { A = { angle = 0/0 } }",
            "looks.A.angle must be a number of degrees",
        ),
        (
            "goal_picture = [[\nA.\n.Z]]",
            "test.lua:4: goal_picture has 'Z'",
        ),
        (
            "goal_picture = 'A./A'",
            "row 2 of goal_picture has 1 cells, but row 1 has 2",
        ),
        (
            "goal_picture = { grid = 'A', looks = { Z = {} } }",
            "goal_picture.looks.Z is not one of the pieces",
        ),
        ("goal_picture = ' / '", "goal_picture must be rows of text"),
        (
            "goal_picture = ('A'):rep(4097)",
            "past the limit of 4096 cells",
        ),
    ];
    for (fields, expected) in cases {
        let message = diagnostics(endless("A_", fields));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_fence_on_a_link_that_wraps_is_drawn_at_the_edges() {
    let script = |fences: &str| {
        format!(
            "local puzzle = require 'rules.blocks' {{ title = 'Test', start = '___/A__', finish = '.../..A' }}
             local first, last = puzzle.cells[1], puzzle.cells[3] {fences} return puzzle"
        )
    };
    let plain = Player::new(&script(""));
    let fenced = Player::new(&script(
        "first.fences = { L = last } last.fences = { R = first }",
    ));
    let differs = |x: f32| color_at(&plain, (x, 0.0)) != color_at(&fenced, (x, 0.0));
    assert_eq!([-0.5, 1.0, 2.5].map(differs), [true, false, true]);
}
