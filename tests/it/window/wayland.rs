//! The game under a Wayland compositor.

use std::process::Stdio;

use slidebox::app::PointerEvent;
use slidebox::geometry::{Point, Rect};
use slidebox::ui::widgets::Part;

use super::compositor::{Compositor, Placement};
use super::desktop::{Running, wait_until};
use super::{await_same_board, await_same_pixels};
use crate::support::{Player, blocks, png};

const SETTINGS: &str = ".config/slidebox/settings.toml";

/// Starts a program that holds the clipboard, and waits until it offers `media_type`.
fn copy(compositor: &Compositor, media_type: &str, contents: &[u8]) -> Running {
    let file = compositor.folder.write("copied", contents);
    let mut wl_copy = compositor.tool("wl-copy");
    wl_copy.args(["--foreground", "--type", media_type]);
    wl_copy.stdin(std::fs::File::open(file).unwrap());
    let owner = Running(wl_copy.spawn().expect("wl-copy"));
    wait_until("the copy", || {
        paste(compositor, "--list-types").contains(media_type)
    });
    owner
}

/// What wl-paste prints with this option.
fn paste(compositor: &Compositor, option: &str) -> String {
    let output = compositor.tool("wl-paste").arg(option).output();
    String::from_utf8(output.expect("wl-paste").stdout).unwrap()
}

#[test]
#[ignore = "needs sway"]
fn keys_and_drags_play_and_every_frame_is_whole_on_both_presenters() {
    for renderer in ["software", "pixels"] {
        let compositor = Compositor::new(1, Placement::Floating);
        let script = blocks("A__/BB_/BB_", ".../.../..A", "");
        compositor.folder.write("test.lua", &script);
        let window = compositor.open(renderer, &["test.lua"]);
        let mut headless = Player::new(&script);
        window.keys("Tab Right Escape");
        await_same_board(&window, headless.keys("Tab Right Escape"));

        let spots = [(1.0, 0.0), (1.7, 0.5), (2.1, 1.2), (2.0, 2.0)];
        window.drag(&spots.map(|spot| headless.spot(spot)));
        window.await_title("Test · 1 move · Slidebox · solved");
    }
}

#[test]
#[ignore = "needs sway"]
fn other_programs_get_what_is_copied() {
    let compositor = Compositor::new(1, Placement::Floating);
    let window = compositor.open("software", &["fifteen", "--seed", "3"]);
    window.keys("Down ctrl+c");
    let mut headless = Player::bundled_with_seed("fifteen", 3);
    headless.keys("Down ctrl+c");
    wait_until("the share text", || {
        paste(&compositor, "--no-newline") == headless.clipboard
    });
}

#[test]
#[ignore = "needs sway"]
fn text_a_picture_and_a_file_are_pasted_from_other_programs() {
    let compositor = Compositor::new(1, Placement::Floating);
    let window = compositor.open("software", &["fifteen"]);
    let photo = png(240, 240, |x, y| [x as u8, y as u8, 90, 255]);
    let file = compositor.folder.write("My photo.png", &photo);
    let uri = format!("file://{}\r\n", file.display()).replace(' ', "%20");
    for (media_type, contents, title) in [
        ("text/plain", &b"quzzle"[..], "Quzzle · 0 moves"),
        ("image/png", &photo, "Pasted picture · 0 steps"),
        ("text/uri-list", uri.as_bytes(), "My photo · 0 steps"),
    ] {
        let _owner = copy(&compositor, media_type, contents);
        window.keys("ctrl+v");
        window.await_title(&format!("{title} · Slidebox"));
    }
}

#[test]
#[ignore = "needs sway"]
fn the_settings_resize_the_window_and_its_frame() {
    let compositor = Compositor::new(1, Placement::Floating);
    let window = compositor.open("software", &["ane-rouge"]);
    let mut headless = Player::bundled("ane-rouge");
    let stepper = headless.keys("o").labelled("window");
    let next = stepper.part_rect(Part::Next).unwrap().centre();
    window.keys("o");
    window.drag(&[next]);
    window.keys("Escape");

    headless.click_at(next).keys("Escape");
    let size = headless.app.settings().window;
    assert!(size.width > 1040);
    headless.resize(size.width, size.height, 1.0);
    // The pointer is in sway's screenshots, so it must leave the board.
    window.move_to(Point::new(2.0, 2.0));
    await_same_board(&window, &mut headless);
}

#[test]
#[ignore = "needs sway"]
fn at_scale_two_the_window_fits_the_screen_and_is_sharp_and_its_size_is_not_saved() {
    let compositor = Compositor::new(2, Placement::Floating);
    let window = compositor.open("software", &["ane-rouge"]);
    let mut headless = Player::bundled("ane-rouge");
    headless.resize(1440, 900, 2.0);
    await_same_board(&window, &mut headless);
    window.close();
    assert!(!compositor.folder.path(SETTINGS).exists());
}

#[test]
#[ignore = "needs sway"]
fn a_size_is_saved_if_the_player_chose_it_and_not_if_the_window_was_tiled() {
    let tiling = Compositor::new(1, Placement::Tiled);
    let window = tiling.open("software", &["ane-rouge"]);
    let mut headless = Player::bundled("ane-rouge");
    headless.resize(1600, 1000, 1.0);
    await_same_board(&window, &mut headless);
    window.close();
    assert!(!tiling.folder.path(SETTINGS).exists());

    let floating = Compositor::new(1, Placement::Floating);
    let window = floating.open("software", &["ane-rouge"]);
    floating.swaymsg("resize set 900 640");
    headless.resize(900, 640, 1.0);
    await_same_board(&window, &mut headless);
    window.close();
    assert!(floating.folder.read(SETTINGS).contains("900x640"));
}

#[test]
#[ignore = "needs sway"]
fn a_touchpad_scrolls_the_gallery_as_far_as_the_fingers_go() {
    let compositor = Compositor::new(2, Placement::Tiled);
    let window = compositor.open("software", &["forty-cars"]);
    let mut headless = Player::bundled("forty-cars");
    headless.resize(1600, 1000, 2.0);
    let cards = Rect::new(0.0, 500.0, 1600.0, 500.0);
    await_same_pixels(&window, &mut headless, cards);

    let margin = Point::new(4.0, 300.0);
    window.move_to(margin);
    compositor.pointer.scroll(30.0);
    compositor.pointer.scroll(45.0);
    headless.move_to(margin);
    headless.pointer(PointerEvent::ScrollPixels(150.0));
    await_same_pixels(&window, &mut headless, cards);
}

#[test]
#[ignore = "needs sway"]
fn a_move_damages_only_a_part_of_the_window() {
    let compositor = Compositor::new(1, Placement::Floating);
    let mut command = compositor.command(&["fifteen", "--seed", "3", "--renderer", "software"]);
    let log = std::fs::File::create(compositor.folder.path("log")).unwrap();
    command.env("WAYLAND_DEBUG", "client");
    command.stderr(Stdio::from(log));
    let window = compositor.launch(command);
    window.keys("Down");
    let mut headless = Player::bundled_with_seed("fifteen", 3);
    await_same_board(&window, headless.keys("Down"));

    wait_until("a frame that is not damaged all over", || {
        let log = compositor.folder.read("log");
        let last_damage = log.lines().rfind(|line| line.contains("damage_buffer("));
        last_damage.is_some_and(|line| !line.contains("damage_buffer(0, 0, "))
    });
}

#[test]
#[ignore = "needs sway"]
fn the_game_goes_on_in_software_when_the_gpu_is_lost() {
    let compositor = Compositor::new(1, Placement::Floating);
    let mut command = compositor.command(&["fifteen", "--seed", "3"]);
    command.env("SLIDEBOX_TEST_GPU_FAILURE", "lost-device");
    let window = compositor.launch(command);
    let mut headless = Player::bundled_with_seed("fifteen", 3);
    window.keys("Down");
    await_same_board(&window, headless.keys("Down"));

    compositor.swaymsg("resize set 900 640");
    headless.resize(900, 640, 1.0);
    window.keys("Down");
    await_same_board(&window, headless.keys("Down"));
}
