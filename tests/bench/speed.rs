//! `cargo bench --bench speed`: loading, dealing, frames, saves and solving.

#![allow(clippy::unwrap_used)]

mod harness;
mod solving;

use std::time::Duration;

use divan::Bencher;
use harness::{CIRCLE, Harness, empty_folder, write};
use slidebox::app::screens::play::PlayScreen;
use slidebox::app::{Event, PointerEvent};
use slidebox::geometry::Size;
use slidebox::library::{Library, Request};
use slidebox::puzzle::Puzzle;
use slidebox::render::Offscreen;
use slidebox::ui::{Arrow, Key};
use tempfile::TempDir;

const PUZZLES: [&str; 3] = ["fifteen", "ane-rouge", "rush-hour-1"];
const USUAL_WINDOW: Size = Size {
    width: 1040,
    height: 700,
};

fn main() {
    divan::main();
}

fn widescreen(height: u32) -> Size {
    Size {
        width: height * 16 / 9,
        height,
    }
}

/// Paints two moments of an animation by turns, so that every frame differs from the last.
fn bench_animation(bencher: Bencher, mut harness: Harness) {
    let mut moments = [Duration::from_millis(30), Duration::from_millis(46)]
        .into_iter()
        .cycle();
    bencher.bench_local(|| {
        harness
            .offscreen
            .paint(harness.app.scene(moments.next().unwrap()))
    });
}

#[divan::bench(args = PUZZLES)]
fn load(name: &str) -> Puzzle {
    Library::new(Vec::new())
        .load(&Request::new(name))
        .puzzle
        .unwrap()
}

#[divan::bench]
fn deal_fifteen(bencher: Bencher) {
    let puzzle = load("fifteen");
    bencher.bench(|| puzzle.deal(1));
}

/// Every sprite is baked, as at launch or after a resize.
#[divan::bench(args = PUZZLES, sample_count = 20)]
fn first_frame_at_1040x700(bencher: Bencher, id: &str) {
    let home = empty_folder();
    let harness = Harness::open(home.path(), id, USUAL_WINDOW);
    bencher.bench_local(|| Offscreen::default().paint(harness.app.scene(Duration::ZERO)));
}

#[divan::bench(args = [1080, 2160])]
fn plain_copy_of_a_frame(bencher: Bencher, height: usize) {
    let pixels = height * height * 16 / 9;
    let from = vec![1u32; pixels];
    let mut to = vec![2; pixels];
    bencher.bench_local(|| divan::black_box(&mut to).copy_from_slice(&from));
}

/// The arguments are the number of tiles to a side, and the height of the frame.
#[divan::bench(args = [(4, 1080), (4, 2160), (6, 1080), (20, 1080)])]
fn frame_in_mid_slide(bencher: Bencher, (side, height): (u32, u32)) {
    let home = empty_folder();
    let fields = format!("title = '', columns = {side}, rows = {side}, shuffle = false");
    let name = write(
        &home,
        "a.lua",
        &format!("return require 'rules.tiles' {{ {fields} }}"),
    );
    let mut harness = Harness::open(home.path(), &name, widescreen(height));
    harness.key(Key::Arrow(Arrow::Down));
    harness.frame_after(0);
    bench_animation(bencher, harness);
}

/// One of fifteen tiles slides while its look changes in the given way.
#[divan::bench(args = ["nothing", "color", "angle", "decal", "floor"])]
fn frame_in_mid_slide_at_1920x1080_with_a_change_of(bencher: Bencher, change: &str) {
    let hook = match change {
        "color" => {
            "look = function(b, p) return { color = in_last_row(b, p) and 'red' or 'teal' } end"
        }
        "angle" => "look = function(b, p) return { angle = in_last_row(b, p) and 90 or 0 } end",
        "decal" => {
            "look = function(b, p) return { decals = { bar(in_last_row(b, p) and 90 or 0) } } end"
        }
        "floor" => {
            "floor = function(b, cell) return { color = b:at(cell) and 'red' or 'teal' } end"
        }
        _ => "look = function() end",
    };
    let script = format!(
        "local function in_last_row(board, piece) return board:where(piece)[1].row == 4 end
         local function bar(angle)
           return {{ x = 0.1, y = 0.45, width = 0.8, height = 0.1, color = 'black', angle = angle }}
         end
         return require 'rules.tiles' {{ title = '', shuffle = false, {hook} }}"
    );
    let home = empty_folder();
    let name = write(&home, "a.lua", &script);
    let mut harness = Harness::open(home.path(), &name, widescreen(1080));
    harness.key(Key::Arrow(Arrow::Down));
    harness.frame_after(0);
    bench_animation(bencher, harness);
}

#[divan::bench]
fn frame_while_scrolling_the_gallery_at_1920x1080(bencher: Bencher) {
    let home = empty_folder();
    let mut harness = Harness::open(home.path(), "fifteen", widescreen(1080));
    harness.key(Key::Character('l'));
    harness.send(Event::Pointer(PointerEvent::Scroll(2.0)));
    bench_animation(bencher, harness);
}

/// The time until the families are counted and every card in view is drawn, all on one thread.
#[divan::bench(sample_count = 5)]
fn open_the_library(bencher: Bencher) {
    let home = empty_folder();
    let game = || Harness::open(home.path(), "fifteen", USUAL_WINDOW);
    bencher.with_inputs(game).bench_local_refs(|harness| {
        harness.key(Key::Character('l'));
        harness.frame_after(0);
    });
}

/// The time until every card in view is drawn, all on one thread.
#[divan::bench(args = [100, 1000, 10_000], sample_count = 5)]
fn open_a_folder_of(bencher: Bencher, puzzles: usize) {
    let home = empty_folder();
    let folder = empty_folder();
    for number in 0..puzzles {
        write(
            &folder,
            &format!("{number}.lua"),
            include_str!("../../puzzles/4-cars/rush-hour-1.lua"),
        );
    }
    let name = folder.path().to_str().unwrap();
    bencher.bench_local(|| Harness::open(home.path(), name, USUAL_WINDOW).frame_after(0));
}

#[divan::bench(args = [250_000, 2_500_000], sample_count = 5)]
fn open_the_last_of_a_pack_of(bencher: Bencher, rows: usize) {
    let folder = empty_folder();
    let pack = write(
        &folder,
        "a.txt",
        &"03 oooBooooxBooAAoBoooooooooooooooooCCo 9\n".repeat(rows),
    );
    bencher.bench_local(|| load(&format!("{pack}#{rows}")));
}

/// A saved game of the fifteen puzzle that is this many moves long.
fn long_game(home: &TempDir, moves: usize) -> Harness {
    let mut harness = Harness::open(home.path(), "fifteen", USUAL_WINDOW);
    let mut keys = CIRCLE.into_iter().cycle();
    while harness
        .app
        .screen::<PlayScreen>()
        .unwrap()
        .game()
        .turns_done()
        < moves
    {
        harness.key(keys.next().unwrap());
    }
    harness.store.flush();
    harness
}

#[divan::bench(args = [10_000, 100_000], sample_count = 5)]
fn resume_a_game_of(bencher: Bencher, moves: usize) {
    let home = empty_folder();
    long_game(&home, moves);
    bencher.bench_local(|| Harness::open(home.path(), "fifteen", USUAL_WINDOW));
}

/// The time from the key until the move is in the file.
#[divan::bench(args = [100, 100_000])]
fn save_a_move_after(bencher: Bencher, moves: usize) {
    let home = empty_folder();
    let mut harness = long_game(&home, moves);
    let mut arrows = [Arrow::Up, Arrow::Down].into_iter().cycle();
    bencher.bench_local(|| {
        harness.key(Key::Arrow(arrows.next().unwrap()));
        harness.store.flush();
    });
}
