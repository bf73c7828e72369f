//! Keys take effect in the order in which they were pressed, however slow the machine is.

use slidebox::app::{Event, WindowAction};
use slidebox::ui::widgets::Control;

use crate::support::{Folder, Player, blocks, key_press};

fn filter(player: &Player) -> String {
    match player.widget("filter").control {
        Control::TextField(field) => field.buffer.text().to_owned(),
        _ => panic!("the filter should be a text field"),
    }
}

/// A gallery whose filter has the focus.
fn gallery(folder: &Folder) -> Player {
    folder.write("a.lua", blocks("A_", ".A", ""));
    let mut player = Player::open(folder.library(), folder.request(""));
    player.keys("ctrl+f");
    player
}

/// Presses Ctrl+V, and leaves it to the test to answer for the clipboard.
fn paste_without_answer(player: &mut Player) {
    let press = Event::Key(key_press("ctrl+v"));
    player.app.handle(press, player.now);
}

#[test]
fn a_paste_waits_for_a_cut_that_is_waiting_for_a_screen_to_open() {
    let mut player = Player::bundled("fifteen");
    player.hold_tasks().keys("l b o x ctrl+a ctrl+x ctrl+v");
    assert_eq!(filter(player.catch_up()), "box");
}

#[test]
fn keys_after_a_paste_wait_for_the_clipboard() {
    let folder = Folder::new();
    let mut player = gallery(&folder);
    paste_without_answer(&mut player);
    assert_eq!(filter(player.keys("x")), "");
    assert_eq!(filter(player.send(Event::Pasted("bo".into()))), "box");
}

#[test]
fn escape_gives_up_on_a_slow_clipboard_and_its_late_answer_is_dropped() {
    let folder = Folder::new();
    let mut player = gallery(&folder);
    paste_without_answer(&mut player);
    player.wait(300).assert_shows("Waiting for the clipboard");
    assert_eq!(filter(player.keys("Escape a")), "a");

    paste_without_answer(&mut player);
    assert_eq!(filter(player.send(Event::Pasted("late".into()))), "a");
    assert_eq!(filter(player.send(Event::Pasted("b".into()))), "ab");
}

#[test]
fn pasting_nothing_keeps_the_selected_text() {
    let folder = Folder::new();
    let mut player = gallery(&folder);
    assert_eq!(filter(player.keys("a b ctrl+a").paste("")), "ab");
}

#[test]
fn quitting_and_closing_the_window_wait_for_a_save() {
    for quit in [Event::Key(key_press("ctrl+q")), Event::CloseRequested] {
        let folder = Folder::new();
        folder.write("a.lua", blocks("A__", "..A", ""));
        let mut player = Player::saving_in(&folder, "a.lua");
        player.keys("e 3").hold_tasks();
        player.press((0.0, 0.0)).point((1.0, 0.0)).release();
        player.keys("ctrl+s").send(quit);
        assert_eq!(player.window_actions, []);

        player.catch_up();
        assert!(folder.read("a.lua").contains("_A_"));
        assert_eq!(player.window_actions, [WindowAction::Quit]);
    }
}

#[test]
fn quitting_and_full_screen_do_not_wait_for_a_screen_to_open() {
    let mut player = Player::bundled("fifteen");
    player.hold_tasks().keys("l F11 ctrl+q");
    let expected = [WindowAction::ToggleFullScreen, WindowAction::Quit];
    assert_eq!(player.window_actions, expected);
}
