//! Nothing is lost: saved games, and each way in which their files can go wrong.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use slidebox::app::{Event, PointerEvent, Wake};
use slidebox::game::Origin;
use slidebox::geometry::{Point, Size};
use slidebox::library::Request;
use slidebox::puzzle::Random;
use slidebox::session::save_key;
use slidebox::store::Draft;
use walkdir::WalkDir;

use crate::support::{Folder, Player, app, blocks, wait_for};

/// A folder with `a.lua`, in which one piece must go four steps to the right.
pub fn with_lane() -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.lua",
        blocks("A____", "....A", "metric = 'steps', par = 4"),
    );
    folder
}

/// Starts the game on `a.lua`, presses `keys`, and waits for the save to be written.
pub fn played(folder: &Folder, keys: &str) -> Player {
    let mut player = Player::saving_in(folder, "a.lua");
    player.keys(keys).flush();
    player
}

fn files_below(top: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(top).into_iter().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect()
}

fn save_files(folder: &Folder) -> Vec<PathBuf> {
    files_below(&folder.path("data/saves"))
}

fn steps_on_resuming(folder: &Folder) -> u32 {
    played(folder, "").game().counts().steps
}

/// Starts the game with no puzzle named.
pub fn resume_last(folder: &Folder) -> Player {
    let (mut app, store) = app(folder);
    app.resume(Request::new(""), None).unwrap();
    let mut player = Player::at(app);
    player.store = Some(store);
    player
}

#[test]
fn a_game_resumes_with_its_history_its_earlier_deals_its_hints_and_its_clock() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "tiles");
    let mut boards = vec![player.board()];
    for key in "Up Down Left Right s Up Down Left Right r h h".split(' ') {
        boards.push(player.wait(1000).keys(key).board());
    }
    boards.dedup();
    player.wait(4000).send(Event::FocusLost).keys("ctrl+z");
    drop(player);

    let mut player = resume_last(&folder);
    assert_eq!(player.game().elapsed(player.now).as_secs(), 4);
    assert_eq!(player.game().hints(), 1);
    player.keys("ctrl+y");
    for board in boards.iter().rev() {
        assert_eq!(player.board(), *board);
        player.keys("ctrl+z");
    }
}

#[test]
fn closing_the_window_saves_the_clock() {
    let folder = with_lane();
    played(&folder, "Right")
        .wait(7000)
        .send(Event::Closing { resized_to: None });
    played(&folder, "").assert_shows("PAUSED 0:07");
}

#[test]
fn an_explicit_seed_deals_anew_and_the_game_before_is_an_undo_away() {
    let folder = Folder::new();
    let before = Player::saving_in(&folder, "fifteen")
        .keys("Up Down Left")
        .board();
    let (mut app, _store) = app(&folder);
    app.open(Request::new("fifteen"), Some(3)).unwrap();
    let mut player = Player::at(app);
    assert!(player.board().starts_with("15 12 7 13"));
    assert_eq!(player.keys("ctrl+z").board(), before);
}

#[test]
fn a_save_that_is_cut_at_any_byte_opens_and_goes_on() {
    let folder = with_lane();
    played(&folder, "Right Right Right");
    let path = save_files(&folder).remove(0);
    let whole = fs::read(&path).unwrap();
    let header_length = whole.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    assert!(whole.len() > header_length + 100);
    for length in (header_length..whole.len()).step_by(3) {
        fs::write(&path, &whole[..length]).unwrap();
        // The header and the deal come before the moves.
        let whole_lines = whole[..length]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        let moves = whole_lines.saturating_sub(2) as u32;
        played(&folder, "Right").assert_does_not_show("⚠");
        assert_eq!(steps_on_resuming(&folder), moves + 1);
    }
}

/// The next test runs this as a process of its own. It prints how many steps it knows to be
/// written.
#[test]
#[ignore = "is run by another test"]
fn player_to_be_killed() {
    let Some(path) = std::env::var_os("SLIDEBOX_TEST_FOLDER") else {
        return;
    };
    let folder = Folder::borrowed(path.into());
    let mut player = played(&folder, "");
    loop {
        println!("written {}", player.game().counts().steps);
        let is_at_start = player.board().starts_with('A');
        let keys = if is_at_start {
            "Right Left Right"
        } else {
            "Left Right Left"
        };
        player.keys(keys).flush();
    }
}

/// Kills a playing process once it has reported `reports` times, while it is writing further
/// moves. Returns the most steps that it reported.
fn kill_a_player(folder: &Folder, reports: usize) -> u32 {
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args([
            "--exact",
            "saves::player_to_be_killed",
            "--ignored",
            "--nocapture",
        ])
        .env("SLIDEBOX_TEST_FOLDER", folder.path(""))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map_while(Result::ok);
    let mut counts = lines.filter_map(|line| line.split_once("written ")?.1.parse::<u32>().ok());
    let before_kill = counts.nth(reports).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    counts.fold(before_kill, u32::max)
}

#[test]
fn after_a_kill_at_any_moment_the_save_opens_with_every_move_that_was_written() {
    let mut random = Random::new(3);
    for _ in 0..20 {
        let folder = with_lane();
        for _ in 0..10 {
            let written = kill_a_player(&folder, random.below(6) as usize);
            let player = played(&folder, "");
            assert!(player.game().counts().steps >= written);
            player.assert_does_not_show("⚠");
        }
    }
}

#[test]
fn a_damaged_save_is_set_aside_and_one_from_a_newer_version_is_left_alone() {
    for (from, to, message, steps) in [
        ("\"turn\":2", "\"turn\":\0", "is set aside", 1),
        ("\"turn\":2", "\"turn\":9", "is set aside", 1),
        ("{\"version", "oops", "is set aside", 0),
        ("\"version\":2", "\"version\":3", "newer version", 0),
    ] {
        let folder = with_lane();
        played(&folder, "Right Right Right");
        let path = save_files(&folder).remove(0);
        let changed = fs::read_to_string(&path).unwrap().replace(from, to);
        fs::write(&path, &changed).unwrap();
        played(&folder, "Right").assert_shows(message);
        assert_eq!(steps_on_resuming(&folder), steps + 1);
        let is_intact = |path: &PathBuf| fs::read_to_string(path).unwrap() == changed;
        assert!(save_files(&folder).iter().any(is_intact));
    }
}

#[test]
fn under_a_changed_script_play_resumes_where_the_moves_still_apply_and_the_rest_are_kept() {
    let folder = with_lane();
    let script = folder.read("a.lua");
    played(&folder, "Right Right Right");
    let wall_at_3 = "can_step = function(_, _, cells) return cells[1].column < 3 end";
    folder.write("a.lua", script.replace("par = 4", wall_at_3));
    let player = played(&folder, "");
    player.assert_shows("The game stops before A:R");
    assert_eq!(player.board(), "_A___");
    folder.write("a.lua", script);
    assert_eq!(played(&folder, "").board(), "___A_");
}

#[test]
fn where_nothing_can_be_written_there_is_one_warning_and_the_game_is_saved_once_it_can_be() {
    let folder = with_lane();
    folder.write("data", "in the way");
    let mut player = played(&folder, "Right");
    player.wait(1).assert_shows("Nothing can be saved");
    player.wait(60_000).keys("Right").flush();
    player.wait(1).assert_does_not_show("Nothing can be saved");
    fs::remove_file(folder.path("data")).unwrap();
    player.keys("Right");
    drop(player);
    assert_eq!(played(&folder, "").board(), "___A_");
}

#[test]
fn a_write_that_failed_is_tried_again_with_no_further_move() {
    let folder = with_lane();
    folder.write("data", "in the way");
    let _player = played(&folder, "Right Right");
    fs::remove_file(folder.path("data")).unwrap();
    wait_for("the save", || {
        (steps_on_resuming(&folder) == 2).then_some(())
    });
}

#[test]
fn two_windows_lose_none_of_each_other_s_moves_or_wins() {
    let folder = with_lane();
    played(&folder, "Right");
    let mut first = played(&folder, "");
    let mut second = played(&folder, "");
    first.keys("Right Right Right").flush();
    second.keys("Left Right Right Right Right").flush();
    assert_eq!(folder.read("data/records.jsonl").lines().count(), 2);
    let steps_in = |path| {
        fs::read_to_string(path)
            .unwrap()
            .matches("\"steps\"")
            .count()
    };
    assert_eq!(
        save_files(&folder).iter().map(steps_in).sum::<usize>(),
        4 + 6
    );
}

#[test]
fn closing_an_idle_window_does_not_hide_the_game_that_was_played_in_another() {
    let folder = with_lane();
    let mut idle = played(&folder, "Right");
    drop(played(&folder, "Right Right"));
    idle.wait(5000).send(Event::Closing { resized_to: None });
    drop(idle);
    assert_eq!(steps_on_resuming(&folder), 3);
}

#[test]
fn a_game_that_another_window_displaced_is_an_undo_away() {
    let folder = with_lane();
    played(&folder, "Right");
    let mut first = played(&folder, "");
    played(&folder, "Right Right");
    first.keys("Left").flush();
    let mut player = played(&folder, "");
    assert_eq!(player.board(), "A____");
    assert_eq!(player.keys("ctrl+z ctrl+z ctrl+z").board(), "___A_");
}

#[test]
fn two_files_of_one_name_share_no_save() {
    let folder = with_lane();
    played(&folder, "Right");
    folder.write("other/a.lua", folder.read("a.lua"));
    assert_eq!(Player::saving_in(&folder, "other/a.lua").board(), "A____");
}

#[test]
fn the_clock_waits_while_the_window_has_no_focus() {
    let folder = with_lane();
    let mut player = played(&folder, "Right Right Right");
    player.wait(2000).send(Event::FocusLost).wait(9000);
    assert_eq!(player.app.wake(player.now), Wake::Never);
    player
        .send(Event::FocusGained)
        .wait(1000)
        .assert_shows("0:03");
}

#[test]
fn the_slider_goes_through_the_history_of_a_resumed_game() {
    let folder = with_lane();
    played(&folder, "Right Right Right");
    let mut player = played(&folder, "");
    let track = player.widget("history").rect;
    player.move_to(track.origin()).pointer(PointerEvent::Down);
    assert_eq!(player.board(), "A____");
    player.move_to(track.centre() + Point::new(0.15 * track.width, 0.0));
    assert_eq!(player.board(), "__A__");
}

/// A user's folder that holds the samples in `tests/fixtures/NAME`.
pub fn with_samples(name: &str) -> Folder {
    let folder = Folder::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let samples = fixtures.join(name);
    for path in files_below(&samples) {
        let name = path.strip_prefix(&samples).unwrap().to_str().unwrap();
        folder.write(name, fs::read(&path).unwrap());
    }
    folder
}

#[test]
fn a_version_1_save_is_rewritten_whole_at_the_next_move() {
    let folder = with_samples("stored-1");
    let board = resume_last(&folder).keys("Down").board();
    let [save] = &save_files(&folder)[..] else {
        panic!("there should be one save");
    };
    assert!(
        fs::read_to_string(save)
            .unwrap()
            .starts_with("{\"version\":2")
    );

    let mut player = resume_last(&folder);
    assert_eq!(player.board(), board);
    assert_eq!(player.keys("ctrl+z").board(), "412/53_");
    assert_eq!(player.keys("ctrl+z").game().hints(), 1);
    player.keys("ctrl+z ctrl+z ctrl+z ctrl+z");
    player.assert_shows("Solved in 10 steps, with hints 3.51 s");
}

/// The samples are as version 2 wrote them, and must open in every later one. Their script is the
/// user's copy of a built-in puzzle, so that its saves do not depend on the folder's path.
#[test]
fn the_samples_of_version_2_open_whole() {
    let folder = with_samples("stored-2");
    assert_eq!(resume_last(&folder).board(), "_A___");
    let mut player = Player::saving_in(&folder, "fifteen");
    player.keys("l s a m p l e Return");
    assert_eq!(player.board(), "_A___");
    assert_eq!(player.game().origin(), Origin::Practice);
    player.assert_shows("FUEL 6");
    assert_eq!(player.keys("ctrl+z ctrl+z").board(), "__A__");
    player.assert_shows("FUEL 5");
}

/// The samples are as version 1 wrote them, and must open in every later one.
#[test]
fn the_samples_of_each_stored_format_open_whole() {
    let folder = with_samples("stored-1");
    let mut player = resume_last(&folder);
    assert_eq!(player.board(), "412/53_");
    let expected = Size {
        width: 1280,
        height: 800,
    };
    assert_eq!(player.app.settings().window, expected);
    assert_eq!(player.keys("ctrl+z").board(), "412/5_3");
    assert_eq!(player.game().hints(), 1);
    player.keys("ctrl+z ctrl+z ctrl+z ctrl+z");
    player.assert_shows("Solved in 10 steps, with hints 3.51 s");

    let store = player.store.clone().unwrap();
    let key = save_key(player.game().puzzle());
    assert_eq!(key.identity.layout, "b6cef0350d5a1119");
    assert_eq!(store.wins(&key)[0].ms, 3513);
    assert_eq!(player.paste(&folder.read("share.txt")).board(), "4_2/513");
    let Draft::Grids(draft) = &store.drafts()[0].draft else {
        panic!("the draft should be of version 1");
    };
    assert_eq!(draft.start, ["AB_", "C+_"]);
}

#[test]
fn a_save_that_vanishes_is_written_again_and_a_win_that_could_not_be_saved_is_saved_later() {
    let folder = with_lane();
    let mut player = played(&folder, "Right Right Right");
    fs::remove_dir_all(folder.path("data")).unwrap();
    folder.write("data", "in the way");
    player.keys("Right").flush();
    fs::remove_file(folder.path("data")).unwrap();
    drop(player);
    assert_eq!(played(&folder, "").board(), "____A");

    played(&folder, "ctrl+z Right");
    let records = folder.read("data/records.jsonl");
    let repeats: Vec<bool> = records
        .lines()
        .map(|line| line.contains("\"again\":true"))
        .collect();
    assert_eq!(repeats, [false, true]);
}

#[test]
fn neither_the_editor_nor_a_shared_game_costs_a_built_in_puzzle_its_save_or_its_records() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "elbow-room");
    let board = player.keys("h h ctrl+c").board();
    assert_eq!(player.keys("e Escape").board(), board);
    assert_eq!(player.keys("ctrl+v r").game().origin(), Origin::Dealt);
}
