//! Nothing is lost: saves, records, settings and shared games, and each way in which their files can go wrong.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use slidebox::app::play::Command as Button;
use slidebox::app::{Event, Wake};
use slidebox::library::Request;
use slidebox::puzzle::Random;

use crate::support::{Folder, Player, blocks, tiles};

fn with_lane() -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.lua",
        blocks("A____", "....A", "metric = 'steps', par = 4"),
    );
    folder
}

fn played(folder: &Folder, keys: &str) -> Player {
    let mut player = Player::sitting(folder, "a.lua");
    player.keys(keys);
    player.store.as_ref().unwrap().flush();
    player
}

fn saves(folder: &Folder) -> Vec<PathBuf> {
    let inside = |folder: PathBuf| {
        folder
            .read_dir()
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
    };
    inside(folder.path("data/saves")).flat_map(inside).collect()
}

#[test]
fn a_game_resumes_with_its_history_its_earlier_deals_its_hints_and_its_clock() {
    let folder = Folder::new();
    let mut player = Player::sitting(&folder, "tiles");
    let mut boards = vec![player.board()];
    for key in "Up Down Left Right s Up Down Left Right r h h".split(' ') {
        player.wait(1000).keys(key);
        boards.extend(Some(player.board()).filter(|board| Some(board) != boards.last()));
    }
    player.wait(4000).send(Event::FocusLost);
    player.keys("ctrl+z");
    drop(player);

    let (mut app, _store) = crate::support::app(&folder);
    app.resume(Request::new(""), None).unwrap();
    let mut player = Player::at(app);
    assert_eq!(
        (
            player.game().elapsed(player.now).as_secs(),
            player.game().hints()
        ),
        (4, 1)
    );
    player.keys("ctrl+y");
    for board in boards.iter().rev() {
        assert_eq!(player.board(), *board);
        player.keys("ctrl+z");
    }
}

#[test]
fn an_explicit_seed_deals_anew_and_the_game_before_is_an_undo_away() {
    let folder = Folder::new();
    let mut first = Player::sitting(&folder, "fifteen");
    first.keys("Up Down Left");
    let before = first.board();
    drop(first);
    let mut app = crate::support::app(&folder).0;
    app.open(Request::new("fifteen"), Some(3)).unwrap();
    let mut player = Player::at(app);
    assert!(player.board().starts_with("15 12 7 13"));
    player.keys("ctrl+z");
    assert_eq!(player.board(), before);
}

#[test]
fn a_save_that_is_cut_at_any_byte_opens_and_goes_on() {
    let folder = with_lane();
    played(&folder, "Right Right Right");
    let (path, whole) = (
        saves(&folder).remove(0),
        fs::read(&saves(&folder)[0]).unwrap(),
    );
    let header = whole.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    for length in (header..whole.len()).step_by(3) {
        fs::write(&path, &whole[..length]).unwrap();
        let moves = whole[..length]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count()
            .saturating_sub(2) as u32;
        assert!(!played(&folder, "Right").text().contains('⚠'));
        assert_eq!(played(&folder, "").game().counts().steps, moves + 1);
    }
}

/// Run by the test below as a process of its own, which says how many moves it knows to be written.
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
        let there = player.board().starts_with('A');
        player.keys(if there {
            "Right Left Right"
        } else {
            "Left Right Left"
        });
        player.store.as_ref().unwrap().flush();
    }
}

#[test]
fn after_a_kill_at_any_moment_the_save_opens_with_every_move_that_was_written() {
    let mut random = Random::new(3);
    for _ in 0..20 {
        let folder = with_lane();
        for _ in 0..10 {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args([
                "--exact",
                "saves::player_to_be_killed",
                "--ignored",
                "--nocapture",
            ]);
            let mut child = command
                .env("SLIDEBOX_TEST_FOLDER", folder.path(""))
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            let lines = BufReader::new(child.stdout.take().unwrap())
                .lines()
                .map_while(Result::ok);
            let mut counts =
                lines.filter_map(|line| line.split_once("written ")?.1.parse::<u32>().ok());
            let first = counts.next().unwrap();
            std::thread::sleep(Duration::from_micros(random.below(4000)));
            child.kill().and_then(|()| child.wait()).unwrap();
            let (written, player) = (counts.fold(first, u32::max), played(&folder, ""));
            assert!(
                player.game().counts().steps >= written && !player.text().contains('⚠'),
                "{}",
                player.text()
            );
        }
    }
}

#[test]
fn a_damaged_save_is_set_aside_and_one_from_a_newer_version_is_left_alone() {
    for (from, to, message, steps) in [
        ("\"turn\":2", "\"turn\":\0", "is set aside", 1),
        ("\"turn\":2", "\"turn\":9", "is set aside", 1),
        ("{\"version", "oops", "is set aside", 0),
        ("\"version\":1", "\"version\":2", "newer version", 0),
    ] {
        let folder = with_lane();
        played(&folder, "Right Right Right");
        let path = saves(&folder).remove(0);
        let changed = fs::read_to_string(&path).unwrap().replace(from, to);
        fs::write(&path, &changed).unwrap();
        played(&folder, "Right").assert_shows(message);
        assert_eq!(played(&folder, "").game().counts().steps, steps + 1);
        assert!(
            saves(&folder)
                .iter()
                .any(|path| fs::read_to_string(path).unwrap() == changed)
        );
    }
}

#[test]
fn under_a_changed_script_play_resumes_where_the_moves_still_apply_and_the_rest_are_kept() {
    let folder = with_lane();
    let script = fs::read_to_string(folder.path("a.lua")).unwrap();
    played(&folder, "Right Right Right");
    folder.write(
        "a.lua",
        script.replace(
            "par = 4",
            "can_step = function(_, _, cells) return cells[1].column < 3 end",
        ),
    );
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
    player.wait(60_000).keys("Right");
    player.store.as_ref().unwrap().flush();
    assert!(!player.wait(1).text().contains("Nothing can be saved"));
    fs::remove_file(folder.path("data")).unwrap();
    player.keys("Right");
    drop(player);
    assert_eq!(played(&folder, "").board(), "___A_");
}

#[test]
fn two_windows_lose_none_of_each_other_s_moves_or_wins_and_namesakes_share_nothing() {
    let folder = with_lane();
    played(&folder, "Right");
    let [mut first, mut second] = [(); 2].map(|()| played(&folder, ""));
    first.keys("Right Right Right");
    second.keys("Left Right Right Right Right");
    drop((first, second));
    assert_eq!(
        fs::read_to_string(folder.path("data/records.jsonl"))
            .unwrap()
            .lines()
            .count(),
        2
    );
    let steps = |path| {
        fs::read_to_string(path)
            .unwrap()
            .matches("\"steps\"")
            .count()
    };
    assert_eq!(saves(&folder).iter().map(steps).sum::<usize>(), 4 + 6);

    folder.write("other/a.lua", fs::read(folder.path("a.lua")).unwrap());
    assert_eq!(Player::sitting(&folder, "other/a.lua").board(), "A____");
}

#[test]
fn the_win_panel_compares_with_par_and_the_best_and_hints_set_no_record() {
    let folder = with_lane();
    let mut player = played(&folder, "");
    for (keys, texts) in [
        ("p . . .", ["with hints", "It sets no record"]),
        (
            "r Right Left Right Right Right Right",
            ["2 over par", "Your first win"],
        ),
        (
            "r Right Right Right Right",
            ["at par", "A new best! Before: 6 steps"],
        ),
    ] {
        player.keys(keys);
        texts.into_iter().for_each(|text| player.assert_shows(text));
    }
    drop(player);
    let mut player = played(&folder, "r Right Left Right Right Right Right");
    player.assert_shows("Your best: 4 steps");
    player.click_button(Button::Rerun);
    assert_eq!(
        [player.board(), player.wait(1000).board()],
        ["A____", "_A___"]
    );
    player.keys("End Return");
    assert!(player.app.title().starts_with("Baby Steps"));
}

#[test]
fn shuffled_puzzles_show_the_pace_and_an_average_without_the_best_and_the_worst() {
    let folder = Folder::new();
    folder.write(
        "a.lua",
        tiles(
            2,
            2,
            "shuffle = function(board) board:step(board:piece '3', 'R') end",
        ),
    );
    let mut player = played(&folder, "");
    for seconds in [9, 2, 4, 1, 3] {
        player.keys("s Down");
        player.wait(seconds * 1000).keys("Up Left");
    }
    player.assert_shows("3.00 s  ·  1.00 steps a second");
    player.assert_shows("Average of 5: 3.00 s");
}

#[test]
fn the_gallery_marks_what_is_in_progress_solved_and_solved_at_par() {
    let folder = with_lane();
    for (keys, mark) in [
        ("Right", "in progress"),
        ("Left Right Right Right Right", "✓ solved"),
        ("r Right Right Right Right", "★ at par"),
    ] {
        played(&folder, keys);
        Player::sitting(&folder, "").assert_shows(mark);
    }
}

#[test]
fn the_clock_waits_while_the_window_has_no_focus_and_the_slider_goes_through_the_history() {
    let mut player = played(&with_lane(), "Right Right Right");
    player.wait(2000).send(Event::FocusLost);
    assert_eq!(
        player.wait(9000).app.wake(Duration::from_secs(11)),
        Wake::Never
    );
    player.send(Event::FocusGained);
    player.wait(1000).assert_shows("0:03");
    let track = player.play().button(Button::Scrub).unwrap();
    player.send(Event::PointerMoved(track.origin()));
    player.send(Event::PointerDown);
    assert_eq!(player.board(), "A____");
    player.send(Event::PointerMoved(
        track.centre() + slidebox::geometry::Point::new(0.15 * track.width, 0.0),
    ));
    assert_eq!(player.board(), "__A__");
}

#[test]
fn a_copied_game_opens_elsewhere_and_on_the_command_line() {
    let folder = with_lane();
    folder.write("pack.txt", "1 2/0 3\n1 2 3/0 4 5");
    for name in [
        "tiles",
        "twiddle",
        "forty-cars#2",
        "cascade",
        "honeycomb",
        "a.lua",
        &format!("{}#2", folder.path("pack.txt").display()),
    ] {
        let mut sender = Player::sitting(&folder, name);
        sender.keys(if name == "tiles" {
            "= h h ctrl+c"
        } else {
            "h h ctrl+c"
        });
        let mut receiver = Player::sitting(&folder, if name == "a.lua" { name } else { "fifteen" });
        receiver.clipboard = sender.clipboard.replace('/', "/\r\n ");
        receiver.keys("ctrl+v");
        assert_eq!(
            (receiver.board(), receiver.game().counts()),
            (sender.board(), sender.game().counts()),
            "{}",
            sender.clipboard
        );
        let rows = sender.game().position().rows(&sender.game().puzzle().board);
        assert_eq!(
            folder.run(&["replay", &sender.clipboard, "--json"]).json()[0]["board"],
            serde_json::json!(rows)
        );
    }
    for (text, message) in [
        ("slidebox:2/fifteen////", "from a newer version"),
        ("slidebox:1/fifteen//", "cut short"),
        ("slidebox:1/fifteen//1.2.3//", "does not fit"),
        (
            "slidebox:1/%2Fetc%2Fa%2Elua////",
            "names a file in another folder",
        ),
    ] {
        folder.run(&["replay", text]).assert_fails(2, message);
    }
}

#[test]
fn settings_are_changed_in_the_game_and_a_mistake_in_their_file_names_its_line() {
    let folder = with_lane();
    folder.write(
        "config/settings.toml",
        "theme = 'dark' # mine\r\nanimation = fast\r\nnumbres = true\r\nwindow = '900x600'",
    );
    let mut player = played(&folder, "");
    [
        "settings.toml:2: ",
        "settings.toml:3: there is no setting 'numbres'",
    ]
    .into_iter()
    .for_each(|it| player.assert_shows(it));
    let dark = player.app.scene(player.now).background;
    player.keys("o Left Down Left Left Left Escape Right");
    assert!(player.app.scene(player.now).background != dark && player.shown("A") == (1.0, 0.0));
    drop(player);
    let text = fs::read_to_string(folder.path("config/settings.toml")).unwrap();
    assert!(
        text.starts_with("theme = \"light\" # mine\nanimation = fast\n"),
        "{text}"
    );
    let settings = played(&folder, "").app.settings();
    assert_eq!((settings.animation, settings.window), (0.0, (900, 600)));
}

#[test]
fn a_key_saves_a_screenshot_and_says_where() {
    let folder = with_lane();
    played(&folder, "F2").assert_shows("screenshots");
    let path = folder
        .path("data/screenshots")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(image::open(path).unwrap().width(), 1040);
}

#[test]
fn a_gif_goes_from_the_start_to_the_win_by_way_of_tweens() {
    use image::AnimationDecoder;
    let folder = with_lane();
    assert_eq!(
        folder
            .run(&[
                "render", "a.lua", "-o", "a.gif", "--solve", "--size", "250x80"
            ])
            .status,
        Some(0)
    );
    let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(
        fs::read(folder.path("a.gif")).unwrap(),
    ));
    let frames = decoder.unwrap().into_frames().collect_frames().unwrap();
    let red_from = |frame: &image::Frame| {
        (0..250)
            .position(|x| frame.buffer()[(x, 40)][0] > 200 && frame.buffer()[(x, 40)][1] < 110)
            .unwrap()
    };
    let places: Vec<usize> = frames.iter().map(red_from).collect();
    assert!(
        places.len() > 4 && places.is_sorted() && places[0] < 30 && places[places.len() - 1] > 180,
        "{places:?}"
    );
}

/// These are as version 1 wrote them, and must open in every later one.
#[test]
fn the_samples_of_each_stored_format_open_whole() {
    let folder = Folder::new();
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored-1");
    let mut unvisited = vec![samples.clone()];
    while let Some(path) = unvisited.pop() {
        match fs::read(&path) {
            Ok(bytes) => drop(folder.write(
                path.strip_prefix(&samples).unwrap().to_str().unwrap(),
                bytes,
            )),
            Err(_) => unvisited.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path())),
        }
    }
    let (mut app, store) = crate::support::app(&folder);
    app.resume(Request::new(""), None).unwrap();
    let mut player = Player::at(app);
    assert_eq!(
        (player.board(), player.app.settings().window),
        ("412/53_".into(), (1280, 800))
    );
    player.keys("ctrl+z");
    assert_eq!(
        (player.board(), player.game().hints()),
        ("412/5_3".into(), 1)
    );
    player.keys("ctrl+z ctrl+z ctrl+z ctrl+z");
    player.assert_shows("Solved in 10 steps, with hints 3.51 s");
    let params = [("columns", "3"), ("rows", "2")]
        .map(|(name, value)| (name.into(), value.into()))
        .into();
    let identity = slidebox::store::Identity {
        puzzle: "tiles".into(),
        params,
        layout: "b6cef0350d5a1119".into(),
    };
    assert_eq!(store.wins(&identity)[0].ms, 3513);
    player.send(Event::Pasted(
        fs::read_to_string(folder.path("share.txt")).unwrap(),
    ));
    assert_eq!(player.board(), "4_2/513");
    assert_eq!(store.draft("sample.lua").unwrap().start, ["AB_", "C+_"]);
}

#[test]
fn a_save_that_vanishes_is_written_again_and_a_win_that_could_not_be_kept_is_kept_later() {
    let folder = with_lane();
    let mut player = played(&folder, "Right Right Right");
    fs::remove_dir_all(folder.path("data")).unwrap();
    folder.write("data", "in the way");
    player.keys("Right");
    player.store.as_ref().unwrap().flush();
    fs::remove_file(folder.path("data")).unwrap();
    drop(player);
    assert_eq!(played(&folder, "").board(), "____A");
    played(&folder, "ctrl+z Right");
    let records = fs::read_to_string(folder.path("data/records.jsonl")).unwrap();
    assert_eq!(
        records
            .lines()
            .map(|line| line.contains("\"again\":true"))
            .collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn neither_a_visit_to_the_editor_nor_a_shared_game_costs_a_built_in_puzzle_its_save_or_its_records()
{
    let folder = Folder::new();
    let mut player = Player::sitting(&folder, "elbow-room");
    player.keys("h h ctrl+c");
    let board = player.board();
    player.keys("e Escape");
    assert_eq!(player.board(), board);
    player.keys("ctrl+v r");
    assert_eq!(player.game().origin(), slidebox::game::Origin::Dealt);
}
