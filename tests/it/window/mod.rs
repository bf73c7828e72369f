//! The real binary in a real window, on both presenters. `.ci/run` installs what these need.
//!
//! A test gives the same input to a `Player` without a window, to know what the window should show.

mod compositor;
mod desktop;
mod editor;
mod gpu;
mod keyboards;
mod opening;
mod pack;
mod sound;
mod theme;
mod virtual_pointer;
mod wayland;

use std::process::Stdio;
use std::time::Duration;

use desktop::{Desktop, Running, Screenshots, Window, wait_until};
use image::RgbaImage;
use slidebox::board::{Grab, Position};
use slidebox::geometry::{Point, Rect};
use slidebox::render::{Offscreen, Raster};

use crate::support::{
    Folder, Player, Ran, blocks, bundled, fewest_moves, tile_solution, tiles, wait_for,
};

macro_rules! on_both_presenters {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            #[ignore = "needs Xvfb"]
            fn pixels() {
                super::$test(&super::Desktop::new(), "pixels");
            }

            #[test]
            #[ignore = "needs Xvfb"]
            fn software() {
                super::$test(&super::Desktop::new(), "software");
            }
        }
    )*};
}

on_both_presenters!(
    the_presenter_shows_the_framebuffer_sharp_at_any_scale,
    a_block_is_dragged_round_a_corner,
    keys_work_after_a_button_is_clicked,
    fifty_keys_a_second_win_the_fifteen_puzzle,
    a_saved_script_changes_the_running_game,
    resizing_in_mid_animation_leaves_the_game_alive_and_whole,
    the_window_goes_full_screen_and_back,
    an_idle_window_is_never_woken,
);

/// Whether a screenshot has the frame's size, and its pixels within `area`.
fn matches_within(screenshot: &RgbaImage, frame: &Raster, area: Rect) -> bool {
    if screenshot.width() as usize != frame.area.width()
        || screenshot.height() as usize != frame.area.height()
    {
        return false;
    }
    screenshot
        .enumerate_pixels()
        .zip(&frame.pixels)
        .all(|((x, y, seen), drawn)| {
            // A GPU converts from sRGB and back, which may be off by one.
            let is_same = (0..3).all(|channel| seen[channel].abs_diff(drawn[channel]) <= 1);
            is_same || !area.contains(Point::new(x as f32, y as f32))
        })
}

/// Waits until an area of the window looks as `headless` draws it at rest.
#[track_caller]
fn await_same_pixels(window: &impl Screenshots, headless: &mut Player, area: Rect) {
    let mut offscreen = Offscreen::default();
    offscreen.paint(headless.wait(60_000).scene());
    let frame = offscreen.frame();
    let mut comparison = Comparison { frame, seen: None };
    wait_until(&format!("{area:?} to be as it is drawn"), || {
        comparison.seen = window.screenshot();
        let seen = comparison.seen.as_ref();
        seen.is_some_and(|screenshot| matches_within(screenshot, frame, area))
    });
}

/// A frame and the last screenshot that it was compared with. Both are saved if the test fails.
struct Comparison<'a> {
    frame: &'a Raster,
    seen: Option<RgbaImage>,
}

impl Drop for Comparison<'_> {
    fn drop(&mut self) {
        let Some(seen) = self.seen.as_ref().filter(|_| std::thread::panicking()) else {
            return;
        };
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let stem = format!("{}/{test}", env!("CARGO_TARGET_TMPDIR"));
        let width = self.frame.area.width() as u32;
        let height = self.frame.area.height() as u32;
        let drawn = RgbaImage::from_raw(width, height, self.frame.bytes().to_vec()).unwrap();
        drawn.save(format!("{stem}-drawn.png")).unwrap();
        seen.save(format!("{stem}-seen.png")).unwrap();
        eprintln!("see {stem}-drawn.png and {stem}-seen.png");
    }
}

#[track_caller]
fn await_same_board(window: &impl Screenshots, headless: &mut Player) {
    let board = headless
        .play()
        .on_screen(headless.game().puzzle().board.bounds());
    await_same_pixels(window, headless, board);
}

fn drag_through(window: &Window, headless: &Player, spots: &[(f32, f32)]) {
    let points: Vec<Point> = spots.iter().map(|&spot| headless.spot(spot)).collect();
    window.drag(&points);
}

fn the_presenter_shows_the_framebuffer_sharp_at_any_scale(desktop: &Desktop, renderer: &str) {
    for scale in [1, 2] {
        let mut command = desktop.command(&["ane-rouge", "--renderer", renderer]);
        command.env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        let window = desktop.launch(command);
        let mut headless = Player::bundled("ane-rouge");
        headless.resize(1040 * scale, 700 * scale, scale as f32);
        await_same_board(&window, &mut headless);
        let maps = std::fs::read_to_string(format!("/proc/{}/maps", window.game.0.id())).unwrap();
        assert_eq!(maps.contains("libvulkan"), renderer == "pixels");
        window.close();
    }
}

fn a_block_is_dragged_round_a_corner(desktop: &Desktop, renderer: &str) {
    let script = blocks("A__/BB_/BB_", ".../.../..A", "");
    desktop.folder.write("test.lua", &script);
    let window = desktop.open(renderer, &["test.lua"]);
    let mut headless = Player::new(&script);
    drag_through(
        &window,
        &headless,
        &[(0.0, 0.0), (0.8, 0.2), (1.7, 0.5), (2.1, 1.2), (2.0, 2.0)],
    );
    window.await_title("Test · 1 move · Slidebox · solved");
    window.keys("ctrl+z");
    window.await_title("Test · 0 moves · Slidebox");
    await_same_board(&window, &mut headless);
}

fn keys_work_after_a_button_is_clicked(desktop: &Desktop, renderer: &str) {
    let window = desktop.open(renderer, &["fifteen", "--seed", "3"]);
    let mut headless = Player::bundled_with_seed("fifteen", 3);
    window.keys("Down Down");
    window.await_title("Fifteen · 2 steps · Slidebox");
    window.drag(&[headless.widget("play.restart").rect.centre()]);
    window.await_title("Fifteen · 0 steps · Slidebox");
    window.keys("Left");
    window.await_title("Fifteen · 1 step · Slidebox");
    await_same_board(&window, headless.keys("Left"));
}

fn fifty_keys_a_second_win_the_fifteen_puzzle(desktop: &Desktop, renderer: &str) {
    let window = desktop.open(renderer, &["--seed", "3"]);
    let puzzle = bundled("fifteen");
    let keys = tile_solution(&puzzle, &puzzle.deal(3).unwrap());
    window.keys(&keys.join(" "));
    window.await_title(&format!(
        "Fifteen · {} steps · Slidebox · solved",
        keys.len()
    ));
}

fn a_saved_script_changes_the_running_game(desktop: &Desktop, renderer: &str) {
    let script = blocks("A___", "...A", "slots = require 'slots'");
    desktop.folder.write("slots.lua", "return {}");
    desktop.folder.write("test.lua", &script);
    let window = desktop.open(renderer, &["test.lua"]);
    window.keys("Right");
    window.await_title("Test · 1 move · Slidebox");
    desktop.folder.write("slots.lua", "return return");
    window.await_title("Test · 1 move · Slidebox · error");
    window.keys("Right");

    let slots = "{ [3] = { y = 0.3, height = 2 } }";
    desktop.folder.write("slots.lua", format!("return {slots}"));
    window.await_title("Test · 1 move · Slidebox");
    let mut headless = Player::new(&script.replace("require 'slots'", slots));
    await_same_board(&window, headless.keys("Right Right"));
}

fn resizing_in_mid_animation_leaves_the_game_alive_and_whole(desktop: &Desktop, renderer: &str) {
    let script = tiles(4, 4, "shuffle = false, tween = { duration = 1500 }");
    desktop.folder.write("test.lua", &script);
    let window = desktop.open(renderer, &["test.lua"]);
    let mut headless = Player::new(&script);
    for (round, key) in ["Down", "Right", "Up", "Left"]
        .iter()
        .cycle()
        .take(10)
        .enumerate()
    {
        let mut commands = format!("key {key}");
        for step in 0..12 {
            let width = 400 + 61 * step + round;
            let height = 900 - 47 * step;
            commands += &format!(" windowsize {} {width} {height} sleep 0.01", window.id);
        }
        desktop.xdotool(&commands);
        headless.keys(key);
    }
    desktop.xdotool(&format!("windowsize {} 801 603", window.id));
    window.await_title("Test · 10 steps · Slidebox");
    headless.resize(801, 603, 1.0);
    await_same_board(&window, &mut headless);
}

fn the_window_goes_full_screen_and_back(desktop: &Desktop, renderer: &str) {
    let openbox = desktop.tool("openbox").stdout(Stdio::null()).spawn();
    let _window_manager = Running(openbox.expect("openbox"));
    // Openbox announces itself before it listens, and would miss a window that opened in between.
    wait_until("the window manager to answer a request", || {
        desktop.xdotool("set_num_desktops 7");
        desktop.xdotool("get_num_desktops") == "7"
    });
    let mut window = desktop.open(renderer, &["rush-hour-1"]);
    let mut headless = Player::bundled("rush-hour-1");
    for (key, width, height) in [("F11", 2400, 1600), ("Escape", 1040, 700)] {
        window.keys(key);
        headless.resize(width, height, 1.0);
        await_same_board(&window, &mut headless);
    }
    window.keys("ctrl+q");
    let status = wait_for("the game to end", || window.game.0.try_wait().unwrap());
    assert!(status.success());
}

/// How often each of a process's threads has been scheduled, as text to compare.
fn context_switches(process: u32) -> Vec<String> {
    let mut counts = Vec::new();
    for thread in std::fs::read_dir(format!("/proc/{process}/task")).unwrap() {
        // A thread may have ended since the folder was listed.
        let status =
            std::fs::read_to_string(thread.unwrap().path().join("status")).unwrap_or_default();
        counts.extend(
            status
                .lines()
                .filter(|line| line.contains("ctxt_switches"))
                .map(String::from),
        );
    }
    assert!(!counts.is_empty());
    counts
}

fn an_idle_window_is_never_woken(desktop: &Desktop, renderer: &str) {
    let window = desktop.open(renderer, &["ane-rouge"]);
    window.keys("Tab Escape");
    await_same_board(&window, &mut Player::bundled("ane-rouge"));
    // The game watches its working folder, in which another program may read files.
    let read_by_another = desktop.folder.write("notes.txt", "Words.");
    await_sleep_during(&window, || drop(std::fs::read(&read_by_another)));
}

/// Waits for two seconds in which none of the game's threads runs.
fn await_sleep(window: &Window) {
    await_sleep_during(window, || ());
}

/// Waits for two seconds in which none of the game's threads runs, although `action` is done.
fn await_sleep_during(window: &Window, action: impl Fn()) {
    wait_until("two seconds in which no thread runs", || {
        let before = context_switches(window.game.0.id());
        action();
        std::thread::sleep(Duration::from_secs(2));
        context_switches(window.game.0.id()) == before
    });
}

/// Drags the pieces of the puzzle that `headless` has open through a shortest solution.
fn drag_to_win(window: &Window, headless: &Player) {
    let puzzle = headless.game().puzzle();
    let mut gesture = headless.game().gesture();
    for steps in fewest_moves(puzzle) {
        let Grab::Piece(piece) = steps[0].grab else {
            panic!("only pieces can be dragged");
        };
        let point_on_piece = |position: &Position| {
            let first_cell = position.cells_of(piece)[0];
            headless
                .play()
                .on_screen(puzzle.board[first_cell].slot.bounds())
                .centre()
        };
        let mut path = vec![point_on_piece(gesture.position())];
        for step in steps {
            gesture.follow(&puzzle.rules, [step]).unwrap().unwrap();
            path.push(point_on_piece(gesture.position()));
        }
        window.drag(&path);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_block_puzzles_are_won_at_par_with_the_mouse() {
    for id in ["ane-rouge", "rush-hour-1"] {
        let desktop = Desktop::new();
        let window = desktop.open("auto", &[id]);
        let headless = Player::bundled(id);
        drag_to_win(&window, &headless);
        let puzzle = headless.game().puzzle();
        let title = &puzzle.metadata.title;
        let par = puzzle.metadata.par.unwrap();
        window.await_title(&format!("{title} · {par} moves · Slidebox · solved"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn typed_text_reaches_the_filter_and_is_cut_and_pasted_through_the_clipboard() {
    let desktop = Desktop::new();
    let window = desktop.open("software", &["fifteen"]);
    let mut headless = Player::bundled("fifteen");
    window.keys("l shift+b o x ctrl+f ctrl+a ctrl+x ctrl+v");
    headless.keys("l ctrl+f").paste("Box");
    let field = headless.widget("filter").rect;
    await_same_pixels(&window, &mut headless, field);
}

/// The most memory that a process has ever held, in kibibytes.
fn peak_memory(process: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let after_name = status.split_once("VmHWM:").unwrap().1;
    after_name
        .split_whitespace()
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_huge_window_setting_is_clamped_before_anything_is_drawn() {
    let desktop = Desktop::new();
    let settings = "window = '16384x16384'";
    desktop
        .folder
        .write(".config/slidebox/settings.toml", settings);
    let window = desktop.open("software", &["ane-rouge"]);
    wait_until("the first frame", || window.screenshot().is_some());
    assert!(peak_memory(window.game.0.id()) < 300 << 10);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_library_or_a_dead_display_gets_one_message() {
    for (library, message) in [
        ("libxkbcommon-x11", "install libxkbcommon-x11-0"),
        ("libxkbcommon", "libxkbcommon is missing"),
        ("libXcursor", "libXcursor is missing"),
    ] {
        // An empty file with a library's name, found first, is as good as none.
        let desktop = Desktop::new();
        for ending in ["so", "so.0", "so.1"] {
            desktop.folder.write(&format!("{library}.{ending}"), "");
        }
        let output = desktop
            .command(&[])
            .env("LD_LIBRARY_PATH", desktop.folder.path(""))
            .output();
        Ran::from(output.unwrap()).assert_fails(2, message);
    }
    let folder = Folder::new();
    let output = folder
        .command(&[])
        .env("WAYLAND_DISPLAY", folder.path("absent"))
        .output();
    Ran::from(output.unwrap()).assert_fails(2, "slidebox: cannot connect to the display: ");
}
