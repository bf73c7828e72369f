//! Choosing a puzzle.

use slidebox::app::{Event, PointerEvent};
use slidebox::geometry::Point;
use slidebox::library::{Collection, FileDeps};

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
    player.assert_shows("Test Sort them Me Medium");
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
    assert_eq!(player.keys("l x Escape").top_screen(), "gallery");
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

#[test]
fn titles_rank_first_and_keywords_find_puzzles_by_their_common_names() {
    for (typed, first, others) in [
        ("box room", "box-room", &["elbow-room"][..]),
        ("15", "climb-15-1", &["fifteen"]),
        ("klotski", "baby-steps", &["ane-rouge", "huarong-dao"]),
        ("sokoban", "warehouse", &["box-room", "night-shift"]),
    ] {
        let mut player = Player::bundled("quzzle");
        player.resize(2000, 1600, 1.0);
        let found = shown(player.keys("l").type_text(typed));
        assert_eq!(found[0], first, "{typed}");
        for other in others {
            assert!(found.iter().any(|name| name == other), "{typed}: {found:?}");
        }
    }
}

#[test]
fn a_script_s_keywords_rank_between_titles_and_goals() {
    let folder = Folder::new();
    folder.write("a.lua", tiles(2, 2, "goal = 'Skate home'"));
    folder.write("b.lua", tiles(2, 2, "keywords = { 'ice', 'Skate', 7 }"));
    folder.write("c.lua", tiles(2, 2, "keywords = 'skate'"));
    folder.write("d.lua", tiles(2, 2, "title = 'Cheapskate'"));
    folder.write("e.lua", tiles(2, 2, "title = 'On Skates'"));
    let mut player = open_folder(&folder);
    let found = shown(player.type_text("skate"));
    assert_eq!(found, ["e.lua", "d.lua", "b.lua", "c.lua", "a.lua"]);
}

#[test]
fn enter_waits_for_the_best_match_if_the_cards_have_yet_to_be_read() {
    let mut player = Player::bundled("quzzle");
    player
        .keys("l")
        .hold_tasks()
        .type_text("box room")
        .keys("Return");
    assert!(player.catch_up().title().starts_with("The Box Room"));
}

#[test]
fn each_visit_begins_with_an_empty_filter_at_the_puzzle_in_play() {
    let mut player = Player::bundled("fifteen");
    for (typed, id) in [("two rings", "two-rings"), ("goat", "get-my-goat")] {
        player.keys("l").type_text(typed).keys("Return l");
        player.assert_shows("Type to filter");
        assert_eq!(player.gallery().selected_name().unwrap(), id);
        assert!(shown(&player).contains(&id.into()));
        player.keys("Escape");
    }
    let mut player = Player::bundled("forty-cars#38");
    assert!(shown(player.keys("l")).contains(&"forty-cars#38".into()));
    assert_eq!(player.gallery().selected_name().unwrap(), "forty-cars#38");
}

#[test]
fn the_levels_of_a_pack_are_smaller_than_the_cards_of_the_library() {
    let mut player = Player::bundled("forty-cars");
    assert!(shown(&player).len() >= 21);
    assert_eq!(player.gallery().selected_name().unwrap(), "forty-cars#1");
    assert!(shown(player.keys("Escape")).len() <= 15);
}

#[test]
fn the_library_is_grouped_by_family_and_each_family_by_difficulty() {
    let folder = Folder::new();
    for (name, fields) in [
        ("a", "family = 'Ice', difficulty = 4"),
        ("b", "family = 'Ice'"),
        ("c", "family = 'Ice', difficulty = 1"),
        ("d", "family = 'Tilting', difficulty = 0"),
        ("e", "fields = { 'family' }, family = 'Ice'"),
        ("f", "family = {}"),
    ] {
        folder.write(&format!("puzzles/{name}.lua"), tiles(2, 2, fields));
    }
    let catalogue = folder
        .library()
        .catalogue(Collection::Library, &FileDeps::default())
        .unwrap();
    let names_in = |title: &str| {
        let section = catalogue
            .sections
            .iter()
            .find(|section| section.title == title);
        Vec::from_iter(section.unwrap().names()).join(" ")
    };
    assert_eq!(names_in("Ice"), "c a b");
    assert_eq!(
        names_in("Tilting"),
        "d marble-run loose-cargo three-marbles"
    );
    assert_eq!(names_in("Your own"), "e f");
    assert_eq!(
        names_in("Crates and keys"),
        "lock-and-key warehouse box-room cellars night-shift"
    );
}

#[test]
fn continue_and_the_recent_puzzles_lead_back_by_mouse_and_by_keys() {
    let folder = Folder::new();
    let gone = folder.write("gone.lua", tiles(2, 2, "title = 'Gone'"));
    for name in ["gone.lua", "warehouse#1", "quzzle", "warehouse#2"] {
        Player::saving_in(&folder, name);
    }
    std::fs::remove_file(gone).unwrap();
    let mut player = Player::saving_in(&folder, "fifteen");
    let board = player.keys("Down Up Up").board();
    player.keys("l");
    let widgets = player.app.widgets(player.now);
    let recent = widgets.iter().filter(|widget| widget.id.name == "recent");
    let labels: Vec<&str> = recent.map(|widget| &*widget.label).collect();
    assert_eq!(labels, ["Round the Back", "Quzzle"]);

    assert_eq!(player.click_button("gallery.continue").board(), board);
    assert!(
        player
            .keys("l")
            .click_label("Quzzle")
            .title()
            .starts_with("Quzzle")
    );
    assert_eq!(player.keys("l Tab Tab Return").board(), board);
}

#[test]
fn a_damaged_list_of_recent_puzzles_begins_again_and_a_newer_one_is_left_alone() {
    let folder = Folder::new();
    folder.write("data/recent.json", "{\"version\":1,\"puzz");
    Player::saving_in(&folder, "quzzle");
    assert!(folder.read("data/recent.json").contains("Quzzle"));
    folder.write("data/recent.json", "{\"version\":2}");
    Player::saving_in(&folder, "fifteen")
        .keys("l")
        .assert_shows("Continue");
    assert_eq!(folder.read("data/recent.json"), "{\"version\":2}");
}
