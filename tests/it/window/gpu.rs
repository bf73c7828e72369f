//! Doing without a GPU that is missing, emulated or broken.

use std::io::Read;
use std::process::Stdio;

use super::await_same_board;
use super::desktop::{Desktop, Window};
use crate::support::{Player, Ran, wait_for};

fn open_failing<'a>(desktop: &'a Desktop, failure: &str, renderer: &str) -> Window<'a> {
    let mut command = desktop.command(&["fifteen", "--seed", "3", "--renderer", renderer]);
    command.env("SLIDEBOX_TEST_GPU_FAILURE", failure);
    command.stderr(Stdio::piped());
    desktop.launch(command)
}

/// Waits for the game to end, and returns its exit status and what it wrote to standard error.
fn await_end(window: &mut Window) -> (Option<i32>, String) {
    let game = &mut window.game.0;
    let status = wait_for("the game to end", || game.try_wait().unwrap());
    let mut errors = String::new();
    let mut stderr = game.stderr.take().unwrap();
    stderr.read_to_string(&mut errors).unwrap();
    (status.code(), errors)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_panic_at_launch_makes_auto_fall_back_and_pixels_say_what_to_try() {
    let desktop = Desktop::new();
    let mut command = desktop.command(&["--renderer", "pixels"]);
    command.env("SLIDEBOX_TEST_GPU_FAILURE", "launch");
    let ran = Ran::from(command.output().unwrap());
    ran.assert_fails(2, "try --renderer software");

    let mut window = open_failing(&desktop, "launch", "auto");
    await_same_board(&window, &mut Player::bundled_with_seed("fifteen", 3));
    window.keys("ctrl+q");
    assert_eq!(await_end(&mut window), (Some(0), String::new()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_failure_in_mid_game_makes_auto_go_on_in_software() {
    for failure in ["lost-device", "invalid-call"] {
        let desktop = Desktop::new();
        let mut window = open_failing(&desktop, failure, "auto");
        let mut headless = Player::bundled_with_seed("fifteen", 3);
        window.keys("Down");
        await_same_board(&window, headless.keys("Down"));

        desktop.xdotool(&format!("windowsize {} 900 640", window.id));
        headless.resize(900, 640, 1.0);
        window.keys("Down");
        window.await_title("Fifteen · 2 steps · Slidebox");
        await_same_board(&window, headless.keys("Down"));
        window.keys("ctrl+q");
        assert_eq!(await_end(&mut window), (Some(0), String::new()));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_failure_in_mid_game_makes_pixels_save_the_game_and_say_what_to_try() {
    for failure in ["lost-device", "invalid-call"] {
        let desktop = Desktop::new();
        let mut window = open_failing(&desktop, failure, "pixels");
        window.keys("Down");
        window.await_title("Fifteen · 1 step · Slidebox");
        desktop.xdotool(&format!("windowsize {} 900 640", window.id));
        let (status, errors) = await_end(&mut window);
        assert_eq!(status, Some(2), "{errors}");
        assert!(errors.ends_with("try --renderer software\n"), "{errors}");
        assert_eq!(errors.lines().count(), 1, "{errors}");

        let resumed = desktop.open("software", &["fifteen"]);
        resumed.await_title("Fifteen · 1 step · Slidebox");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_gpu_auto_falls_back_and_pixels_says_what_to_try() {
    let desktop = Desktop::new();
    let without_gpu = |renderer| {
        let mut command = desktop.command(&["ane-rouge", "--renderer", renderer]);
        command.env("WGPU_BACKEND", "vulkan");
        command.env("VK_ICD_FILENAMES", desktop.folder.path("absent.json"));
        command
    };
    Ran::from(without_gpu("pixels").output().unwrap()).assert_fails(2, "try --renderer software");
    await_same_board(
        &desktop.launch(without_gpu("auto")),
        &mut Player::bundled("ane-rouge"),
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn after_trying_an_emulated_gpu_auto_still_shows_the_game() {
    let desktop = Desktop::new();
    let mut command = desktop.command(&["ane-rouge"]);
    command.env("WGPU_BACKEND", "vulkan");
    await_same_board(&desktop.launch(command), &mut Player::bundled("ane-rouge"));
}
