//! What a saved script does to the game, and noticing that it was saved.

use std::fs;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use slidebox::app::{Event, Vigil};
use slidebox::library::{Freshness, Request};
use slidebox::shell::watcher::Watch;

use crate::support::{Folder, Player, blocks, tiles};

#[test]
fn new_looks_slots_and_timing_keep_the_position_and_the_history() {
    let mut player = Player::of(crate::support::load(&tiles(4, 4, "")), 3);
    let dealt = player.board();
    player.keys("Down Left");
    let played = player.wait(3000).board();
    let fields =
        "looks = { [15] = { label = 'XV' } }, tween = { duration = 50, easing = 'linear' },
        slots = function(cell) return { x = 2 * cell.column, y = cell.row, width = 2 } end";
    assert_eq!(player.reload(&tiles(4, 4, fields)).board(), played);
    player.assert_shows("STEPS 2 TIME 0:03");
    player.assert_shows("XV");
    assert_eq!(
        (player.wait(100).shown("15"), player.pose("15").rect.width),
        ((2.0, 1.0), 2.0)
    );
    player.keys("ctrl+z ctrl+z");
    assert_eq!(player.board(), dealt);
}

#[test]
fn a_reload_before_the_first_move_keeps_the_deal() {
    let mut player = Player::of(crate::support::load(&tiles(4, 4, "")), 77);
    let dealt = player.board();
    assert_eq!(
        player.reload(&tiles(4, 4, "title = 'Renamed'")).board(),
        dealt
    );
    assert_ne!(
        player
            .reload(&tiles(4, 4, "shuffle = { moves = 5 }"))
            .board(),
        dealt
    );
}

#[test]
fn a_broken_save_leaves_the_game_playable_under_a_banner_until_a_good_one() {
    let script = blocks("A___", "...A", "");
    let mut player = Player::new(&script);
    player.keys("Right");
    player.reload("\nreturn return").keys("Right");
    assert_eq!(
        (player.board().as_str(), player.app.title().as_str()),
        ("__A_", "Test · 1 move · Slidebox · error")
    );
    player.assert_shows("test.lua:2");
    player.assert_shows("unexpected symbol near 'return'");
    assert_eq!(
        player.reload(&script).app.title(),
        "Test · 1 move · Slidebox"
    );
    assert!(player.board() == "__A_" && !player.text().contains("unexpected"));
}

#[test]
fn a_rule_that_fails_on_the_game_so_far_counts_as_a_broken_save() {
    let mut player = Player::new(&blocks("A___", "...A", ""));
    player.keys("Right");
    player
        .reload(&blocks(
            "A___",
            "...A",
            "move = function() error('no good') end",
        ))
        .keys("Right");
    assert!(player.board() == "__A_" && player.app.title().ends_with("error"));
}

#[test]
fn new_rules_keep_the_moves_that_they_allow_and_name_the_first_that_they_do_not() {
    let mut player = Player::new(&blocks("A__/___", ".../A..", ""));
    player.keys("Right Down Right");
    player.reload(&blocks(
        "A__/___",
        ".../A..",
        "can_step = function(_, way) return way ~= 'D' end",
    ));
    assert_eq!(player.board(), "_A_/___");
    player.assert_shows("stops before A:D");
}

#[test]
fn mending_a_rule_restores_the_game_unless_the_player_has_moved_since() {
    let (good, stub) = (
        blocks("A__/___", ".../A..", ""),
        blocks("A__/___", ".../A..", "can_step = function() end"),
    );
    let mut player = Player::new(&good);
    player.keys("Right Down Right ctrl+z");
    assert_eq!(player.reload(&stub).reload(&stub).board(), "A__/___");
    assert_eq!(player.reload(&good).board(), "___/_A_");
    player.keys("ctrl+y");
    assert_eq!(player.board(), "___/__A");

    player
        .reload(&blocks(
            "A__/___",
            ".../A..",
            "can_step = function(_, way) return way ~= 'D' end",
        ))
        .keys("Right");
    assert_eq!(player.reload(&good).board(), "__A/___");
}

#[test]
fn one_allowance_covers_the_whole_replay() {
    let mut player = Player::new(&blocks("A__", "..A", ""));
    player.keys(&"Right Left ".repeat(100));
    player.reload(&blocks(
        "A__",
        "..A",
        "lost = function() for _ = 1, 2e6 do end end",
    ));
    player.assert_shows("1 s of Lua for a load");
}

#[test]
fn a_new_goal_is_judged_at_once() {
    let mut player = Player::new(&blocks("A__", "..A", ""));
    player.keys("Right");
    assert!(
        player
            .reload(&blocks("A__", ".A.", ""))
            .app
            .title()
            .ends_with("solved")
    );
}

#[test]
fn a_new_layout_starts_afresh_even_in_mid_drag() {
    let mut player = Player::new(&blocks("A__/_B_", "..A/...", ""));
    player
        .press((1.0, 1.0))
        .point((2.0, 1.0))
        .reload(&blocks("_C", "C.", ""));
    assert_eq!(player.point((0.0, 0.0)).release().board(), "_C");
    assert!(!player.game().can_undo());
}

struct Watched {
    events: Receiver<Event>,
    _watch: Watch,
}

impl Watched {
    fn new(folder: &Folder, request: Request) -> Self {
        let (sender, events) = mpsc::channel();
        let deps = folder.library().load(&request).deps;
        Self {
            events,
            _watch: Watch::start(
                Vigil::over_puzzle(folder.library(), request, deps),
                move |it| drop(sender.send(it)),
            ),
        }
    }

    /// Waits for a reload whose title, or fault, contains `text`.
    #[track_caller]
    fn expect(&self, text: &str) {
        loop {
            let seen = match self.events.recv_timeout(Duration::from_secs(30)) {
                Ok(Event::Reloaded(_, loaded)) => loaded.puzzle.map_or_else(
                    |diagnostics| diagnostics.to_string(),
                    |it| it.metadata.title,
                ),
                Ok(Event::Notice(notice)) => notice,
                _ => panic!("no reload brought {text:?}"),
            };
            if seen.contains(text) {
                return;
            }
        }
    }
}

fn titled(title: &str) -> String {
    blocks("A_", ".A", &format!("title = '{title}'"))
}

#[test]
fn every_way_of_saving_is_noticed_again_and_again() {
    let folder = Folder::new();
    let path = folder.write("test.lua", titled("first"));
    let watched = Watched::new(&folder, folder.request("test.lua"));
    for round in 0..2 {
        fs::write(&path, titled(&format!("in place {round}"))).unwrap();
        watched.expect(&format!("in place {round}"));
        fs::rename(folder.write("test.tmp", titled("renamed over")), &path).unwrap();
        watched.expect("renamed over");
        fs::rename(&path, folder.path("test.lua~")).unwrap();
        fs::write(&path, titled("renamed away")).unwrap();
        watched.expect("renamed away");
        fs::remove_file(&path).unwrap();
        watched.expect("there is no such file");
    }
}

#[test]
fn modules_are_watched_even_while_they_are_missing_or_broken() {
    let folder = Folder::new();
    folder.write(
        "test.lua",
        blocks("A_", ".A", "title = require 'words.title'"),
    );
    let watched = Watched::new(&folder, folder.request("test.lua"));
    for (module, seen) in [
        ("return 'made'", "made"),
        ("return return", "title.lua:1"),
        ("return 'mended'", "mended"),
    ] {
        folder.write("words/title.lua", module);
        watched.expect(seen);
    }
    fs::remove_dir_all(folder.path("words")).unwrap();
    for title in ["remade", "saved again"] {
        folder.write("words/title.lua", format!("return '{title}'"));
        watched.expect(title);
    }
}

#[test]
fn a_new_file_that_shadows_a_built_in_one_is_noticed() {
    let folder = Folder::new();
    let watched = Watched::new(&folder, Request::new("fifteen"));
    folder.write(
        "scripts/rules/tiles.lua",
        format!("return function() {} end", titled("shadowed")),
    );
    watched.expect("shadowed");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_into_another_folder() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    std::os::unix::fs::symlink(
        elsewhere.write("real.lua", titled("first")),
        folder.path("link.lua"),
    )
    .unwrap();
    let watched = Watched::new(&folder, folder.request("link.lua"));
    for title in ["second", "third"] {
        elsewhere.write("real.lua", titled(title));
        watched.expect(title);
        fs::remove_file(elsewhere.path("real.lua")).unwrap();
        watched.expect("there is no such file");
    }
}

#[test]
fn a_shuffle_that_fails_is_a_broken_save() {
    let folder = Folder::new();
    folder.write("test.lua", tiles(3, 3, ""));
    let watched = Watched::new(&folder, folder.request("test.lua"));
    folder.write(
        "test.lua",
        tiles(3, 3, "shuffle = function() error('no deal') end"),
    );
    watched.expect("test.lua:2: no deal");
}

#[test]
fn a_save_that_changes_nothing_is_no_reason_to_reload() {
    let folder = Folder::new();
    folder.write("test.lua", titled("first"));
    let deps = folder.library().load(&folder.request("test.lua")).deps;
    let saves = [titled("first"), String::new(), titled("second")];
    let seen = saves.map(|text| (folder.write("test.lua", text), deps.freshness()).1);
    assert_eq!(
        seen,
        [
            Freshness::Current,
            Freshness::MaybeMidSave,
            Freshness::Changed
        ]
    );
}

#[test]
fn where_watching_fails_files_are_polled_and_the_player_is_told() {
    let (folder, (sender, events)) = (Folder::new(), mpsc::channel());
    folder.write("test.lua", titled("First"));
    let request = folder.request("test.lua");
    let vigil = Vigil::over_puzzle(
        folder.library(),
        request.clone(),
        folder.library().load(&request).deps,
    );
    let broken = |_| Err(notify::Error::new(notify::ErrorKind::MaxFilesWatch));
    let watched = Watched {
        events,
        _watch: Watch::start_with(broken, vigil, move |it| drop(sender.send(it))),
    };
    watched.expect("polled");
    folder.write("test.lua", titled("Second"));
    watched.expect("Second");
}

#[test]
fn a_picture_and_an_ini_are_watched_through_a_checkout_of_many_files() {
    let folder = Folder::new();
    folder.write(
        "a.ini",
        "title:First\npieces:a.png\nstart:\nA_\nfinish:\n.A",
    );
    let watched = Watched::new(&folder, folder.request("a.ini"));
    folder.write("A.png", "");
    folder.write("a.png", crate::support::png(20, 10, |_, _| [9; 4]));
    watched.expect("First");
    std::fs::remove_file(folder.path("a.ini")).unwrap();
    (0..200).for_each(|number| drop(folder.write(&format!("other-{number}.lua"), "")));
    folder.write("a.ini", "title:Second\nstart:\nA_\nfinish:\n.A");
    watched.expect("Second");
}

#[test]
fn the_game_comes_back_when_a_change_of_layout_is_reverted() {
    let (first, second) = (blocks("A___", "...A", ""), blocks("A_/__", "../.A", ""));
    let mut player = Player::new(&first);
    player.keys("Right Right");
    assert_eq!(player.reload(&second).board(), "A_/__");
    player.keys("Down");
    assert_eq!(player.reload(&first).board(), "__A_");
    player.keys("ctrl+z");
    assert_eq!(
        [player.board(), player.reload(&second).board()],
        ["_A__", "__/A_"]
    );
}

#[test]
fn each_save_gets_a_verdict() {
    let mut player = Player::new(&blocks("A_", ".A", ""));
    for (start, finish, verdict) in [
        ("AB_/C__", ".../..A", "solvable in 2 moves"),
        ("AB__", "...A", "unsolvable: all 6 positions tried"),
        ("BA/C_", "AB/C_", "unsolvable: two tiles"),
        ("_A", ".A", "already solved"),
    ] {
        player
            .reload(&blocks(start, finish, ""))
            .assert_shows(verdict);
    }
}

#[test]
fn a_key_reloads_by_hand_and_the_banner_quotes_the_line() {
    let folder = Folder::new();
    folder.write("test.lua", titled("First"));
    let mut player = Player::open(folder.library(), folder.request("test.lua"));
    folder.write("test.lua", blocks("A_", ".A", "  dificulty = 2,"));
    player.keys("F5");
    player.assert_shows("2 │ dificulty = 2, }");
}
