//! Input methods, keys that go by position, and text in any script.

use slidebox::app::Event;
use slidebox::library::Request;
use slidebox::ui::{Key, KeyPress};

use crate::golden::assert_matches_golden;
use crate::saves::{played, with_lane};
use crate::support::{Folder, Player, blocks, diagnostics};

/// A character that is set aside for private use, and that no font has.
const NO_GLYPH: char = '\u{10fffd}';

/// A press of the key that types `typed`, and lies where a US keyboard has `position`.
fn press(typed: char, position: char) -> Event {
    let mut press = KeyPress::from(Key::Character(typed));
    press.position = Some(position);
    Event::Key(press)
}

/// A lane of five cells, in which the direction R has these fields.
fn lane_with_right(fields: &str) -> String {
    let puzzle = blocks("A____", "....A", "").replace("return", "local puzzle =");
    format!(
        "{puzzle}\npuzzle.directions[4] = {{ name = 'R', x = 1, y = 0, {fields} }}\nreturn puzzle"
    )
}

#[test]
fn an_input_method_is_wanted_only_where_there_is_a_text_field() {
    let mut player = Player::bundled("fifteen");
    assert_eq!(player.app.text_field_area(player.now), None);
    player.keys("l");
    let filter = player.widget("filter").rect;
    assert_eq!(player.app.text_field_area(player.now), Some(filter));
    player.keys("?");
    assert_eq!(player.app.text_field_area(player.now), None);
}

#[test]
fn composed_text_is_shown_in_the_filter_and_filters_only_once_it_is_typed() {
    let folder = Folder::new();
    for title in ["横刀立马", "Other"] {
        let script = blocks("A_", ".A", "").replace("Test", title);
        folder.write(&format!("{}.lua", title.len()), script);
    }
    let mut player = Player::open(folder.library(), folder.request(""));
    player.send(Event::Composing("heng dao".into()));
    player.assert_shows("heng dao");
    player.assert_shows("Other");

    player.send(Event::Composing(String::new()));
    player.send(Event::Typed("横刀".into()));
    player.assert_does_not_show("heng dao");
    player.assert_does_not_show("Other");
    assert!(player.keys("Return").title().starts_with("横刀立马"));
}

#[test]
fn composed_text_is_drawn_at_the_caret() {
    let folder = Folder::new();
    folder.write("puzzles/a.lua", blocks("A_", ".A", ""));
    let mut player = Player::open(folder.library(), Request::new("a"));
    player.resize(480, 360, 1.0);
    player.keys("l ctrl+f").type_text("zzqq").keys("Left Left");
    player.send(Event::Composing("heng".into()));
    assert_matches_golden("composed-text", player.scene());
}

#[test]
fn text_that_was_being_composed_does_not_come_back_with_its_screen() {
    let mut player = Player::bundled("fifteen");
    player.keys("l").send(Event::Composing("heng dao".into()));
    player.click_button("gallery.continue").keys("l ctrl+f");
    player.assert_does_not_show("heng dao");
}

#[test]
fn typed_text_does_nothing_to_a_game() {
    let mut player = Player::bundled("fifteen");
    let before = player.text();
    player.send(Event::Composing("s".into()));
    player.send(Event::Typed("s".into()));
    assert_eq!(player.text(), before);
}

#[test]
fn a_direction_goes_by_its_letter_unless_it_asks_to_go_by_position() {
    let mut by_letter = Player::new(&lane_with_right("key = 'w'"));
    assert_eq!(by_letter.send(press('z', 'w')).board(), "A____");
    assert_eq!(by_letter.send(press('w', 'z')).board(), "_A___");

    let mut by_position = Player::new(&lane_with_right("key = 'w', by_position = true"));
    assert_eq!(by_position.send(press('w', 'z')).board(), "A____");
    assert_eq!(by_position.send(press('z', 'w')).board(), "_A___");
    by_position
        .keys("?")
        .assert_shows("W move R, as on a US keyboard");
}

#[test]
fn a_direction_with_a_digit_needs_no_shift_on_a_french_keyboard() {
    let mut player = Player::new(&lane_with_right("key = '1'"));
    assert_eq!(player.send(press('&', '1')).board(), "_A___");
}

#[test]
fn a_position_that_a_us_keyboard_lacks_is_an_error() {
    let errors = diagnostics(lane_with_right("key = 'é', by_position = true"));
    let cause = "its key must be one that a US keyboard types without Shift, not 'é'";
    assert!(errors.contains(cause), "{errors}");
}

#[test]
fn the_settings_can_name_a_position_and_a_letter_takes_its_key_from_wasd() {
    let folder = with_lane();
    let settings = "move_keys = 'wasd'\n[keys]\nplay.move_right = 'KeyQ'\nplay.restart = 'A'";
    folder.write("config/settings.toml", settings);
    let mut player = played(&folder, "q");
    assert_eq!(player.send(press('a', 'q')).board(), "__A__");
    assert_eq!(player.keys("a").board(), "A____");
}

#[test]
fn check_warns_once_of_a_character_that_no_font_has_with_its_line() {
    let folder = Folder::new();
    let fields = format!(
        "-- {NO_GLYPH}\nlook = function() return {{ label = '★{NO_GLYPH}' }} end,\n\
         creator = 'Кот {NO_GLYPH}'"
    );
    folder.write("a.lua", blocks("A_", ".A", &fields));
    let ran = folder.run(&["check", "a.lua"]);
    let warning = format!(
        "a.lua:3: warning: no font on this computer has '{NO_GLYPH}' (U+10FFFD), so a box is \
         drawn instead"
    );
    assert_eq!(ran.status, Some(0));
    assert_eq!(
        ran.err.lines().collect::<Vec<_>>(),
        [&warning, "no errors in 1 file"]
    );
}

#[test]
fn check_warns_of_such_a_character_in_a_file_that_is_not_a_script() {
    let folder = Folder::new();
    folder.write("a.xsb", format!("#####\n#@$.#\n#####\nTitle: {NO_GLYPH}\n"));
    let ran = folder.run(&["check", "a.xsb"]);
    assert!(ran.err.contains("(U+10FFFD)"), "{ran:?}");
}

#[test]
fn chinese_is_drawn_if_the_system_has_a_font_and_is_reported_if_not() {
    let folder = Folder::new();
    let draw = |label: &str| {
        let fields = format!("looks = {{ A = {{ label = '{label}' }} }}");
        folder.write("a.lua", blocks("A_", ".A", &fields));
        let ran = folder.run(&["render", "a.lua", "-o", "a.png"]);
        assert_eq!(ran.status, Some(0), "{ran:?}");
        std::fs::read(folder.path("a.png")).unwrap()
    };
    let is_drawn = draw("曹") != draw("关");
    let is_reported = folder.run(&["check", "a.lua"]).err.contains("U+5173");
    assert_ne!(is_drawn, is_reported);
    // `.ci/run` installs a font, and sets this so that a failure to use it is noticed.
    assert!(is_drawn || std::env::var_os("SLIDEBOX_TEST_CHINESE_FONT").is_none());
}

#[test]
fn punctuation_from_a_web_page_or_an_input_method_is_named_as_the_cause_of_a_syntax_error() {
    for fields in ["par =\u{a0}1", "goal = “Go”", "par = 1， proven = true"] {
        let errors = diagnostics(blocks("A_", ".A", fields));
        assert!(errors.contains(":2: "), "{errors}");
        assert!(errors.contains("Lua takes only ASCII"), "{errors}");
    }
}
