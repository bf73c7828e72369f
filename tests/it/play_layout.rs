//! Where things are on the play screen and its dialogs, and what they keep clear of.

use slidebox::geometry::{Point, Rect};
use slidebox::render::Raster;

use crate::support::{Folder, Player, blocks, script, tiles};

const SIZES: [[u32; 2]; 3] = [[800, 600], [1280, 800], [600, 900]];

/// The pixels of `frame` that lie in `area`.
fn pixels_in(frame: &Raster, area: Rect) -> Vec<[u8; 4]> {
    let mut pixels = Vec::new();
    for y in area.y as usize..area.bottom() as usize {
        let row = &frame.pixels[y * frame.area.width()..];
        pixels.extend(&row[area.x as usize..area.right() as usize]);
    }
    pixels
}

#[test]
fn the_toolbar_is_in_the_same_place_for_every_puzzle() {
    for [width, height] in SIZES {
        let toolbar_of = |id| {
            let mut player = Player::bundled(id);
            player.resize(width, height, 1.0);
            ["open.gallery", "open.help"].map(|name| player.widget(name).rect)
        };
        let usual = toolbar_of("fifteen");
        for id in [
            "ane-rouge",
            "tiles",
            "formic-acid",
            "warehouse#1",
            "cellars",
        ] {
            assert_eq!(toolbar_of(id), usual, "{id} at {width}×{height}");
        }
    }
}

#[test]
fn a_tooltip_is_just_below_its_button() {
    let mut player = Player::bundled("fifteen");
    let button = player.widget("open.settings").rect;
    let scene = player.move_to(button.centre()).scene();
    let mut items = scene.items.iter();
    let tooltip = items
        .find(|item| item.drawing.texts() == ["Settings (O)"])
        .unwrap();
    assert!((button.bottom()..button.bottom() + 12.0).contains(&tooltip.at.y));
    assert!((button.x - 60.0..button.x).contains(&tooltip.at.x));
}

#[test]
fn every_dialog_has_a_close_button() {
    for (id, keys) in [
        ("fifteen", "?"),
        ("fifteen", "i"),
        ("fifteen", "o"),
        ("fifteen", "v"),
        ("warehouse", "End Return"),
        ("baby-steps", "e i"),
        ("baby-steps", "e g"),
    ] {
        let folder = Folder::new();
        let mut player = Player::saving_in(&folder, id);
        let depth = player.keys(keys).app.screen_ids().len();
        player.click_button("app.close_dialog");
        assert_eq!(player.app.screen_ids().len(), depth - 1, "{keys}");
    }
}

#[test]
fn the_goal_picture_is_there_in_any_window_and_enlarges_on_a_click() {
    for id in ["fifteen", "formic-acid"] {
        for [width, height] in SIZES {
            let mut player = Player::bundled(id);
            player.resize(width, height, 1.0);
            assert_eq!(player.click_button("open.goal").top_screen(), "goal");
            assert_eq!(player.click_at(Point::new(5.0, 5.0)).top_screen(), "play");
        }
    }
}

#[test]
fn the_path_and_the_proof_are_on_the_info_page_until_the_script_is_edited() {
    let lane = |title: &str| {
        blocks(
            "A__",
            "..A",
            &format!("title = '{title}', par = 1, proven = true"),
        )
    };
    let mut player = Player::new(&lane("First"));
    for text in ["test.lua", "proven"] {
        player.assert_does_not_show(text);
        player.keys("i").assert_shows(text);
        player.keys("Escape");
    }
    player.reload(&lane("Second")).assert_shows("test.lua");
    player.assert_shows("par 1 proven");
}

#[test]
fn a_hint_s_arrow_hides_no_label() {
    let far_target = "start = 'A_+/___', finish = '.A./...', looks = { A = { label = 'WW' } }";
    for (puzzle, columns) in [
        (tiles(3, 3, "start = '1 2 3/4 5 6/0 7 8'"), 3),
        (
            script(
                "torus",
                "columns = 3, rows = 3, shuffle = { moves = 1, seed = 1 }",
            ),
            3,
        ),
        (script("blocks", far_target), 2),
    ] {
        let mut player = Player::new(&puzzle);
        let without_hint = player.frame();
        let with_hint = player.keys("h").frame();
        let board = player
            .play()
            .on_screen(player.game().puzzle().board.bounds());
        let upper_board = Rect {
            height: 0.9 * board.height,
            ..board
        };
        assert_ne!(
            pixels_in(&with_hint, upper_board),
            pixels_in(&without_hint, upper_board)
        );

        let side = board.width / 3.0;
        for index in 0..columns * columns {
            let spot = ((index % columns) as f32, (index / columns) as f32);
            let label = Rect::centred(player.spot(spot), 0.1 * side, 0.1 * side);
            let is_unchanged = pixels_in(&with_hint, label) == pixels_in(&without_hint, label);
            assert!(is_unchanged, "{spot:?} in {puzzle}");
        }
    }
}

#[test]
fn a_hint_s_arrow_is_dark_on_a_light_piece_and_light_on_a_dark_one() {
    for (color, is_dark) in [("gold", true), ("white", true), ("navy", false)] {
        let look = format!("looks = {{ A = {{ color = '{color}', label = '' }} }}");
        let mut player = Player::new(&blocks("A_", ".A", &look));
        let on_shaft = Rect::centred(player.spot((0.35, 0.0)), 1.0, 1.0);
        let [red, ..] = pixels_in(&player.keys("h").frame(), on_shaft)[0];
        assert_eq!(red < 128, is_dark, "{color}");
    }
}
