//! The stack of screens: what is on top after each key, and whose messages are shown.

use slidebox::app::{Event, PointerEvent, command_table};
use slidebox::library::Request;

use crate::golden::assert_matches_golden;
use crate::support::{Folder, Player, blocks, tiles};

/// An SVG whose arc is too large for the library that draws it.
const UNDRAWABLE_SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50">
  <path d="M1 1A20 20 0 0 1 2e30 40" stroke="blue"/></svg>"#;

fn lane(fields: &str) -> String {
    blocks("A__", "..A", &format!("metric = 'steps', {fields}"))
}

fn playing_a_lane(folder: &Folder, fields: &str) -> Player {
    folder.write("a.lua", lane(fields));
    Player::saving_in(folder, "a.lua")
}

#[test]
fn the_info_and_the_keys_lie_over_the_game_until_the_next_key_or_click() {
    let folder = Folder::new();
    folder.write(
        "puzzles/a.lua",
        lane("info = [[\n  One\n  two.\n\n  Three.]]"),
    );
    let mut player = Player::open(folder.library(), Request::new("a"));
    for (key, text) in [("i", "One two. Three."), ("?", "Ctrl+Q quit")] {
        player
            .keys(key)
            .keys(&format!("held+{key}"))
            .assert_shows(text);
        player.keys("Right").assert_does_not_show(text);
        player
            .keys(key)
            .click((0.0, 0.0))
            .assert_does_not_show(text);
        assert_eq!(player.board(), "A__");
    }
}

#[test]
fn the_info_follows_a_reload() {
    let mut player = Player::new(&lane("info = 'Before.'"));
    player
        .keys("i")
        .reload(&lane("info = 'After.'"))
        .assert_shows("After.");
}

#[test]
fn the_help_page_lists_the_keys_of_the_screen_below_it() {
    let folder = Folder::new();
    let mut player = playing_a_lane(&folder, "");
    let play_keys = "Arrows move a piece";
    let gallery_keys = "Ctrl+N a new puzzle";
    let editor_keys = "Arrows resize the board";
    for (keys, listed) in [
        ("", play_keys),
        ("l", gallery_keys),
        ("Escape e", editor_keys),
    ] {
        player.keys(keys).keys("?");
        for text in [play_keys, gallery_keys, editor_keys] {
            assert_eq!(
                player.text().contains(text),
                text == listed,
                "{text} after {keys:?}"
            );
        }
        player.assert_shows("Ctrl+Q quit");
        player.keys("Escape");
    }
}

#[test]
fn every_command_has_its_own_name_and_no_key_means_two_things_on_one_screen() {
    let table = command_table();
    assert!(table.rows.len() > 50);
    for row in &table.rows {
        assert!(
            std::ptr::eq(table.named(row.name).unwrap(), row),
            "{}",
            row.name
        );
        for &screen in &row.screens {
            for &key in &row.keys {
                assert_eq!(table.for_shortcut(&[screen], key).unwrap().name, row.name);
            }
        }
    }
}

#[test]
fn the_editor_s_saved_message_outlasts_the_reload_of_the_game_under_it() {
    let folder = Folder::new();
    let mut player = playing_a_lane(&folder, "");
    player
        .keys("e Down")
        .hold_tasks()
        .keys("ctrl+s")
        .finish_task("save");
    player.assert_shows("Saved");
    player
        .notice_file_changes()
        .finish_task("reload")
        .finish_task("replay");
    player.catch_up().assert_shows("Saved");
}

#[test]
fn a_toast_stays_with_the_screen_that_showed_it() {
    let mut player = Player::bundled("ane-rouge");
    player
        .keys("l")
        .paste("")
        .assert_shows("no text or picture to paste");
    player
        .paste("fifteen")
        .assert_does_not_show("no text or picture to paste");
}

#[test]
fn after_a_win_in_test_play_enter_and_the_panel_s_button_return_to_the_editor() {
    let folder = Folder::new();
    let mut player = playing_a_lane(&folder, "");
    player.keys("e Down Return Right Right");
    assert_eq!(player.top_screen(), "test play");
    assert_eq!(
        player.keys("Return").editor().model().layout().shape.rows(),
        2
    );
    player
        .keys("Return Right Right")
        .click_button("test_win.back");
    assert_eq!(player.editor().model().layout().shape.rows(), 2);
}

#[test]
fn no_key_of_test_play_puts_another_puzzle_in_the_editor_s_place() {
    let folder = Folder::new();
    let mut player = playing_a_lane(
        &folder,
        "params = { { name = 'n', default = 1, min = 1, max = 3 } }",
    );
    player.keys("e e = l F5");
    assert_eq!(player.top_screen(), "test play");
    assert!(!player.widget("param").is_enabled);
    assert_eq!(player.keys("e").top_screen(), "editor");
}

#[test]
fn the_back_arrow_of_a_new_puzzle_returns_to_the_gallery_with_no_tooltip() {
    let folder = Folder::new();
    let mut player = playing_a_lane(&folder, "");
    let plus = player.keys("l").widget("open.new_puzzle").rect.centre();
    player.move_to(plus);
    player.assert_shows("New puzzle (Ctrl+N)");
    player
        .pointer(PointerEvent::Down)
        .release()
        .click_label("Blocks")
        .click_button("editor.back");
    assert_eq!(player.top_screen(), "gallery");
    player.assert_does_not_show("New puzzle");
}

#[test]
fn the_gallery_of_the_pack_in_play_opens_and_escape_goes_through_the_library_to_the_game() {
    let mut player = Player::bundled("fifteen");
    player.keys("l f o r t y - Return Home Right Return");
    assert!(player.title().starts_with("Beginner"), "{}", player.title());
    assert_eq!(player.keys("l").title(), "Forty Cars · Slidebox");
    assert_eq!(player.keys("Escape").title(), "Puzzles · Slidebox");
    assert_eq!(player.gallery().selected_name().unwrap(), "forty-cars");
    assert!(player.keys("Escape").title().starts_with("Beginner"));
}

#[test]
fn escape_leads_from_a_pack_that_was_opened_first_to_the_library_and_no_farther() {
    let mut player = Player::bundled("forty-cars");
    assert_eq!(player.keys("Escape").title(), "Puzzles · Slidebox");
    assert_eq!(player.keys("Escape").app.screen_ids().len(), 1);
}

#[test]
fn the_clock_runs_on_after_a_paste_or_a_drop_that_opens_nothing() {
    let folder = Folder::new();
    let mut player = playing_a_lane(&folder, "");
    player.keys("Right").wait(1000).paste("hello");
    player.assert_shows("Slidebox cannot read this");
    player.wait(2000).assert_shows("TIME 0:03");
    player.send(Event::Dropped(folder.write("notes.txt", "Buy milk")));
    player.wait(2000).assert_shows("TIME 0:05");
}

#[test]
fn the_clock_waits_under_every_other_screen() {
    for (open, close) in [("i", "x"), ("?", "x"), ("o", "Escape"), ("l", "Escape")] {
        let mut player = Player::new(&lane(""));
        player
            .keys("Right")
            .wait(1000)
            .keys(open)
            .wait(5000)
            .keys(close);
        player.wait(1000).assert_shows("TIME 0:02");
    }
}

#[test]
fn escape_cancels_a_slow_load_and_the_keys_that_waited_for_it() {
    let mut player = Player::new(&lane(""));
    player
        .keys("Right")
        .hold_tasks()
        .paste("fifteen")
        .keys("Right");
    player.wait(300).assert_shows("Loading… Escape cancels.");
    assert!(player.keys("Escape").pending_tasks().is_empty());
    player.catch_up().assert_does_not_show("Loading…");
    assert_eq!(player.board(), "_A_");
    assert!(player.game().clock_is_running());
}

#[test]
fn an_escape_that_comes_early_cancels_a_load_only_if_that_proves_slow() {
    let mut player = Player::new(&lane(""));
    player
        .hold_tasks()
        .paste("fifteen")
        .keys("Escape")
        .wait(100);
    assert!(player.finish_task("open").title().starts_with("Fifteen"));
    player.paste("ane-rouge").keys("Escape").wait(300);
    assert!(player.catch_up().title().starts_with("Fifteen"));
}

#[test]
fn escape_cancels_a_slow_shuffle_and_a_slow_replay() {
    let mut player = Player::new(&tiles(3, 3, ""));
    let dealt = player.board();
    player.hold_tasks().keys("s").wait(300).keys("Escape");
    player
        .reload(&tiles(3, 3, "title = 'Second'"))
        .notice_file_changes()
        .finish_task("reload");
    player.wait(300).keys("Escape").catch_up();
    player.assert_shows("The earlier script is still in play. F5 reloads.");
    assert_eq!(player.board(), dealt);
    assert!(player.keys("F5").title().starts_with("Second"));
}

#[test]
fn escape_on_another_screen_does_not_cancel_the_reload_of_the_game_under_it() {
    let mut player = Player::new(&lane(""));
    player
        .keys("l")
        .hold_tasks()
        .reload(&lane("title = 'Second'"));
    player.notice_file_changes().finish_task("reload");
    player.wait(300).keys("Escape").catch_up();
    assert!(player.title().starts_with("Second"));
}

#[test]
fn the_second_half_of_a_double_click_on_a_card_does_nothing() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("A_/A_/A_", ".A/.A/.A", ""));
    for name in ["", "forty-cars"] {
        let mut player = Player::saving_in(&folder, name);
        let (_, card) = player.gallery().cards_in_view(player.now).remove(0);
        player.click_at(card.centre());
        let before = player.scene().items;
        player.pointer(PointerEvent::Down).release();
        assert!(!player.game().can_undo());
        assert!(player.scene().items == before);
    }
}

#[test]
fn a_step_of_the_solution_is_not_made_on_a_covered_game() {
    let mut player = Player::new(&lane(""));
    player.hold_tasks().keys(". o").catch_up();
    assert_eq!(player.board(), "A__");
}

#[test]
fn escape_waits_for_a_slow_save() {
    let folder = Folder::new();
    let mut player = playing_a_lane(&folder, "");
    player
        .keys("e Down")
        .hold_tasks()
        .keys("ctrl+s Escape")
        .wait(1000);
    assert_eq!(player.pending_tasks(), ["save"]);
    assert_eq!(player.catch_up().board(), "A__/___");
}

#[test]
fn each_edit_cancels_the_work_on_the_one_before() {
    let folder = Folder::new();
    let mut player = playing_a_lane(&folder, "");
    player.keys("e Down").hold_tasks();
    for _ in 0..15 {
        player
            .keys("ctrl+z")
            .finish_task("preview")
            .keys("h ctrl+y");
        assert_eq!(player.pending_tasks(), ["preview"]);
    }
    assert!(!player.keys("Escape").pending_tasks().contains(&"preview"));
}

#[test]
fn a_picture_that_cannot_be_drawn_is_an_error_that_names_it_and_play_goes_on() {
    let folder = Folder::new();
    let path = folder.write("bad.svg", UNDRAWABLE_SVG);
    let mut player = playing_a_lane(&folder, "");
    player.paste(path.to_str().unwrap()).assert_shows("bad.svg");
    assert_eq!(player.keys("Right").board(), "_A_");

    folder.write("a.lua", lane("preview = 'bad.svg'"));
    player.notice_file_changes().assert_shows("bad.svg");
    folder.write("a.lua", lane("title = 'Mended'"));
    assert!(player.notice_file_changes().title().starts_with("Mended"));
}

#[test]
fn pictures_that_cannot_be_drawn_keep_no_other_card_from_appearing() {
    let folder = Folder::new();
    for name in ["1.svg", "2.svg", "3.svg", "4.svg"] {
        folder.write(name, UNDRAWABLE_SVG);
    }
    folder.write("5.svg", include_str!("../../assets/goat.svg"));
    let player = Player::open(folder.library(), folder.request(""));
    assert_eq!(player.text().matches('⚠').count(), 4);
    assert_eq!(player.gallery().cards_in_view(player.now).len(), 5);
    player.assert_does_not_show("5.svg");
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "the pictures say Ctrl, not Cmd")]
fn the_screens_look_as_their_golden_pictures_do() {
    let mut player = Player::bundled("elbow-room");
    player.resize(600, 400, 1.0);
    assert_matches_golden("play-screen", player.keys("h").scene());
    assert_matches_golden("settings-screen", player.keys("Escape o Down").scene());
    player.keys("Escape l b o x ctrl+f shift+Left");
    assert_matches_golden("gallery-screen", player.scene());
}

#[test]
fn a_double_click_on_a_button_leaves_its_dialog_open() {
    let folder = Folder::new();
    let mut player = playing_a_lane(&folder, "info = 'Words.'");
    for button in ["open.settings", "open.info", "open.help"] {
        player.click_button(button);
        let dialog = player.top_screen();
        assert_ne!(dialog, "play");
        player.pointer(PointerEvent::Down).release();
        assert_eq!(player.top_screen(), dialog);
        player.keys("Escape");
    }
}

#[test]
fn the_info_names_the_file_of_one_s_own_puzzle_and_not_of_a_built_in_one() {
    let folder = Folder::new();
    playing_a_lane(&folder, "").keys("i").assert_shows("a.lua");
    let mut player = Player::bundled("fifteen");
    player.keys("i").assert_does_not_show("fifteen.lua");
}
