//! Positions of numbered tiles.

use super::{assert_error, assert_reads_as, read_file, starts, warnings};
use crate::support::{Folder, after, diagnostics, tiles};

const FIFTEEN: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 _ 15";
const HOLE_FIRST: &str = "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15";

#[test]
fn a_position_may_be_written_in_any_usual_way() {
    for text in [
        "1 2 3\n4 5 6\n7 0 8",
        "123\n456\n708",
        "| 1 | 2 | 3 |\n| 4 | 5 | 6 |\n| 7 | _ | 8 |",
        "1 2 3 4 5 6 7 0 8",
        "12   1 2 3 4 5 6 7 0 8",
        "3. 1 2 3/4 5 6/7 0 8",
        "123456708",
        "5 123456708",
        "123/456/7x8",
        "[[1, 2, 3], [4, 5, 6], [7, 0, 8]]",
        "[\n  [1, 2, 3],\n  [4, 5, 6],\n  [7, 0, 8]\n]",
        "((1,2,3),(4,5,6),(7,0,8))",
        "[1, 2, 3, 4, 5, 6, 7, 0, 8]",
        "1;2;3;4;5;6;7;0;8",
        "1-2-3-4-5-6-7-0-8",
        "1\t2\t3\t4\t5\t6\t7\t0\t8",
        "1,2,3;4,5,6;7,0,8",
        "1 2 3|4 5 6|7 _ 8",
        "1 2 3/4 5 6/7 X 8",
        "1 2 3/4 5 6/7 9 8 # nearly there",
        "1 2 3/4 5 6/7 0 8 // easy",
        "1 2 3 4 5 6 7 0 8 (1 move)",
        "(1 2 3) (4 5 6) (7 x 8)",
    ] {
        assert_reads_as(text, "123/456/7_8");
    }
    assert_reads_as(&FIFTEEN.replace('/', "\n"), FIFTEEN);
    assert_reads_as(&FIFTEEN.replace('/', " ").replace('_', "16"), FIFTEEN);
    assert_reads_as("1 2 3 4\n5 6 0 7", "1234/56_7");
}

#[test]
fn several_positions_make_a_pack_however_they_are_separated() {
    let rows = FIFTEEN.replace('/', "\n");
    let flat = FIFTEEN.replace('/', " ");
    for text in [
        format!("{rows}\n\n{rows}"),
        format!("{rows}\n{rows}"),
        format!("1 {flat}\n2 {flat}"),
    ] {
        assert_eq!(starts(&read_file(&text)), [FIFTEEN; 2], "{text}");
    }
    let with_prose = read_file(&format!("Puzzle 1\n{rows}\nPuzzle 2\n{rows}"));
    assert_eq!(starts(&with_prose), [FIFTEEN; 2]);
    assert_eq!(warnings(&with_prose).len(), 1);
}

#[test]
fn text_that_is_nearly_a_position_is_an_error_that_names_the_cause() {
    assert_error("1 2 3 4 5 6 7 0", "a.txt:1: the list has 8 numbers");
    assert_error(
        "1 2 3\n4 5 6\n7 O 8",
        "a.txt:3: the position has a stray 'O'",
    );
    assert_error("1 2 3\n4 5 5\n7 0 8", "a.txt:1: 5 is there twice");
    assert_error("1 2 3\n4 5\n7 0 6", "a.txt:1: row 2 has 2 tiles");
    assert_error(
        "123406758 123456780",
        "a.txt:1: this line has two positions",
    );
}

#[test]
fn a_table_of_other_numbers_is_not_taken_for_tiles() {
    assert_error(
        "2021,340,77,90\n2022,512,80,95",
        "a.txt: Slidebox cannot read",
    );
}

#[test]
fn the_goal_may_have_the_hole_first_and_a_position_that_needs_that_says_so() {
    let folder = Folder::new();
    let advice = "cannot be solved with the hole last, only with the option hole=first";
    assert!(folder.run(&["solve", HOLE_FIRST]).err.contains(advice));

    let solved = folder.run(&["solve", HOLE_FIRST, "--param", "hole=first", "--json"]);
    assert_eq!(solved.json()[0]["length"], 1);
    assert_eq!(solved.err, "");

    folder.run(&[
        "convert",
        HOLE_FIRST,
        "--param",
        "hole=first",
        "-o",
        "a.lua",
    ]);
    assert_eq!(
        folder.run(&["solve", "a.lua", "--json"]).json()[0]["length"],
        1
    );
}

#[test]
fn a_script_can_put_the_hole_first_unless_hole_is_a_field_of_its_own() {
    let board = |fields: &str| after(&tiles(2, 2, &format!("shuffle = false, {fields}")), "");
    assert_eq!(board("hole = 'first'"), "_1/23");
    assert_eq!(board("hole = 'first', fields = { 'hole' }"), "12/3_");
    assert_eq!(
        diagnostics(tiles(2, 2, "hole = 'top'")),
        "test.lua:2: hole must be \"first\" or \"last\""
    );
}
