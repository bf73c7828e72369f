//! Choosing a puzzle.

use slidebox::app::{Event, PointerEvent};
use slidebox::geometry::Point;

use crate::support::{Folder, Player, blocks, tiles};

/// The file names of the cards in view.
fn shown(player: &Player) -> Vec<String> {
    let cards = player.gallery().cards_in_view(player.now);
    let file_name = |name: &str| name.rsplit(['/', '\\']).next().unwrap().to_owned();
    cards.iter().map(|(name, _)| file_name(name)).collect()
}

fn open_folder(folder: &Folder) -> Player {
    Player::open(folder.library(), folder.request(""))
}

#[test]
fn a_folder_is_shown_in_order_under_headings_with_a_card_for_what_is_broken() {
    let folder = Folder::new();
    folder.write(
        "jam-10.lua",
        tiles(2, 2, "goal = 'Sort them', creator = 'Me', difficulty = 2"),
    );
    folder.write("jam-9.ini", "start:\nA_\nfinish:\n.A");
    folder.write("2-more-puzzles/bad.lua", "\nreturn return");
    for other in ["README.txt", "art.png", "_module.lua"] {
        folder.write(other, "");
    }
    let player = open_folder(&folder);
    assert_eq!(shown(&player), ["jam-9.ini", "jam-10.lua", "bad.lua"]);
    player.assert_shows("Test Sort them Me ★★☆☆☆");
    player.assert_shows("More puzzles");
    player.assert_shows("bad.lua:2: unexpected");
}

#[test]
fn typing_filters_and_enter_opens_and_escape_returns_to_the_game() {
    let mut player = Player::bundled("fifteen");
    player.keys("l a n e");
    assert!(shown(&player).contains(&"ane-rouge".into()));
    assert!(!shown(&player).contains(&"fifteen".into()));
    player.keys("BackSpace BackSpace BackSpace d o n k e y Return");
    assert!(player.title().starts_with("L'Âne Rouge"));
    assert_eq!(player.keys("l Escape").top_screen(), "gallery");
    assert_eq!(player.keys("Escape").top_screen(), "play");
}

#[test]
fn a_click_opens_a_card() {
    let mut player = Player::bundled("fifteen");
    player.keys("l Home Right Down").wait(500);
    let (name, rect) = player.gallery().cards_in_view(player.now).swap_remove(1);
    player.click_at(rect.centre());
    assert!(player.game().puzzle().metadata.file.contains(&name));
}

#[test]
fn the_filter_ignores_case_and_accents_in_any_script() {
    let folder = Folder::new();
    folder.write("a.lua", tiles(2, 2, "title = 'Łódź'"));
    folder.write("b.lua", tiles(2, 2, "title = 'Красный'"));
    let mut player = open_folder(&folder);
    assert_eq!(shown(player.keys("l o d z")), ["a.lua"]);
    assert_eq!(shown(player.keys("Escape к р а с")), ["b.lua"]);
}

#[test]
fn files_that_appear_change_or_vanish_show_up() {
    let folder = Folder::new();
    let path = folder.write("a.lua", tiles(2, 2, "goal = 'First'"));
    let mut player = open_folder(&folder);
    folder.write("a.lua", tiles(2, 2, "goal = 'Second'"));
    player.notice_file_changes().assert_shows("Second");
    folder.write("new/b.lua", tiles(2, 2, ""));
    assert_eq!(shown(player.notice_file_changes()), ["a.lua", "b.lua"]);
    std::fs::remove_file(path).unwrap();
    assert_eq!(shown(player.notice_file_changes()), ["b.lua"]);
}

#[test]
fn a_card_that_was_loading_when_its_file_changed_is_loaded_again() {
    let folder = Folder::new();
    folder.write("a.lua", tiles(2, 2, "goal = 'First'"));
    let mut player = open_folder(&folder);
    player.hold_tasks().resize(900, 700, 1.0);
    folder.write("a.lua", tiles(2, 2, "goal = 'Second'"));
    player
        .notice_file_changes()
        .finish_task("relist")
        .finish_task("cards");
    assert_eq!(player.pending_tasks(), ["cards"]);
}

#[test]
fn the_end_of_a_huge_pack_is_a_key_away_and_any_puzzle_its_number() {
    let folder = Folder::new();
    folder.write("pack.txt", "1 2/0 3\n".repeat(300_000));
    let mut player = Player::open(folder.library(), folder.request("pack.txt"));
    player.keys("End").wait(500).assert_shows("Tiles #300000");
    player.keys("7 7 7 7 7 Return");
    assert!(player.title().starts_with("Tiles #77777"));
}

#[test]
fn a_folder_s_gallery_is_shown_before_the_folder_is_read_and_escape_cancels_that() {
    let folder = Folder::new();
    folder.write("a.lua", tiles(2, 2, ""));
    let mut player = Player::bundled("fifteen");
    player.hold_tasks().send(Event::Dropped(folder.path("")));
    player.finish_task("open");
    player.assert_shows("Looking for puzzles: 0 files so far");
    assert_eq!(player.keys("Escape").top_screen(), "play");
    assert_eq!(player.pending_tasks(), [""; 0]);
}

#[test]
fn a_folder_of_very_many_puzzles_is_filtered_by_file_name() {
    let folder = Folder::new();
    for number in 0..5001 {
        folder.write(&format!("level-{number}.lua"), "");
    }
    folder.write("zebra.lua", tiles(2, 2, ""));
    let mut player = open_folder(&folder);
    assert_eq!(shown(player.keys("z e b")), ["zebra.lua"]);
    player.keys("x").assert_shows("No file name matches");
}

#[test]
fn the_scrollbar_is_dragged_to_the_end() {
    let mut player = Player::bundled("forty-cars");
    let bar = player.widget("scrollbar").rect;
    player
        .move_to(Point::new(bar.centre().x, bar.y + 5.0))
        .pointer(PointerEvent::Down);
    assert_eq!(shown(&player)[0], "forty-cars#1");
    player.move_to(Point::new(0.0, bar.bottom())).release();
    let last_cards = ["forty-cars#40", "forty-cars#endless"].map(String::from);
    assert!(shown(&player).ends_with(&last_cards));
}

#[test]
fn a_dropped_file_opens_or_says_why_not() {
    let folder = Folder::new();
    let mut player = Player::bundled("fifteen");
    player.send(Event::Dropped(folder.write("notes.txt", "Buy milk")));
    player.assert_shows("Slidebox cannot read this file");
    player.send(Event::Dropped(
        folder.write("a.lua", blocks("A_", ".A", "preview = 'gone.png'")),
    ));
    assert!(player.title().starts_with("Test"));
    player.assert_shows("gone.png");
}
