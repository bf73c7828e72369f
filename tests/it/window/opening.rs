//! Opening a picture from the file chooser, and from the clipboard.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use slidebox::app::Event;
use slidebox::geometry::Rect;

use super::desktop::{Desktop, Running, Screenshots, Window, wait_until};
use super::{await_sleep, matches_within};
use crate::support::{Player, png};

const WHOLE_WINDOW: Rect = Rect::new(0.0, 0.0, 1040.0, 700.0);

fn write_photo(desktop: &Desktop) -> String {
    let photo = png(240, 240, |x, y| [x as u8, y as u8, 90, 255]);
    desktop
        .folder
        .write("My photo.png", photo)
        .display()
        .to_string()
}

/// Starts the game where the only programs to be found are those in the folder `bin`.
fn open_with_own_programs(desktop: &Desktop) -> Window<'_> {
    let mut command = desktop.command(&["ane-rouge", "--renderer", "software"]);
    command.env("PATH", desktop.folder.path("bin"));
    desktop.launch(command)
}

/// Puts a program in the place of zenity, the chooser that is used where there is no portal.
fn write_chooser(desktop: &Desktop, commands: &str) {
    let path = desktop
        .folder
        .write("bin/zenity", format!("#!/bin/sh\n{commands}"));
    std::fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
}

#[test]
#[ignore = "needs Xvfb"]
fn cancelling_the_chooser_says_nothing_and_a_chosen_picture_opens() {
    let desktop = Desktop::new();
    let photo = write_photo(&desktop);
    write_chooser(
        &desktop,
        &format!("[ -e cancelled ] && echo '{photo}' && exit\n: > cancelled\nexit 1"),
    );
    let window = open_with_own_programs(&desktop);
    window.keys("ctrl+o");
    wait_until("the chooser", || desktop.folder.path("cancelled").exists());
    await_sleep(&window);
    let usual = Player::bundled("ane-rouge").frame();
    assert!(matches_within(
        &window.screenshot().unwrap(),
        &usual,
        WHOLE_WINDOW
    ));
    window.keys("ctrl+o");
    window.await_title("My photo · 0 steps · Slidebox");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_chooser_the_window_says_so() {
    let desktop = Desktop::new();
    let window = open_with_own_programs(&desktop);
    window.keys("ctrl+o");
    let mut headless = Player::bundled("ane-rouge");
    headless.send(Event::NoFileChooser);
    let with_message = headless.frame();
    wait_until("the message", || {
        let screenshot = window.screenshot();
        screenshot
            .is_some_and(|screenshot| matches_within(&screenshot, &with_message, WHOLE_WINDOW))
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_picture_that_another_program_has_copied_is_pasted() {
    let desktop = Desktop::new();
    let photo = write_photo(&desktop);
    let window = desktop.open("software", &["ane-rouge"]);
    let mut xclip = desktop.tool("xclip");
    xclip.args([
        "-quiet",
        "-selection",
        "clipboard",
        "-target",
        "image/png",
        &photo,
    ]);
    let _owner = Running(xclip.stdout(Stdio::null()).spawn().expect("xclip"));
    wait_until("the picture to be copied", || {
        let mut query = desktop.tool("xclip");
        query.args(["-out", "-selection", "clipboard", "-target", "TARGETS"]);
        query.output().unwrap().status.success()
    });
    window.keys("ctrl+v");
    window.await_title("Pasted picture · 0 steps · Slidebox");
}
