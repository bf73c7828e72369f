//! Taking a game out of Slidebox: as text, as a screenshot and as a GIF.

use std::fs;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::saves::{played, with_lane};
use crate::support::{Folder, Player, blocks};

#[test]
fn a_copied_game_opens_elsewhere_and_on_the_command_line() {
    let folder = with_lane();
    let pack = folder.write("pack.txt", "1 2/0 3\n1 2 3/0 4 5");
    let in_pack = format!("{}#2", pack.display());
    for name in [
        "tiles",
        "twiddle",
        "forty-cars#2",
        "cascade",
        "honeycomb",
        "a.lua",
        &in_pack,
    ] {
        let mut sender = Player::saving_in(&folder, name);
        if name == "tiles" {
            sender.keys("=");
        }
        let text = sender.keys("h h ctrl+c").clipboard.clone();

        // A file is named without its folder, so the receiver must have it open.
        let open = if name == "a.lua" { name } else { "fifteen" };
        let mut receiver = Player::saving_in(&folder, open);
        let wrapped_by_mail = text.replace('/', "/\r\n ");
        receiver.paste(&wrapped_by_mail);
        assert_eq!(receiver.board(), sender.board(), "{text}");
        assert_eq!(receiver.game().counts(), sender.game().counts(), "{text}");

        let rows = sender.game().position().rows(&sender.game().puzzle().board);
        let replayed = folder.run(&["replay", &text, "--json"]).json();
        assert_eq!(replayed[0]["board"], serde_json::json!(rows));
    }
}

#[test]
fn a_share_text_cannot_name_a_network_path_or_hide_a_folder_behind_a_number() {
    let folder = Folder::new();
    folder.write("a#/secret.txt", "");
    for name in [
        "%5C%5Chost%5Cshare%5Ca",
        "%2F%2Fhost%2Fshare%2Fa",
        "%2Fnet%2Fhost%2Fa",
        "C:%5Ca",
        "%2E%2E%5Ca%231",
        "a%23%2Fsecret%2Etxt%231",
    ] {
        let ran = folder.run(&["replay", &format!("slidebox:1/{name}////")]);
        ran.assert_fails(2, "names a file in another folder");
    }
}

#[test]
fn a_path_that_is_pasted_in_quotes_opens() {
    let folder = Folder::new();
    let path = folder.write("my puzzle.lua", blocks("A_", ".A", ""));
    let mut player = Player::bundled("fifteen");
    player.paste(&format!("\"{}\"\r\n", path.display()));
    assert_eq!(player.title(), "Test · 0 moves · Slidebox");
}

#[test]
fn a_share_text_that_cannot_be_played_says_why() {
    for (text, message) in [
        ("slidebox:2/fifteen////", "from a newer version"),
        ("slidebox:1/fifteen//", "cut short"),
        ("slidebox:", "cut short"),
        ("slidebox:hello/fifteen////", "garbled"),
        ("slidebox:1/fifteen//1.2.3//", "does not fit"),
        (
            "slidebox:1/%2Fetc%2Fa%2Elua////",
            "names a file in another folder",
        ),
    ] {
        Folder::new()
            .run(&["replay", text])
            .assert_fails(2, message);
    }
}

#[test]
fn a_share_text_past_a_limit_is_refused_with_that_limit() {
    let mut player = Player::bundled("baby-steps");
    for (moves, limit) in [
        ("A:RL.".repeat(800_000), "limit of 1 MiB"),
        (format!("A:{}", "RL".repeat(200_000)), "limit of 250"),
    ] {
        player.paste(&format!("slidebox:1/baby-steps////{moves}"));
        player.assert_shows(limit);
    }
}

#[test]
fn a_key_saves_a_screenshot_and_says_where() {
    let folder = with_lane();
    played(&folder, "F2").assert_shows("screenshots");
    let mut files = folder.path("data/screenshots").read_dir().unwrap();
    let path = files.next().unwrap().unwrap().path();
    assert_eq!(image::open(path).unwrap().width(), 1040);
}

/// Where the red piece begins, along the middle of a frame that is 250 by 80 pixels.
fn left_edge_of_red(frame: &image::Frame) -> u32 {
    let is_red = |&x: &u32| {
        let [red, green, ..] = frame.buffer()[(x, 40)].0;
        red > 200 && green < 110
    };
    (0..250).find(is_red).unwrap()
}

#[test]
fn a_gif_goes_from_the_start_to_the_win_by_way_of_tweens() {
    let folder = with_lane();
    let ran = folder.run(&[
        "render", "a.lua", "-o", "a.gif", "--solve", "--size", "250x80",
    ]);
    assert_eq!(ran.status, Some(0));
    let bytes = std::io::Cursor::new(fs::read(folder.path("a.gif")).unwrap());
    let frames = GifDecoder::new(bytes)
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    let edges: Vec<u32> = frames.iter().map(left_edge_of_red).collect();
    assert!(edges.len() > 4 && edges.is_sorted(), "{edges:?}");
    assert!(edges[0] < 30 && edges[edges.len() - 1] > 180, "{edges:?}");
}

#[test]
fn a_layout_in_test_play_is_not_shared() {
    let folder = with_lane();
    let player = played(&folder, "e Down e ctrl+c ctrl+shift+c");
    assert_eq!(player.app.screen_ids().len(), 3);
    assert_eq!(player.clipboard, "");
}
