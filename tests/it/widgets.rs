//! The text field, the steppers and the keyboard focus, as a player uses them.

use slidebox::app::{Cursor, Event, PointerEvent};
use slidebox::geometry::Point;
use slidebox::store::ThemeChoice;
use slidebox::ui::widgets::{Control, Part, Role, TextBuffer};
use slidebox::ui::{Key, KeyPress};

use crate::support::{Folder, Player, blocks};

const FILTER_LABEL: &str = "Type to filter";

/// A gallery of one puzzle, so that filtering it is quick.
fn gallery(folder: &Folder) -> Player {
    folder.write("a.lua", blocks("A_", ".A", ""));
    Player::open(folder.library(), folder.request(""))
}

fn buffer(player: &Player) -> TextBuffer {
    match player.widget("filter").control {
        Control::TextField(field) => field.buffer,
        other => panic!("the filter is {other:?}"),
    }
}

/// The filter's text, with `|` at the caret or brackets around the selection.
fn filter(player: &Player) -> String {
    let buffer = buffer(player);
    let mut text = buffer.text().to_owned();
    let selection = buffer.selection();
    if selection.is_empty() {
        text.insert(selection.start, '|');
    } else {
        text.insert(selection.end, ']');
        text.insert(selection.start, '[');
    }
    text
}

#[test]
fn the_keys_move_the_caret_select_and_delete() {
    let folder = Folder::new();
    let mut player = gallery(&folder);
    for (keys, expected) in [
        ("ctrl+f r e d space c a r", "red car|"),
        ("Left Left x", "red cx|ar"),
        ("BackSpace Delete", "red c|r"),
        ("Home shift+Right shift+Right", "[re]d cr"),
        ("â", "â|d cr"),
        ("End ctrl+shift+Left", "âd [cr]"),
        ("Left", "âd |cr"),
        ("ctrl+BackSpace", "|cr"),
        ("? ctrl+a", "[?cr]"),
        ("Delete", "|"),
    ] {
        assert_eq!(filter(player.keys(keys)), expected, "after {keys}");
    }
}

#[test]
fn text_is_cut_copied_and_pasted_as_one_line_up_to_the_limit() {
    let folder = Folder::new();
    let mut player = gallery(&folder);
    player.keys("ctrl+f").paste("one\r\ntwo\n");
    assert_eq!(filter(&player), "one two|");
    assert_eq!(filter(player.keys("ctrl+shift+Left ctrl+x")), "one |");
    assert_eq!(player.clipboard, "two");
    assert_eq!(
        filter(player.keys("Home ctrl+v ctrl+a ctrl+c")),
        "[twoone ]"
    );
    assert_eq!(player.clipboard, "twoone ");
    player.paste(&"é".repeat(1000));
    assert_eq!(buffer(&player).text(), "é".repeat(60));
}

#[test]
fn a_letter_and_its_combining_accent_are_one_character() {
    let folder = Folder::new();
    let mut player = gallery(&folder);
    player.keys("ctrl+f").paste("ae\u{301}");
    assert_eq!(filter(player.keys("Left")), "a|e\u{301}");
    assert_eq!(filter(player.keys("End BackSpace")), "a|");
}

#[test]
fn the_pointer_places_the_caret_selects_and_clears() {
    let folder = Folder::new();
    let mut player = gallery(&folder);
    let field = player.keys("a b c").widget("filter").rect;
    let before_text = Point::new(field.x + 2.0, field.centre().y);
    player.move_to(before_text).pointer(PointerEvent::Down);
    assert_eq!(filter(&player), "|abc");
    assert_eq!(filter(player.move_to(field.centre()).release()), "[abc]");
    assert_eq!(player.app.cursor(player.now), Cursor::Text);
    assert_eq!(filter(player.click_part(FILTER_LABEL, Part::Clear)), "|");
    assert_eq!(player.widget("filter").part_rect(Part::Clear), None);
}

#[test]
fn until_the_filter_is_focused_the_arrows_choose_cards_and_a_paste_opens_a_puzzle() {
    let folder = Folder::new();
    let mut player = gallery(&folder);
    assert_eq!(filter(player.keys("t e Left Home")), "te|");
    assert_eq!(filter(player.keys("ctrl+f Left Down Left")), "t|e");
    assert!(player.paste("fifteen").title().starts_with("Fifteen"));
}

#[test]
fn selecting_all_of_the_filter_gives_it_the_focus() {
    let folder = Folder::new();
    let mut player = gallery(&folder);
    assert_eq!(
        filter(player.keys("t e ctrl+a ctrl+x ctrl+v ctrl+v")),
        "tete|"
    );
}

#[test]
fn the_filter_takes_the_text_of_a_key_and_the_game_its_shortcut() {
    let russian_l = KeyPress {
        text: "д".into(),
        ..Key::Character('l').into()
    };
    let mut player = Player::bundled("fifteen");
    player
        .send(Event::Key(russian_l.clone()))
        .send(Event::Key(russian_l));
    assert_eq!(filter(&player), "д|");
}

#[test]
fn the_settings_are_stepped_by_key_and_by_click_and_a_click_outside_closes_them() {
    let mut player = Player::bundled("fifteen");
    player.keys("o Right");
    assert_eq!(player.app.settings().theme, ThemeChoice::Light);
    player.keys("Tab Tab shift+Tab Right");
    assert_eq!(player.app.settings().animation, 1.5);
    player.click_part("numbers", Part::Previous).keys("Left");
    assert_eq!(player.app.settings().numbers, Some(false));

    player.click_at(player.widget("theme").rect.centre());
    assert_eq!(player.top_screen(), "settings");
    assert_eq!(player.click_at(Point::new(5.0, 5.0)).top_screen(), "play");
}

#[test]
fn on_every_screen_each_widget_has_an_id_of_its_own_and_a_label() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "tiles");
    let mut roles = Vec::new();
    for keys in ["", "o", "Escape l", "ctrl+n", "Return", "i"] {
        player.keys(keys);
        let widgets = player.app.widgets(player.now);
        for widget in &widgets {
            // A command that has no button text would show its name, such as `play.undo`.
            assert!(
                !widget.label.is_empty() && !widget.label.contains('.'),
                "{widget:?}"
            );
            assert_eq!(
                widgets.iter().filter(|other| other.id == widget.id).count(),
                1
            );
            roles.push(widget.role());
        }
    }
    for role in [
        Role::Button,
        Role::Toggle,
        Role::Stepper,
        Role::Slider,
        Role::TextField,
        Role::List,
    ] {
        assert!(roles.contains(&role), "{role:?}");
    }
}
