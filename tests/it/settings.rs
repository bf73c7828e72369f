//! Changing the settings in the game, and what that does to their file.

use slidebox::geometry::Size;
use slidebox::ui::widgets::Part;

use crate::saves::{played, with_lane};

/// Opens the settings, steps the theme back once, and turns animation off.
const LIGHT_AND_STILL: &str = "o Left Down Left Left Left Escape";

#[test]
fn settings_are_changed_in_the_game_and_a_mistake_in_their_file_names_its_line() {
    let folder = with_lane();
    let text =
        "theme = 'dark' # mine\r\nanimation = 'fast'\r\nnumbres = true\r\nwindow = '900x600'";
    folder.write("config/settings.toml", text);
    let mut player = played(&folder, "");
    player.assert_shows("settings.toml:2: animation must be");
    player.assert_shows("settings.toml:3: there is no setting 'numbres'");
    let dark = player.scene().background;
    player.keys(LIGHT_AND_STILL).keys("Right");
    assert_ne!(player.scene().background, dark);
    assert_eq!(player.shown("A"), (1.0, 0.0));
    drop(player);

    let text = folder.read("config/settings.toml");
    assert!(text.starts_with("theme = \"light\" # mine"), "{text}");
    let settings = played(&folder, "").app.settings();
    assert_eq!(settings.animation, 0.0);
    let expected = Size {
        width: 900,
        height: 600,
    };
    assert_eq!(settings.window, expected);
}

#[test]
fn a_file_that_is_not_toml_is_reported_and_left_as_it_is() {
    let folder = with_lane();
    let text = "theme = 'dark'\nanimation = fast\n";
    folder.write("config/settings.toml", text);
    let mut player = played(&folder, "");
    player.assert_shows("settings.toml:2: ");
    player.keys(LIGHT_AND_STILL).flush();
    assert_eq!(player.app.settings().animation, 0.0);
    assert_eq!(folder.read("config/settings.toml"), text);
}

#[test]
fn an_arrow_past_the_end_of_a_range_leaves_the_settings_open() {
    let folder = with_lane();
    let mut player = played(&folder, "o");
    player.click_part("volume", Part::Next);
    player.keys(&"Right ".repeat(12));
    assert_eq!(player.top_screen(), "settings");
    assert_eq!(player.app.settings().volume, 100);
}
