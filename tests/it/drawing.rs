//! What ends up in the framebuffer.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use slidebox::app::PointerEvent;
use slidebox::geometry::Point;
use slidebox::render::{Drawing, Item, Offscreen, Raster, Scene, palette};

use crate::support::{Player, blocks, tiles};

const LIME_PIECE_A: &str = "looks = { A = { color = 'lime' } }";

fn scene(player: &Player) -> Scene {
    player.app.scene(player.now)
}

fn pixel_at(frame: &Raster, at: Point) -> [u8; 4] {
    frame.pixels[at.y as usize * frame.area.width() + at.x as usize]
}

fn is_green([red, green, blue, _]: [u8; 4]) -> bool {
    green > 200 && red < 40 && blue < 40
}

/// Checks the shape of a piece on a board whose slots are `pitch` slots apart.
fn assert_piece_is_one_rounded_shape(pitch: f32) {
    let fields = format!(
        "slots = function(cell) return {{ x = cell.column * {pitch}, y = cell.row * {pitch} }} end,
         {LIME_PIECE_A}"
    );
    let player = Player::new(&blocks("AAB/AA_/A__", ".../.../..B", &fields));
    let frame = player.frame();
    let is_on_piece = |column: f32, row: f32| {
        let spot = player.spot((column * pitch, row * pitch));
        is_green(pixel_at(&frame, spot))
    };

    for percent in 0..=100 {
        let share = percent as f32 / 100.0;
        assert!(is_on_piece(share, 0.5), "a seam {percent} % across");
        assert!(is_on_piece(0.0, 2.0 * share), "a seam {percent} % down");
    }
    assert!(!is_on_piece(1.0, 2.0), "it spills into its notch");
    assert!(!is_on_piece(1.5, 0.0), "it spills onto its neighbour");
    assert!(is_on_piece(-0.38, 0.0), "it falls short of its edge");
    let corner = -0.46 / pitch;
    assert!(!is_on_piece(corner, corner), "its corner is not rounded");
}

#[test]
fn a_piece_is_one_rounded_shape_with_no_seams() {
    assert_piece_is_one_rounded_shape(1.0);
}

#[test]
fn a_piece_has_no_seams_across_gaps_between_slots() {
    assert_piece_is_one_rounded_shape(1.1);
}

#[test]
fn pieces_scattered_across_the_board_are_drawn_a_cell_at_a_time() {
    let forwards = String::from_iter('A'..='Z');
    let backwards = String::from_iter(('A'..='Z').rev());
    let holes = "_".repeat(26);
    let start = format!("{forwards}{holes}{backwards}/{backwards}{holes}{forwards}");
    let fields = format!("won = print, {LIME_PIECE_A}");
    let mut player = Player::new(&blocks(&start, "", &fields));
    player.resize(2400, 700, 1.0);

    let is_shadow = |item: &Item| matches!(*item.drawing, Drawing::Shadow { .. });
    let shadows = scene(&player).items.into_iter().filter(is_shadow);
    assert_eq!(shadows.count(), 4 * 26);

    let cell_of_a = player.spot((25.0, 1.0));
    assert!(is_green(pixel_at(&player.frame(), cell_of_a)));
}

/// How much the red channel varies along the middle of a cell in the top row.
fn contrast_in_column(player: &Player, column: f32) -> u8 {
    let frame = player.frame();
    let mut reds = Vec::new();
    for percent in -25..25 {
        let spot = player.spot((column + percent as f32 / 100.0, 0.0));
        let [red, ..] = pixel_at(&frame, spot);
        reds.push(red);
    }
    reds.iter().max().unwrap() - reds.iter().min().unwrap()
}

#[test]
fn a_wall_is_hatched_where_a_piece_is_smooth() {
    let player = Player::new(&blocks("A+B_", "...B", ""));
    let on_piece = contrast_in_column(&player, 0.0);
    let on_wall = contrast_in_column(&player, 1.0);
    assert!(on_piece < 3, "the piece has a contrast of {on_piece}");
    assert!(on_wall > 25, "the wall has a contrast of {on_wall}");
}

/// The column of the board in which green pixels below the top row are centred, with a fraction.
fn column_of_green_label(player: &Player) -> f32 {
    let frame = player.frame();
    let first_row = player.spot((0.0, 0.5)).y as usize;
    let mut green_xs = Vec::new();
    for row in frame.pixels.chunks(frame.area.width()).skip(first_row) {
        for (x, &pixel) in row.iter().enumerate() {
            if is_green(pixel) {
                green_xs.push(x);
            }
        }
    }
    let left = green_xs.iter().min().unwrap();
    let right = green_xs.iter().max().unwrap();
    let middle = (left + right) as f32 / 2.0;

    let first_column = player.spot((0.0, 0.0)).x;
    let column_width = player.spot((1.0, 0.0)).x - first_column;
    (middle - first_column) / column_width
}

#[test]
fn the_number_of_a_tile_moves_with_it() {
    let fields = "shuffle = false, looks = { [3] = { label_color = 'lime' } }";
    let mut player = Player::new(&tiles(2, 2, fields));
    player.keys("Right");
    for (milliseconds, expected) in [(0, 0.0), (65, 0.75), (65, 1.0)] {
        player.wait(milliseconds);
        let column = column_of_green_label(&player);
        assert!((column - expected).abs() < 0.02, "{column}, not {expected}");
    }
}

#[test]
fn the_goal_is_said_in_words() {
    Player::bundled("ane-rouge").assert_shows("Lead the red donkey down to the gate.");
}

/// Whether a gold line runs along the top of the third cell of the third row, which a piece covers.
fn is_covered_cell_marked(finish: &str) -> bool {
    let player = Player::new(&blocks("A___/_BBB/_BBB/_BBB", finish, ""));
    let frame = player.frame();
    (0..100).any(|step| {
        let spot = player.spot((1.7 + step as f32 / 200.0, 1.5));
        pixel_at(&frame, spot) == palette::GOLD.0
    })
}

#[test]
fn a_target_is_marked_even_under_another_piece() {
    assert!(is_covered_cell_marked("..../..../..A./...."));
    assert!(!is_covered_cell_marked("...A/..../..../...."));
}

#[test]
fn twice_the_scale_is_the_same_layout_drawn_afresh_at_twice_the_size() {
    let mut player = Player::bundled_with_seed("fifteen", 3);
    let small = player.spot((3.0, 3.0));
    player.resize(2080, 1400, 2.0);
    let large = player.spot((3.0, 3.0));
    assert!((large - small * 2.0).length() < 6.0);

    let items = scene(&player).items;
    assert!(!items.is_empty());
    assert!(items.iter().all(|item| item.scale == Item::UNSCALED));
}

#[test]
fn an_unchanged_scene_repaints_nothing_and_a_slide_little() {
    let mut player = Player::bundled_with_seed("fifteen", 3);
    let mut offscreen = Offscreen::default();
    player.keys("Down");
    player.wait(20);
    offscreen.paint(scene(&player));
    assert!(offscreen.paint(scene(&player)).is_empty());

    player.wait(20);
    let damage = offscreen.paint(scene(&player));
    let window_pixels = 1040 * 700;
    assert!(!damage.is_empty());
    assert!(
        damage.width() * damage.height() < window_pixels / 10,
        "{damage:?}"
    );
}

/// Something that a player does at random.
#[derive(Clone, Debug)]
enum Input {
    Resize { width: u32, height: u32, scale: f32 },
    Press,
    Release,
    Key(&'static str),
    MovePointer { column: f32, row: f32 },
}

/// An input, and the time that passes after it.
#[derive(Clone, Debug)]
struct TimedInput {
    input: Input,
    milliseconds: u64,
}

/// The window that random input starts in. It is small, so that frames are quick to paint.
const SMALL_WINDOW: Input = Input::Resize {
    width: 400,
    height: 300,
    scale: 1.0,
};

const KEYS: &[&str] = &[
    "Up", "Down", "Left", "Right", "Tab", "shift+Up", "Return", "Escape", "ctrl+z", "ctrl+y", "r",
    "s", "g",
];

/// The frame is compared with a fresh one after this many inputs, and after the last.
const INPUTS_PER_COMPARISON: usize = 40;

prop_compose! {
    fn odd_resize()(
        width in select(vec![0, 1, 37, 400]),
        height in select(vec![0, 1, 37, 400]),
        scale in select(vec![1.0, 1.5]),
    ) -> Input {
        Input::Resize { width, height, scale }
    }
}

prop_compose! {
    fn pointer_move()(column in -1.0..6.0_f32, row in -1.0..6.0_f32) -> Input {
        Input::MovePointer { column, row }
    }
}

fn any_input() -> impl Strategy<Value = Input> {
    prop_oneof![
        1 => odd_resize(),
        3 => Just(SMALL_WINDOW),
        10 => Just(Input::Press),
        10 => Just(Input::Release),
        36 => select(KEYS).prop_map(Input::Key),
        40 => pointer_move(),
    ]
}

prop_compose! {
    fn timed_input()(input in any_input(), milliseconds in 0..60_u64) -> TimedInput {
        TimedInput { input, milliseconds }
    }
}

fn send(player: &mut Player, input: &Input) {
    match *input {
        Input::Resize {
            width,
            height,
            scale,
        } => player.resize(width, height, scale),
        Input::Press => {
            player.pointer(PointerEvent::Down);
        }
        Input::Release => {
            player.release();
        }
        // After a win, Return would lead to another puzzle.
        Input::Key(_) if player.app.title().ends_with("solved") => {
            player.keys("ctrl+z");
        }
        Input::Key(key) => {
            player.keys(key);
        }
        Input::MovePointer { column, row } => {
            player.point((column, row));
        }
    }
}

/// Asserts that a frame which is repainted only where it is damaged stays equal to a fresh one.
fn play_and_compare_frames(player: &mut Player, inputs: &[TimedInput]) {
    let mut offscreen = Offscreen::default();
    for batch in inputs.chunks(INPUTS_PER_COMPARISON) {
        for timed in batch {
            send(player, &timed.input);
            player.wait(timed.milliseconds);
            offscreen.paint(scene(player));
        }
        // `assert_eq!` would print every pixel.
        assert!(*offscreen.frame() == player.frame(), "stale pixels");
    }
}

fn assert_pieces_come_to_rest_on_their_cells(player: &Player) {
    let board = &player.game().puzzle().board;
    let position = player.game().position();
    let much_later = player.now + Duration::from_secs(9);
    let sprites = player.play().board_frame(much_later).pieces;
    assert!(!sprites.is_empty());
    for sprite in sprites {
        let cells = position.cells_of(sprite.piece);
        assert_eq!(sprite.pose.rect, board.bounds_of(&cells));
    }
}

/// Asserts that under random input, at any size of window, frames are repainted correctly and undo
/// leads back to the start. `seed` chooses both the deal and the input.
fn assert_survives_random_input(start: impl Fn(u64) -> Player, seed: u64) {
    let mut runner = TestRunner::new(Config {
        cases: 4,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    });
    let sessions = proptest::collection::vec(timed_input(), 1..600);
    let result = runner.run(&sessions, |inputs| {
        let mut player = start(seed);
        let dealt = player.board();
        send(&mut player, &SMALL_WINDOW);
        play_and_compare_frames(&mut player, &inputs);

        player.release();
        while player.game().can_undo() {
            player.keys("ctrl+z");
        }
        assert_eq!(player.board(), dealt);
        assert_pieces_come_to_rest_on_their_cells(&player);
        Ok(())
    });
    result.unwrap();
}

#[test]
fn random_input_on_tiles_is_repainted_and_undone_correctly() {
    assert_survives_random_input(|seed| Player::bundled_with_seed("fifteen", seed), 1);
}

#[test]
fn random_input_on_blocks_is_repainted_and_undone_correctly() {
    assert_survives_random_input(|seed| Player::bundled_with_seed("ane-rouge", seed), 2);
}

#[test]
fn random_input_on_cars_is_repainted_and_undone_correctly() {
    assert_survives_random_input(|seed| Player::bundled_with_seed("rush-hour-1", seed), 3);
}

#[test]
fn random_input_among_walls_is_repainted_and_undone_correctly() {
    assert_survives_random_input(
        |seed| Player::with_seed(include_str!("../fixtures/walls.lua"), seed),
        4,
    );
}

#[test]
fn random_input_on_hexagons_is_repainted_and_undone_correctly() {
    assert_survives_random_input(
        |seed| Player::with_seed(include_str!("../fixtures/hexagons.lua"), seed),
        5,
    );
}

#[test]
fn random_input_on_a_piece_that_stretches_and_overshoots_is_repainted_and_undone_correctly() {
    let fields = "slots = { {}, { width = 3, height = 0.2 } }, tween = { easing = 'easeOutBack' }";
    assert_survives_random_input(
        |seed| Player::with_seed(&blocks("A_", ".A", fields), seed),
        6,
    );
}
