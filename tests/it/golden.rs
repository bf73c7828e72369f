//! Compares what is drawn with the pictures saved in `tests/fixtures/golden`.
//!
//! After a change that is meant to alter them, run the tests with `SLIDEBOX_UPDATE_GOLDEN=1`, and
//! look at the new pictures before committing them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{Rgb, RgbImage};
use slidebox::game::{Game, Gesture};
use slidebox::geometry::{Rect, Size};
use slidebox::render::{Animator, BoardView, Offscreen, Scene, palette};
use slidebox::tween::Time;

use crate::support::bundled;

/// The environment variable that makes a comparison rewrite the saved picture instead.
const UPDATE_VARIABLE: &str = "SLIDEBOX_UPDATE_GOLDEN";

/// How far a colour channel may be off, out of 255, before its pixel counts as different. Rounding
/// varies a little between processors.
const CHANNEL_TOLERANCE: u8 = 3;

/// How many pixels may be different. An anti-aliased edge can fall the other way in a few places.
const MAX_DIFFERENT_PIXELS: usize = 10;

/// The size of the pictures of boards.
const SIZE: Size = Size {
    width: 240,
    height: 240,
};

/// The seed from which the boards are dealt.
const SEED: u64 = 1;

/// Asserts that `scene` looks like `tests/fixtures/golden/NAME.png`.
///
/// If it does not, the scene is saved under the target folder, and the failure names that file.
#[track_caller]
pub fn assert_matches_golden(name: &str, scene: Scene) {
    let actual = paint(scene);
    let golden_path = golden_path(name);
    if std::env::var_os(UPDATE_VARIABLE).is_some() {
        save(&actual, &golden_path);
        return;
    }
    if let Err(mismatch) = compare_with_file(&actual, &golden_path) {
        let actual_path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("golden/{name}.png"));
        save(&actual, &actual_path);
        panic!(
            "the scene does not match {}: {mismatch}\n\
             It was drawn as {}\n\
             If that is right, run the test again with {UPDATE_VARIABLE}=1.",
            golden_path.display(),
            actual_path.display()
        );
    }
}

fn golden_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/golden/{name}.png"))
}

fn paint(scene: Scene) -> RgbImage {
    let size = scene.size;
    let mut offscreen = Offscreen::default();
    offscreen.paint(scene);
    let pixels = &offscreen.frame().pixels;
    RgbImage::from_fn(size.width, size.height, |x, y| {
        let [red, green, blue, _] = pixels[(y * size.width + x) as usize];
        Rgb([red, green, blue])
    })
}

fn save(picture: &RgbImage, path: &Path) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    picture.save(path).unwrap();
}

fn compare_with_file(actual: &RgbImage, path: &Path) -> Result<(), String> {
    let expected = image::open(path).map_err(|error| error.to_string())?;
    compare(actual, &expected.into_rgb8())
}

/// Says how two pictures differ, if they do so by more than the tolerance.
fn compare(actual: &RgbImage, expected: &RgbImage) -> Result<(), String> {
    if actual.dimensions() != expected.dimensions() {
        return Err(format!(
            "its size is {:?}, not {:?}",
            actual.dimensions(),
            expected.dimensions()
        ));
    }
    let different_pixels = std::iter::zip(actual.pixels(), expected.pixels())
        .filter(|(actual, expected)| is_different(actual, expected))
        .count();
    if different_pixels > MAX_DIFFERENT_PIXELS {
        return Err(format!("{different_pixels} pixels are different"));
    }
    Ok(())
}

fn is_different(first: &Rgb<u8>, second: &Rgb<u8>) -> bool {
    std::iter::zip(first.0, second.0).any(|(one, other)| one.abs_diff(other) > CHANNEL_TOLERANCE)
}

fn new_game(puzzle_id: &str) -> Game {
    Game::new(Arc::new(bundled(puzzle_id)), SEED).unwrap()
}

/// The starting position of a bundled puzzle.
fn start_of(puzzle_id: &str) -> Scene {
    let game = new_game(puzzle_id);
    BoardView::still(game.puzzle().clone(), game.position(), SIZE).unwrap()
}

#[test]
fn plain_blocks_are_drawn_with_their_goal_and_its_exit() {
    assert_matches_golden("blocks", start_of("ane-rouge"));
}

#[test]
fn a_picture_is_drawn_on_numbered_tiles() {
    assert_matches_golden("picture", start_of("fifteen-picture"));
}

#[test]
fn cars_are_drawn_with_their_decals() {
    assert_matches_golden("cars", start_of("rush-hour-1"));
}

#[test]
fn hexagons_are_joined_into_whole_pieces() {
    assert_matches_golden("hexagons", start_of("honeycomb"));
}

#[test]
fn crates_are_drawn_among_walls_and_marked_floors() {
    assert_matches_golden("crates", start_of("box-room"));
}

#[test]
fn gates_are_drawn_in_the_colours_of_their_blocks() {
    assert_matches_golden("gates", start_of("gatekeepers"));
}

#[test]
fn the_puzzles_that_show_their_state_are_drawn_with_their_pictures_fences_and_links() {
    for id in [
        "no-brakes",
        "formic-acid",
        "tricky-six",
        "cellars",
        "double-up",
        "two-rings",
    ] {
        assert_matches_golden(id, start_of(id));
    }
}

#[test]
fn a_tile_that_is_sliding_over_an_edge_is_drawn_at_both_edges() {
    let mut game = new_game("sixteen");
    let puzzle = game.puzzle().clone();
    game.play_text("1:R").unwrap();
    let mut gesture = Gesture::from(game.start().clone());
    let followed = gesture.follow(&puzzle.rules, game.steps()).unwrap();
    assert!(followed.is_ok());

    let mut animator = Animator::new(puzzle.clone(), game.start());
    let motion = gesture.step_log().motion();
    animator.play(motion, game.position(), Time::ZERO);
    let mid_slide = animator.busy_until() / 4;

    let view = BoardView::new(puzzle, Rect::new(10.0, 10.0, 220.0, 220.0));
    let scene = Scene {
        size: SIZE,
        background: palette::BACKGROUND,
        items: view.draw(&animator.frame(mid_slide)),
    };
    assert_matches_golden("wrapping", scene);
}

#[test]
fn a_comparison_allows_for_rounding_but_not_for_a_small_mark_or_another_size() {
    let grey = RgbImage::from_pixel(20, 20, Rgb([100, 100, 100]));
    let rounded = RgbImage::from_pixel(20, 20, Rgb([103, 97, 100]));
    assert_eq!(compare(&rounded, &grey), Ok(()));

    let mut marked = grey.clone();
    for x in 0..11 {
        marked.put_pixel(x, 0, Rgb([100, 100, 104]));
    }
    assert_eq!(
        compare(&marked, &grey),
        Err("11 pixels are different".into())
    );

    let narrower = RgbImage::from_pixel(19, 20, Rgb([100, 100, 100]));
    assert!(compare(&narrower, &grey).is_err());
}
