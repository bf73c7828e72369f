//! Playing a picture of one's own, without the command line.

use image::{Rgba, RgbaImage};
use slidebox::app::{Event, FileKind};

use crate::saves::resume_last;
use crate::support::{Folder, Player};

fn gradient(side: u32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| Rgba([x as u8, y as u8, 90, 255]))
}

#[test]
fn the_key_and_the_button_ask_for_any_file_and_the_card_for_a_picture() {
    let mut player = Player::bundled("fifteen");
    player.keys("ctrl+o l").click_button("open.file");
    player.type_text("photo").assert_shows("Your own picture");
    player.keys("Escape").type_text("your own").keys("Return");
    assert_eq!(
        player.file_choosers,
        [FileKind::Any, FileKind::Any, FileKind::Picture]
    );
}

#[test]
fn with_no_chooser_the_game_says_to_paste_a_path() {
    let mut player = Player::bundled("fifteen");
    player.send(Event::NoFileChooser);
    player.assert_shows("no file chooser. Copy the file's path");
}

#[test]
fn a_pasted_picture_becomes_a_puzzle_that_is_resumed_and_never_replaces_another() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "fifteen");
    player.send(Event::PastedPicture(gradient(200)));
    assert!(player.title().starts_with("Pasted picture ·"));
    let board = player
        .send(Event::PastedPicture(gradient(240)))
        .keys("Down Up Up")
        .board();
    assert!(player.title().starts_with("Pasted picture-2 ·"));
    drop(player);
    assert_eq!(resume_last(&folder).board(), board);
}

#[test]
fn a_pasted_picture_that_is_too_small_says_so_and_the_game_goes_on() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "fifteen");
    player
        .send(Event::PastedPicture(gradient(2)))
        .assert_shows("too small");
    assert!(player.title().starts_with("Fifteen"));
}

#[test]
fn a_picture_that_is_pasted_into_a_text_field_opens_nothing() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "baby-steps");
    let dialog = player.keys("e i").top_screen();
    assert_eq!(
        player
            .send(Event::PastedPicture(gradient(200)))
            .top_screen(),
        dialog
    );
}

#[test]
fn a_picture_that_is_pasted_over_selected_text_leaves_the_text() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "baby-steps");
    player
        .keys("e i ctrl+a")
        .send(Event::Pasted("Kept words".into()))
        .keys("ctrl+a")
        .send(Event::PastedPicture(gradient(200)))
        .assert_shows("Kept words");
}
