//! The hooks `look` and `floor`, and everything that has to follow them.

use std::sync::{Arc, Mutex};

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use super::helpers::{
    GREEN, LABEL_IS_COLUMN, PAINTS_FLOOR, color_at, endless, labels_of, sprites_of,
};
use crate::support::{Folder, Player, blocks, png};

#[test]
fn a_look_follows_moves_undo_redo_and_restart() {
    let mut player = Player::new(&endless("A___", LABEL_IS_COLUMN));
    assert_eq!(labels_of(&player, "A"), ["1"]);
    for (keys, label) in [
        ("Right Right", "3"),
        ("ctrl+z", "2"),
        ("ctrl+y", "3"),
        ("r", "1"),
    ] {
        assert_eq!(labels_of(player.keys(keys).wait(500), "A"), [label]);
    }
}

#[test]
fn a_look_replaces_fields_and_stacks_decals() {
    let fields = "looks = { A = { label = 'own', size = 0.5,
          decals = { { x = 0, y = 0, width = 1, height = 1, color = 'red' } } } },
        look = function() return { label = 'new',
          decals = { { x = 0, y = 0, width = 1, height = 1, color = 'blue' } } } end";
    let sprites = sprites_of(&Player::new(&endless("A_", fields)), "A");
    let look = &sprites[0].layer.look;
    assert_eq!(look.label.as_deref(), Some("new"));
    assert_eq!(look.size, Some(0.5));
    let colors: Vec<[u8; 4]> = look.decals.iter().map(|decal| decal.color.0).collect();
    assert_eq!(colors, [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_floor_follows_a_drag_and_its_cancelling() {
    let mut player = Player::new(&endless("A___", PAINTS_FLOOR));
    player.press((0.0, 0.0)).point((2.0, 0.0)).wait(500);
    assert_eq!(color_at(&player, (1.0, 0.0)), GREEN);
    player.keys("Escape").wait(500);
    assert_ne!(color_at(&player, (1.0, 0.0)), GREEN);
}

#[test]
fn a_floor_hook_can_take_away_what_a_tag_shows() {
    let fields = "tags = { door = '..x' }, floors = { door = { color = '#00ff00' } },
        floor = function(board)
          if board:at(board:cell 'r1c2') then return { color = 'transparent' } end
        end";
    let mut player = Player::new(&endless("A__", fields));
    assert_eq!(color_at(&player, (2.0, 0.0)), GREEN);
    player.keys("Right").wait(500);
    assert_eq!(color_at(&player, (2.0, 0.0)), color_at(&player, (0.0, 0.0)));
}

#[test]
fn floors_come_back_with_a_save_and_with_a_share_text() {
    let script = endless("A___", PAINTS_FLOOR);
    let folder = Folder::new();
    folder.write("test.lua", &script);
    Player::saving_in(&folder, "test.lua").keys("Right Right");

    let mut resumed = Player::saving_in(&folder, "test.lua");
    assert_eq!(color_at(&resumed, (1.0, 0.0)), GREEN);
    let mut friend = Player::new(&script);
    friend.paste(&resumed.keys("ctrl+c").clipboard).wait(500);
    assert_eq!(color_at(&friend, (1.0, 0.0)), GREEN);
}

#[test]
fn the_hooks_are_called_for_each_stage_but_for_no_frame_or_search() {
    let fields = "look = function() print 'look' end,
        move = function(board, piece, way)
          board:step(piece, way) board:stage() board:step(piece, way)
        end";
    let folder = Folder::new();
    folder.write("test.lua", blocks("A____", "....A", fields));
    let calls = Arc::new(Mutex::new(0));
    let counter = calls.clone();
    let mut library = folder.library();
    library.log = Arc::new(move |_| *counter.lock().unwrap() += 1);
    let take_calls = || std::mem::take(&mut *calls.lock().unwrap());

    let mut player = Player::open(library, folder.request("test.lua"));
    take_calls();
    player.keys("Right");
    assert_eq!(take_calls(), 2);
    for _ in 0..20 {
        player.wait(16).scene();
    }
    player.resize(700, 900, 1.0);
    player.keys("h").scene();
    assert_eq!(take_calls(), 0);

    assert!(!folder.run(&["solve", "test.lua"]).err.contains("look"));
}

#[test]
fn a_long_move_on_a_large_board_ends_with_the_right_floors() {
    let row = "_".repeat(64);
    let start = format!("A{}{}", &row[1..], format!("/{row}").repeat(63));
    let fields = "move = function(board, piece, way)
          while board:step(piece, way) do board:stage() end
        end,
        floor = function(board, cell)
          if cell.row == 2 and board:at(cell.links.U) then return { color = '#00ff00' } end
        end";
    let mut player = Player::new(&endless(&start, fields));
    player.keys("Right").wait(10_000);
    assert!(!player.title().contains("error"));
    assert_eq!(color_at(&player, (63.0, 1.0)), GREEN);
}

#[test]
fn a_picture_that_only_a_hook_names_is_shown_watched_and_copied() {
    let folder = Folder::new();
    let fields = "floor = function(board, cell)
          if board:at(board:cell 'r1c2') and cell.column == 1 then return { picture = 'a.png' } end
        end";
    folder.write("old/test.lua", endless("A_", fields));
    folder.write("old/a.png", png(8, 8, |_, _| [0, 255, 0, 255]));
    let mut player = Player::open(folder.library(), folder.request("old/test.lua"));
    assert_eq!(color_at(player.keys("Right").wait(500), (0.0, 0.0)), GREEN);

    folder.write("old/a.png", png(9, 9, |_, _| [0, 0, 255, 255]));
    assert_eq!(color_at(player.wait(500), (0.0, 0.0)), [0, 0, 255]);

    folder.run(&["new", "copy", "--from", "old/test.lua"]);
    assert!(folder.path("a.png").exists());
}

#[test]
fn a_look_can_take_a_picture_away_and_put_one_in_a_decal() {
    let folder = Folder::new();
    let fields = "looks = { A = { color = 'transparent', picture = 'a.png' } },
        look = function(board, piece)
          local small = { x = 0, y = 0, width = 0.4, height = 0.4, picture = 'a.png' }
          if board:where(piece)[1].column == 2 then return { picture = false, decals = { small } } end
        end";
    folder.write("test.lua", endless("A_", fields));
    folder.write("a.png", png(8, 8, |_, _| [0, 255, 0, 255]));
    let mut player = Player::open(folder.library(), folder.request("test.lua"));
    assert_eq!(color_at(&player, (0.2, 0.2)), GREEN);
    player.keys("Right").wait(500);
    assert_ne!(color_at(&player, (1.2, 0.2)), GREEN);
    assert_eq!(color_at(&player, (0.7, -0.3)), GREEN);
}

#[test]
fn a_gif_has_a_colour_that_its_first_frame_lacks() {
    let folder = Folder::new();
    folder.write("test.lua", endless("A__", PAINTS_FLOOR));
    folder.run(&[
        "render", "test.lua", "--moves", "A:RR", "--size", "120x60", "-o", "a.gif",
    ]);
    let file = std::io::Cursor::new(std::fs::read(folder.path("a.gif")).unwrap());
    let frames = GifDecoder::new(file)
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    let has_green = |frame: &image::Frame| {
        let mut pixels = frame.buffer().pixels();
        pixels.any(|pixel| pixel[0] < 20 && pixel[1] > 235 && pixel[2] < 20)
    };
    assert!(!has_green(&frames[0]));
    assert!(has_green(frames.last().unwrap()));
}

#[test]
fn a_card_in_the_gallery_shows_the_looks_of_its_deal() {
    let folder = Folder::new();
    let fields = "look = function() return { label = 'hooked' } end";
    folder.write("mine/a.lua", endless("A_", fields));
    folder.write("mine/b.lua", endless("B_", ""));
    Player::open(folder.library(), folder.request("mine")).assert_shows("hooked");
}

#[test]
fn a_goal_picture_is_shown_in_a_wide_window_and_in_a_tall_one() {
    let fields = "goal_picture = 'A.A/+A_', looks = { A = { label = 'twin' } }";
    let mut player = Player::new(&endless("A_", fields));
    assert_eq!(player.text().matches("twin").count(), 4);
    player.resize(600, 1000, 1.0);
    assert_eq!(player.text().matches("twin").count(), 4);
}

#[test]
fn a_goal_picture_can_show_a_piece_in_another_state() {
    let fields = "looks = { A = { label = 'dark' } },
        goal_picture = { grid = 'AA', looks = { A = { label = 'lit' } } }";
    let player = Player::new(&endless("A_", fields));
    assert_eq!(player.text().matches("lit").count(), 2);
    assert_eq!(labels_of(&player, "A"), ["dark"]);
}

#[test]
fn a_look_can_take_away_the_decals_underneath() {
    let fields = "look = function() return { decals = false } end,
        looks = { A = { decals = { { x = 0, y = 0, width = 1, height = 1, color = 'red' } } } }";
    let sprites = sprites_of(&Player::new(&endless("A_", fields)), "A");
    assert!(sprites[0].layer.look.decals.is_empty());
}

#[test]
fn a_script_that_declares_a_new_name_keeps_its_own_meaning() {
    let names = "look floor fences goal_picture cell_properties cell_order link_lines";
    for name in names.split(' ') {
        let script = endless("A_", &format!("fields = {{ '{name}' }}, {name} = 7"));
        assert_eq!(Player::new(&script).keys("Right").board(), "_A", "{name}");
    }
}
