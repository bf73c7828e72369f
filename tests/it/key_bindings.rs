//! Giving other keys to commands, in `settings.toml` or by the choice of WASD.

use slidebox::app::command_table;
use slidebox::ui::Shortcut;

use crate::saves::{played, with_lane};
use crate::support::{Folder, Player, tiles};

fn with_keys(entries: &str) -> Folder {
    let folder = with_lane();
    folder.write("config/settings.toml", format!("[keys]\n{entries}"));
    folder
}

#[test]
fn a_command_gets_the_player_s_keys_and_its_button_and_help_show_them() {
    for entry in [
        "play.undo = 'U'",
        "\"play.undo\" = ['u', 'F3']",
        "[keys.play]\nundo = ' u '",
        "play = { undo = ['U', 'ctrl + shift + PageUp'] }",
    ] {
        let folder = with_keys(entry);
        let mut player = played(&folder, "Right ctrl+z");
        assert_eq!(player.board(), "_A___", "{entry}");
        assert_eq!(player.keys("u").board(), "A____", "{entry}");
        player.assert_shows("Undo U");
        player.keys("?").assert_shows("U, Ctrl+Y undo, redo");
    }
}

#[test]
fn a_key_is_taken_from_the_command_that_had_it_and_an_empty_list_takes_all_away() {
    let folder = with_keys("play.move_right = 'H'\nplay.restart = []");
    let mut player = played(&folder, "h h r");
    assert_eq!(player.board(), "__A__");
    player.assert_shows("Hint  Solve");
    assert_eq!(player.click_button("play.restart").board(), "A____");
}

#[test]
fn a_mistake_names_its_line_and_the_other_entries_still_apply() {
    for (entry, message) in [
        (
            "play.hnit = 'J'",
            "settings.toml:2: there is no command 'play.hnit'; did you mean 'play.hint'?",
        ),
        (
            "play.hint = 'Alt+J'",
            "settings.toml:2: 'Alt+J' can have only Ctrl and Shift",
        ),
        (
            "play.hint = 'Banana'",
            "settings.toml:2: 'Banana' is not a key",
        ),
        (
            "play.hint = 'Shift+1'",
            "settings.toml:2: in place of 'Shift+1', write the sign",
        ),
        (
            "play.hint = 5",
            "settings.toml:2: play.hint must be a key in quotes",
        ),
        (
            "theme = 'dark'",
            "settings.toml:2: theme is a setting, and must come before [keys]",
        ),
    ] {
        let folder = with_keys(&format!("{entry}\nplay.move_right = 'K'"));
        let player = played(&folder, "k");
        player.assert_shows(message);
        player.assert_shows("Hint H");
        assert_eq!(player.board(), "_A___");
    }
}

#[test]
fn a_setting_that_is_changed_in_the_game_leaves_the_keys_as_they_are() {
    let folder = with_keys("play.move_right = 'K' # mine");
    played(&folder, "m");
    let text = folder.read("config/settings.toml");
    assert_eq!(
        text.trim(),
        "muted = true\n[keys]\nplay.move_right = 'K' # mine"
    );
}

#[test]
fn wasd_moves_pieces_at_once_and_shuffle_moves_to_j() {
    let mut player = Player::new(&tiles(3, 3, "start = '1 2 3/4 0 5/7 8 6'"));
    player.keys("o Up Up Up Up Right Escape");
    assert_eq!(player.keys("s d w a").board(), "413/2_5/786");

    let mut player = Player::bundled("fifteen");
    let dealt = player
        .keys("o Up Up Up Up Right Escape")
        .game()
        .start()
        .clone();
    player.assert_shows("Shuffle J");
    assert_eq!(*player.keys("s").game().start(), dealt);
    assert_ne!(*player.keys("j").game().start(), dealt);
    player.keys("?").assert_shows("W, A, S, D move a piece");
}

#[test]
fn every_default_key_is_read_back_from_its_name_and_from_how_it_is_shown() {
    for row in &command_table().rows {
        for &key in &row.keys {
            assert_eq!(key.name().parse::<Shortcut>(), Ok(key));
            assert_eq!(key.to_string().parse::<Shortcut>(), Ok(key));
        }
    }
}

#[test]
fn the_printed_bindings_can_be_added_to_the_settings_file_and_change_nothing() {
    let folder = with_lane();
    let printed = folder.run(&["key-bindings"]).out;
    assert!(printed.contains(r#"play.redo = ["Ctrl+Y", "Ctrl+Shift+Z"]"#));
    let usual_help = played(&folder, "m m ?").text();
    let written_by_the_game = folder.read("config/settings.toml");
    for entries in [printed.replace("\n# play.", "\nplay."), printed] {
        folder.write(
            "config/settings.toml",
            format!("{written_by_the_game}{entries}"),
        );
        assert_eq!(played(&folder, "?").text(), usual_help);
    }
}

#[test]
fn of_two_entries_with_one_key_the_later_wins() {
    let folder = with_keys("play.undo = 'U'\nopen.info = 'X'\nplay.move_right = 'X'");
    assert_eq!(played(&folder, "x").board(), "_A___");
}
