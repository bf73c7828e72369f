//! Choosing a puzzle.

use slidebox::app::Event;
use slidebox::library::{Freshness, Request};

use crate::support::{Folder, Player, blocks, tiles};

fn shown(player: &Player) -> Vec<String> {
    let cards = player.app.gallery().unwrap().cards(player.now);
    cards
        .into_iter()
        .map(|(name, _)| name.rsplit(['/', '\\']).next().unwrap().into())
        .collect()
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
    let player = Player::open(folder.library(), folder.request(""));
    assert_eq!(shown(&player), ["jam-9.ini", "jam-10.lua", "bad.lua"]);
    for text in [
        "Test Sort them Me ★★☆☆☆",
        "More puzzles",
        "bad.lua:2: unexpected",
    ] {
        player.assert_shows(text);
    }
}

#[test]
fn typing_filters_and_enter_or_a_click_opens_and_escape_returns_to_the_game() {
    let mut player = Player::bundled("fifteen");
    player.keys("l a n e");
    assert!(
        shown(&player).contains(&"ane-rouge".into()) && !shown(&player).contains(&"fifteen".into())
    );
    player.keys("BackSpace BackSpace BackSpace d o n k e y Return");
    assert!(player.app.title().starts_with("L'Âne Rouge"));
    player.keys("l Escape Escape");
    assert!(player.app.gallery().is_none());

    player.keys("l Home Right Down");
    player.wait(500);
    let (name, rect) = player
        .app
        .gallery()
        .unwrap()
        .cards(player.now)
        .swap_remove(1);
    for event in [
        Event::PointerMoved(rect.centre()),
        Event::PointerDown,
        Event::PointerUp,
    ] {
        player.send(event);
    }
    assert!(player.game().puzzle().metadata.file.contains(&name));
}

#[test]
fn files_that_appear_change_or_vanish_show_up() {
    let folder = Folder::new();
    let path = folder.write("a.lua", tiles(2, 2, "goal = 'First'"));
    let mut player = Player::open(folder.library(), folder.request(""));
    let mut vigil = player.vigil.take().unwrap();
    let mut follow = |player: &mut Player| {
        assert_ne!(vigil.deps.freshness(), Freshness::Current);
        let news;
        (vigil.deps, news) = (vigil.renew)();
        player.send(news);
    };
    folder.write("a.lua", tiles(2, 2, "goal = 'Second'"));
    follow(&mut player);
    player.assert_shows("Second");
    folder.write("new/b.lua", tiles(2, 2, ""));
    follow(&mut player);
    std::fs::remove_file(path).unwrap();
    follow(&mut player);
    assert_eq!(shown(&player), ["b.lua"]);
}

#[test]
fn the_end_of_a_huge_pack_is_a_key_away_and_any_puzzle_its_number() {
    let folder = Folder::new();
    folder.write("pack.txt", "1 2/0 3\n".repeat(300_000));
    let mut player = Player::open(folder.library(), folder.request("pack.txt"));
    player.keys("End");
    player.wait(500).assert_shows("Tiles #300000");
    player.keys("7 7 7 7 7 Return");
    assert!(player.app.title().starts_with("Tiles #77777"));
}

#[test]
fn a_dropped_file_opens_or_says_why_not() {
    let (folder, mut player) = (Folder::new(), Player::bundled("fifteen"));
    player.send(Event::Dropped(folder.write("notes.txt", "Buy milk")));
    player.assert_shows("this is not a puzzle script");
    player.send(Event::Dropped(
        folder.write("a.lua", blocks("A_", ".A", "preview = 'gone.png'")),
    ));
    assert!(player.app.title().starts_with("Test"));
    player.assert_shows("gone.png");
}

#[test]
fn the_info_panel_and_the_keys_lie_over_the_game_until_the_next_key() {
    let folder = Folder::new();
    folder.write(
        "puzzles/a.lua",
        blocks("A__", "..A", "info = [[\n  One\n  two.\n\n  Three.]]"),
    );
    let mut player = Player::open(folder.library(), Request::new("a"));
    for (key, text) in [("i", "One two. Three."), ("?", "Ctrl+Q quit")] {
        player.keys(key);
        player.assert_shows(text);
        player.keys("Right");
        assert!(!player.text().contains(text) && player.board() == "A__");
    }
}
