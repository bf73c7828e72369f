//! One letter of a grid that stands for several pieces, or for one piece in several parts.

use slidebox::puzzle::Outcome;

use crate::support::{after, blocks, diagnostics, load, replay};

fn warnings(script: &str) -> Vec<String> {
    let puzzle = load(script);
    puzzle
        .warnings
        .into_iter()
        .map(|warning| warning.message)
        .collect()
}

#[test]
fn a_piece_in_two_parts_gets_a_warning_unless_the_script_says_that_it_is_meant() {
    let script = |fields| blocks("AB_B/+_++", "..A./....", fields);
    assert!(warnings(&script(""))[0].starts_with("piece B is in 2 parts"));
    assert_eq!(warnings(&script("split = { B = false }")), [""; 0]);
    assert_eq!(warnings(&blocks("_A/A_", "", "won = print")).len(), 1);
}

#[test]
fn hexagons_that_touch_are_one_part() {
    let script = |start| {
        format!("return require 'rules.hex' {{ title = 'T', won = print, start = '{start}' }}")
    };
    assert_eq!(warnings(&script("AA/A__/__")), [""; 0]);
    assert_eq!(warnings(&script("A_/__A/__")).len(), 1);
}

#[test]
fn split_makes_a_piece_of_each_cell_or_of_each_part() {
    let board = |way| {
        after(
            &blocks(
                "BB_B",
                "",
                &format!("won = print, split = {{ B = '{way}' }}"),
            ),
            "",
        )
    };
    assert_eq!(board("cells"), "B1 B2 _ B3");
    assert_eq!(board("parts"), "B1 B1 _ B2");
}

#[test]
fn any_piece_of_a_split_letter_may_stand_where_finish_has_that_letter() {
    let script = blocks("B_B/+_+", ".../.B.", "split = { B = 'cells' }");
    for moves in ["B1:RD", "B2:LD"] {
        assert_eq!(replay(&script, moves).unwrap().outcome(), Outcome::Won);
    }
}

#[test]
fn a_mistake_in_split_is_an_error() {
    for (finish, split, message) in [
        ("B..", "'B'", "split must be a table"),
        (
            "B..",
            "{ B = true }",
            "split.B must be \"cells\", \"parts\" or false",
        ),
        ("B..", "{ BB = 'cells' }", "split names 'BB'"),
        (
            "BBB",
            "{ B = 'cells' }",
            "finish has more pieces B of this shape",
        ),
    ] {
        let errors = diagnostics(blocks("B_B", finish, &format!("split = {split}")));
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn a_script_may_have_a_field_of_its_own_that_is_called_split() {
    let script = blocks("A_", ".A", "fields = { 'split' }, split = 3");
    assert_eq!(after(&script, "A:R"), "_A");
}
