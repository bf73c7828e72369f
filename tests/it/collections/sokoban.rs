//! Sokoban levels.

use super::{assert_error, assert_reads_as, read_file, starts, try_read};
use crate::support::{Folder, Player};

const LEVEL: &str = "  ####\n###  #\n#@$ .#\n######";
const START: &str = "++++++/+++__+/+PA__+/++++++";

fn titles(text: &str) -> Vec<String> {
    let puzzles = read_file(text);
    puzzles
        .into_iter()
        .map(|puzzle| puzzle.metadata.title)
        .collect()
}

#[test]
fn a_level_may_be_written_in_any_usual_way() {
    for text in [
        LEVEL,
        &LEVEL.replace(' ', "-"),
        &LEVEL.replace(' ', "_"),
        &LEVEL.replace('@', "p").replace('$', "b"),
        "2-4#\n3#2-#\n#@$-.#\n6#",
        "2-4#|3#2-#|#@$-.#|2(3#)",
        &format!("[code]{LEVEL}[/code]"),
        &LEVEL.replace(".#", ".#  <- the goal"),
        &format!("## My level\n{LEVEL}"),
        &format!("; A comment\n\nLevel 1\n{LEVEL}\nTitle: One\nSolution\nRR"),
    ] {
        assert_reads_as(text, START);
    }
}

#[test]
fn a_collection_is_a_pack_under_any_usual_extension() {
    let folder = Folder::new();
    for name in ["a.xsb", "a.SOK", "a.txt"] {
        folder.write(name, format!("{LEVEL}\n\n{LEVEL}\n"));
        let puzzles = try_read(&folder, &folder.request(name)).unwrap();
        assert_eq!(starts(&puzzles), [START; 2]);
    }
    let mut player = Player::bundled("baby-steps");
    player.paste(&format!("{LEVEL}\n\n{LEVEL}"));
    assert_eq!(player.keys("End Return").board(), START);
}

#[test]
fn a_title_may_stand_above_or_below_its_level() {
    let numbered = format!("; My set\n\n; 1\n\n{LEVEL}\n\n; 2\n'Duh!'\n\n{LEVEL}");
    assert_eq!(titles(&numbered), ["A #1", "Duh!"]);
    let above = format!("First\n{LEVEL}\nSecond\n{LEVEL}");
    assert_eq!(titles(&above), ["First", "Second"]);
    let below = format!("Title: Set\nAuthor: Me\n\n{LEVEL}\nTitle: One\n\n{LEVEL}\nTitle: Two");
    assert_eq!(titles(&below), ["One", "Two"]);
    assert_eq!(read_file(&below)[1].metadata.creator.as_deref(), Some("Me"));
    let far_below = format!("{LEVEL}\n\nTitle: One\n\n{LEVEL}\n\nTitle: Two");
    assert_eq!(titles(&far_below), ["One", "Two"]);
    let keys_above = format!("Title: One\n\n{LEVEL}\n\nTitle: Two\n\n{LEVEL}");
    assert_eq!(titles(&keys_above), ["One", "Two"]);
    assert_eq!(titles(&format!("; One\n; by Me\n{LEVEL}")), ["One"]);
}

#[test]
fn lurd_strings_are_moves() {
    let folder = Folder::new();
    folder.write("a.xsb", LEVEL);
    let replay = |moves| folder.run(&["replay", "a.xsb", "--moves", moves, "--json"]);
    for moves in ["RR", "RlrR", "2R", "R 2(lr)R"] {
        assert_eq!(replay(moves).json()[0]["won"], true, "{moves}");
    }
    replay("Ru").assert_fails(1, "is illegal at its step 2");
}

#[test]
fn a_mistake_in_a_level_is_an_error_at_its_line() {
    let second_with = |row: &str| format!("{LEVEL}\n\n{}", LEVEL.replace("#@$ .#", row));
    for (row, message) in [
        ("#@$x.#", "a.txt:8: the level has a stray 'x'"),
        ("#@$2é.#", "a.txt:8: the level has a stray 'é'"),
        ("# $ .#", "a.txt:6: the level needs one player"),
        ("#@$$.#", "a.txt:6: the level needs as many goals as boxes"),
        (
            "#@$.99999999999999999999#",
            "a.txt:8: this row has a count that is too high",
        ),
        (
            "#@$.2000-#",
            "a.txt:6: the level is past the limit of 4096 cells",
        ),
    ] {
        assert_error(&second_with(row), message);
    }
    let double_spaced = LEVEL.replace('\n', "\n\n");
    assert_error(&double_spaced, "a.txt:5: a level needs 3 rows or more");
}

#[test]
fn a_level_may_have_more_crates_than_there_are_letters() {
    let level = "42#\n#@$.37-#\n#40*#\n#40*#\n42#";
    let folder = Folder::new();
    folder.write("a.xsb", level);
    assert_eq!(read_file(level)[0].board.pieces().len(), 82);
    folder.run(&["convert", "a.xsb", "-o", "a.lua"]);
    for name in ["a.xsb", "a.lua"] {
        let result = folder
            .run(&["replay", name, "--moves", "R", "--json"])
            .json();
        assert_eq!(result[0]["won"], true);
    }
}

#[test]
fn a_shared_game_of_a_level_opens_without_its_file() {
    let folder = Folder::new();
    folder.write("a.xsb", format!("{LEVEL}\n\n{LEVEL}"));
    let mut sender = Player::open(folder.library(), folder.request("a.xsb#2"));
    let board = sender.keys("Right ctrl+c").board();
    assert_eq!(
        Player::bundled("baby-steps")
            .paste(&sender.clipboard)
            .board(),
        board
    );
}
