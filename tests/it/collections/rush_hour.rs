//! Rush Hour boards.

use super::{assert_error, assert_reads_as, read_file, starts, warnings};
use crate::support::Folder;

const BOARD: &str = "oooooooooBooAAoBoooooooooooooooooooo";
const START: &str = "______/___B__/AA_B__/______/______/______";
const ROWS: &str = "......\n...B..\nAA.B..\n......\n......\n......";

fn wins(board: &str, moves: &str) -> bool {
    let ran = Folder::new().run(&["replay", board, "--moves", moves, "--json"]);
    ran.json()[0]["won"] == true
}

#[test]
fn x_is_the_red_car_wherever_there_is_one() {
    let with_both = "AA........B.XX..B...................";
    assert!(!wins(with_both, "A+4"));
    assert!(wins(with_both, "B+2 X+4"));
    assert!(wins("A.....A.....XX......................", "X+4"));
    assert_error(
        "X.....X.....AA......................",
        "a.txt:1: the red car X must lie across",
    );
}

#[test]
fn a_board_whose_red_car_may_have_another_letter_gets_a_warning() {
    for letter in ["R", "x"] {
        let board = "AA........B.??..B...................".replace('?', letter);
        let warning = format!("1: A is taken to be the red car: if that is {letter}, in row 3");
        assert!(warnings(&read_file(&board))[0].starts_with(&warning));
    }
}

#[test]
fn a_board_may_be_written_in_any_usual_way() {
    let spaced_rows = ROWS
        .replace('.', ". ")
        .replace('A', "A ")
        .replace('B', "B ");
    for text in [
        BOARD,
        ROWS,
        &spaced_rows,
        &ROWS.replace('\n', " "),
        &ROWS.replace('\n', "/"),
        &format!("{BOARD}/2"),
        &format!("{BOARD} # an easy one"),
        &format!("https://www.michaelfogleman.com/static/rush/#{BOARD}/2"),
        &format!("id,name,board\n7,\"Easy, really\",{BOARD}"),
    ] {
        assert_reads_as(text, START);
    }
}

#[test]
fn a_board_may_be_any_square_from_four_to_twelve() {
    for side in 4..=12 {
        let mut rows = vec!["o".repeat(side); side];
        rows[1].replace_range(..2, "AA");
        let start = rows.join("/").replace('o', "_");
        assert_reads_as(&rows.concat(), &start);
        assert_reads_as(&rows.join("\n"), &start);
    }
    let too_large = format!("AA{}", "o".repeat(167));
    assert_error(&too_large, "a.txt:1: the board has 169 cells");
}

#[test]
fn only_a_number_that_is_known_to_be_the_moves_becomes_the_par() {
    for (text, par) in [
        (format!("{BOARD}/2"), Some(2)),
        (format!("02 {BOARD} 9"), Some(2)),
        (format!("7 {BOARD}"), None),
        (format!("id,board,moves\n7,{BOARD},2"), Some(2)),
        (format!("Card;Board;Cluster\n7;{BOARD};9"), None),
    ] {
        assert_eq!(read_file(&text)[0].metadata.par, par, "{text}");
    }
}

#[test]
fn prose_around_boards_is_skipped_with_one_warning() {
    let long_preface = "These are the cards that came in the box.\n".repeat(200);
    let text =
        format!("# Cards\n{long_preface}\nEASY\n{ROWS}\n{ROWS}\nCard 3\n{BOARD}\nHave fun!\n");
    let puzzles = read_file(&text);
    assert_eq!(starts(&puzzles), [START; 3]);
    assert_eq!(
        warnings(&puzzles),
        ["2: this line is not a board, and is skipped (203 lines in all)"]
    );
}

#[test]
fn text_that_is_nearly_a_board_is_an_error_at_its_line() {
    let short = &BOARD[1..];
    assert_error(
        &format!("{short}\n{BOARD}"),
        "a.txt:1: the board has 35 cells",
    );
    assert_error(
        &format!("{BOARD}\n{short}"),
        "a.txt:2: the board has 35 cells",
    );
    let with_zero = BOARD.replace("AAo", "AA0");
    assert_error(&with_zero, "a.txt:1: the board has a stray '0'");
    for (usual, other) in [("o", "0"), ("o", "_"), ("o", "-"), ("...", "…")] {
        let cells = BOARD.replace('o', &usual[..1]).replace(usual, other);
        let message = format!("a.txt:2: the board has a stray '{other}'");
        assert_error(&format!("{BOARD}\n{cells}"), &message);
    }
    let two = format!("{BOARD}, {BOARD}");
    assert_error(&two, "a.txt:1: this line has more than one board");

    let rows_with = |row: &str| format!("Card 1\n{}", ROWS.replace("AA.B..", row));
    assert_error(
        &rows_with("AA.B."),
        "a.txt:4: row 3 has 5 cells, but row 1 has 6",
    );
    assert_error(&rows_with("AA?B.."), "a.txt:4: row 3 has a stray '?'");
    assert_error(&ROWS[7..], "a.txt:1: the board has 5 rows of 6 cells");
}
