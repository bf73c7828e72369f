//! The real binary in a real window, on both presenters. `.ci/run` installs what these need and runs them.

mod desktop;

use std::process::Stdio;
use std::time::Duration;

use desktop::{Desktop, Running, Window};
use slidebox::app::play::Command;
use slidebox::board::Grab;
use slidebox::geometry::Rect;
use slidebox::render::Offscreen;

use crate::support::{
    Player, Ran, blocks, bundled, fewest_moves, load, tile_solution, tiles, wait_for,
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

/// Waits until the board in the window looks as the headless `fork` draws it, at rest.
#[track_caller]
fn await_same_board(window: &Window, fork: &mut Player) {
    let mut offscreen = Offscreen::default();
    fork.wait(60_000);
    offscreen.paint(fork.app.scene(fork.now));
    let (frame, board) = (
        offscreen.frame(),
        fork.play().on_screen(fork.game().puzzle().board.bounds()),
    );
    let on_board =
        |x: u32, y: u32| board.contains(Rect::new(x as f32, y as f32, 0.0, 0.0).origin());
    wait_for(
        &format!(
            "the board in a window of {}×{}",
            frame.area.width(),
            frame.area.height()
        ),
        || {
            let shot = window
                .screenshot()
                .filter(|shot| shot.width() as usize == frame.area.width())?;
            // A GPU converts from sRGB and back, which may be off by one.
            let mut pixels = shot
                .enumerate_pixels()
                .zip(&frame.pixels)
                .filter(|((x, y, _), _)| on_board(*x, *y));
            let same = pixels
                .all(|((_, _, seen), drawn)| (0..3).all(|at| seen[at].abs_diff(drawn[at]) <= 1));
            (same && shot.height() as usize == frame.area.height()).then_some(())
        },
    );
}

fn the_presenter_shows_the_framebuffer_sharp_at_any_scale(desktop: &Desktop, renderer: &str) {
    for scale in [1, 2] {
        let mut command = desktop.command(&["ane-rouge", "--renderer", renderer]);
        command.env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        let (window, mut fork) = (desktop.launch(command), Player::of(bundled("ane-rouge"), 0));
        fork.resize(1040 * scale, 700 * scale, scale as f32);
        await_same_board(&window, &mut fork);
        let maps = std::fs::read_to_string(format!("/proc/{}/maps", window.game.0.id())).unwrap();
        assert_eq!(maps.contains("libvulkan"), renderer == "pixels");
        drop(window);
        wait_for("the window to go", || {
            desktop
                .xdo("search --name Slidebox")
                .is_empty()
                .then_some(())
        });
    }
}

fn a_block_is_dragged_round_a_corner(desktop: &Desktop, renderer: &str) {
    let script = blocks("A__/BB_/BB_", ".../.../..A", "");
    desktop.folder.write("test.lua", &script);
    let (window, mut fork) = (desktop.open(renderer, &["test.lua"]), Player::new(&script));
    window.drag(
        &[(0.0, 0.0), (0.8, 0.2), (1.7, 0.5), (2.1, 1.2), (2.0, 2.0)].map(|spot| fork.spot(spot)),
    );
    window.await_title("Test · 1 move · Slidebox · solved");
    window.keys("ctrl+z");
    window.await_title("Test · 0 moves · Slidebox");
    await_same_board(&window, &mut fork);
}

fn keys_work_after_a_button_is_clicked(desktop: &Desktop, renderer: &str) {
    let (window, mut fork) = (
        desktop.open(renderer, &["fifteen", "--seed", "3"]),
        Player::of(bundled("fifteen"), 3),
    );
    window.keys("Down Down");
    window.await_title("Fifteen · 2 steps · Slidebox");
    window.drag(&[fork.play().button(Command::Restart).unwrap().centre()]);
    window.await_title("Fifteen · 0 steps · Slidebox");
    window.keys("Left");
    window.await_title("Fifteen · 1 step · Slidebox");
    fork.keys("Left");
    await_same_board(&window, &mut fork);
}

fn fifty_keys_a_second_win_the_fifteen_puzzle(desktop: &Desktop, renderer: &str) {
    let (window, puzzle) = (desktop.open(renderer, &["--seed", "3"]), bundled("fifteen"));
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
    let mut fork = Player::new(&script.replace("require 'slots'", slots));
    fork.keys("Right Right");
    await_same_board(&window, &mut fork);
}

fn resizing_in_mid_animation_leaves_the_game_alive_and_whole(desktop: &Desktop, renderer: &str) {
    let script = tiles(4, 4, "shuffle = false, tween = { duration = 1500 }");
    desktop.folder.write("test.lua", &script);
    let (window, mut fork) = (
        desktop.open(renderer, &["test.lua"]),
        Player::of(load(&script), 0),
    );
    for (round, key) in (0..10).zip(["Down", "Right", "Up", "Left"].iter().cycle()) {
        let resize = |step| {
            format!(
                "windowsize {} {} {} sleep 0.01",
                window.id,
                400 + 61 * step + round,
                900 - 47 * step
            )
        };
        desktop.xdo(&format!(
            "key {key} {}",
            (0..12).map(resize).collect::<Vec<_>>().join(" ")
        ));
        fork.keys(key);
    }
    desktop.xdo(&format!("windowsize {} 801 603", window.id));
    window.await_title("Test · 10 steps · Slidebox");
    fork.resize(801, 603, 1.0);
    await_same_board(&window, &mut fork);
}

fn the_window_goes_full_screen_and_back(desktop: &Desktop, renderer: &str) {
    let _manager = Running(
        desktop
            .tool("openbox")
            .stdout(Stdio::null())
            .spawn()
            .expect("openbox"),
    );
    // It announces itself before it listens, and would miss a window that opened in between.
    wait_for("the window manager to answer a request", || {
        desktop.xdo("set_num_desktops 7");
        (desktop.xdo("get_num_desktops") == "7").then_some(())
    });
    let (mut window, mut fork) = (
        desktop.open(renderer, &["rush-hour-1"]),
        Player::of(bundled("rush-hour-1"), 0),
    );
    for (key, width, height) in [("F11", 2400, 1600), ("Escape", 1040, 700)] {
        window.keys(key);
        fork.resize(width, height, 1.0);
        await_same_board(&window, &mut fork);
    }
    window.keys("ctrl+q");
    assert!(wait_for("the game to end", || window.game.0.try_wait().unwrap()).success());
}

fn an_idle_window_is_never_woken(desktop: &Desktop, renderer: &str) {
    let window = desktop.open(renderer, &["ane-rouge"]);
    window.keys("Tab Escape");
    await_same_board(&window, &mut Player::of(bundled("ane-rouge"), 0));
    let switches = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", window.game.0.id())).unwrap();
        let statuses: String = threads
            .flat_map(|it| std::fs::read_to_string(it.unwrap().path().join("status")))
            .collect();
        statuses
            .lines()
            .filter(|line| line.contains("ctxt_switches"))
            .collect::<String>()
    };
    wait_for("two seconds in which no thread runs", || {
        let before = switches();
        std::thread::sleep(Duration::from_secs(2));
        (switches() == before).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_block_puzzles_are_won_at_par_with_the_mouse() {
    for id in ["ane-rouge", "rush-hour-1"] {
        let desktop = Desktop::new();
        let (window, fork) = (desktop.open("auto", &[id]), Player::of(bundled(id), 0));
        let puzzle = fork.game().puzzle();
        let mut gesture = fork.game().gesture();
        for steps in fewest_moves(puzzle) {
            let Grab::Piece(piece) = steps[0].grab else {
                unreachable!()
            };
            let spot = |position: &slidebox::board::Position| {
                fork.play()
                    .on_screen(puzzle.board[position.cells_of(piece)[0]].slot.bounds())
                    .centre()
            };
            let mut path = vec![spot(gesture.position())];
            for step in steps {
                gesture.follow(&puzzle.rules, [step]).unwrap().unwrap();
                path.push(spot(gesture.position()));
            }
            window.drag(&path);
        }
        window.await_title(&format!(
            "{} · {} moves · Slidebox · solved",
            puzzle.metadata.title,
            puzzle.metadata.par.unwrap()
        ));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_gpu_auto_falls_back_and_pixels_says_what_to_try() {
    let desktop = Desktop::new();
    let without_gpu = |renderer| {
        let mut command = desktop.command(&["ane-rouge", "--renderer", renderer]);
        command
            .env("WGPU_BACKEND", "vulkan")
            .env("VK_ICD_FILENAMES", desktop.folder.path("absent.json"));
        command
    };
    Ran::from(without_gpu("pixels").output().unwrap()).assert_fails(2, "try --renderer software");
    await_same_board(
        &desktop.launch(without_gpu("auto")),
        &mut Player::of(bundled("ane-rouge"), 0),
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn after_trying_an_emulated_gpu_auto_still_shows_the_game() {
    let desktop = Desktop::new();
    let mut command = desktop.command(&["ane-rouge"]);
    command.env("WGPU_BACKEND", "vulkan");
    await_same_board(
        &desktop.launch(command),
        &mut Player::of(bundled("ane-rouge"), 0),
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_library_or_a_dead_display_gets_one_message() {
    for (library, message) in [
        ("libxkbcommon-x11", "install libxkbcommon-x11-0"),
        ("libxkbcommon", "libxkbcommon is missing"),
        ("libXcursor", "libXcursor"),
    ] {
        // An empty file of a library's name, found first, is as good as none.
        let desktop = Desktop::new();
        ["so", "so.0", "so.1"]
            .iter()
            .for_each(|ending| drop(desktop.folder.write(&format!("{library}.{ending}"), "")));
        let output = desktop
            .command(&[])
            .env("LD_LIBRARY_PATH", desktop.folder.path(""))
            .output();
        Ran::from(output.unwrap()).assert_fails(2, message);
    }
    let folder = crate::support::Folder::new();
    let output = folder
        .command(&[])
        .env("WAYLAND_DISPLAY", folder.path("absent"))
        .output();
    Ran::from(output.unwrap()).assert_fails(2, "slidebox: cannot connect to the display: ");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_puzzle_is_drawn_with_the_mouse_saved_and_solved() {
    let (desktop, elsewhere) = (Desktop::new(), crate::support::Folder::new());
    let (window, mut fork) = (
        desktop.open("software", &["fifteen"]),
        Player::sitting(&elsewhere, "fifteen"),
    );
    fork.keys("l ctrl+n");
    window.keys("l ctrl+n");
    window.await_title("A new layout · editing · Slidebox");
    for stroke in [[(0.0, 0.0), (1.0, 0.0)], [(2.0, 0.0), (2.0, 3.0)]] {
        window.drag(&stroke.map(|spot| fork.spot(spot)));
    }
    window.keys("3");
    window.drag(&[(2.0, 0.0), (3.0, 0.0)].map(|spot| fork.spot(spot)));
    window.keys("Tab");
    window.drag(&[(0.0, 0.0), (1.0, 3.0)].map(|spot| fork.spot(spot)));
    window.await_title("My Puzzle · editing · Slidebox · unsaved");
    window.keys("ctrl+s");
    window.await_title("My Puzzle · editing · Slidebox");
    let answer = &desktop
        .folder
        .run(&["solve", "my-puzzle", "--metric", "steps", "--json"])
        .json()[0];
    assert_eq!(answer["length"], 4);
}
