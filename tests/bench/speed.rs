//! `cargo bench`: loading, dealing, frames, saves and solving.

#![allow(clippy::unwrap_used)]

mod rig;

use std::time::Duration;

use divan::Bencher;
use rig::{Rig, folder_with};
use slidebox::app::{Event, Key};
use slidebox::library::{Library, Request};
use slidebox::puzzle::Puzzle;
use slidebox::render::Offscreen;
use slidebox::solver::{Limits, Progress, SearchRequest};

const PUZZLES: [&str; 3] = ["fifteen", "ane-rouge", "rush-hour-1"];

fn main() {
    divan::main();
}

#[divan::bench(args = PUZZLES)]
fn load(id: &str) -> Puzzle {
    Library::new(Vec::new())
        .load(&Request::new(id))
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
    let folder = folder_with([]);
    let rig = Rig::open(folder.path().into(), id, (1040, 700));
    bencher.bench_local(|| Offscreen::default().paint(rig.app.scene(Duration::ZERO)));
}

#[divan::bench(args = [1080, 2160])]
fn plain_copy_of_a_frame(bencher: Bencher, height: usize) {
    let (from, mut to) = (
        vec![1u32; height * height * 16 / 9],
        vec![2; height * height * 16 / 9],
    );
    bencher.bench_local(|| divan::black_box(&mut to).copy_from_slice(&from));
}

/// Tiles to a side, and the height of the frame.
#[divan::bench(args = [(4, 1080), (4, 2160), (6, 1080), (20, 1080)])]
fn frame_in_mid_slide(bencher: Bencher, (side, height): (u32, u32)) {
    let script = format!(
        "return require 'rules.tiles' {{ title = '', columns = {side}, rows = {side}, shuffle = false }}"
    );
    let folder = folder_with([("a.lua".into(), script)]);
    let mut rig = Rig::open(
        folder.path().into(),
        folder.path().join("a.lua").to_str().unwrap(),
        (height * 16 / 9, height),
    );
    rig.key(Key::Down);
    rig.frame(0);
    let mut moments = [30, 46].map(Duration::from_millis).into_iter().cycle();
    bencher.bench_local(|| rig.offscreen.paint(rig.app.scene(moments.next().unwrap())));
}

#[divan::bench]
fn frame_while_scrolling_the_gallery_at_1920x1080(bencher: Bencher) {
    let folder = folder_with([]);
    let mut rig = Rig::open(folder.path().into(), "forty-cars", (1920, 1080));
    rig.send(Event::Scroll(2.0));
    let mut moments = [30, 46].map(Duration::from_millis).into_iter().cycle();
    bencher.bench_local(|| rig.offscreen.paint(rig.app.scene(moments.next().unwrap())));
}

/// Until every card in view is drawn, all on one thread.
#[divan::bench(args = [100, 1000, 10_000], sample_count = 5)]
fn open_a_folder_of(bencher: Bencher, puzzles: usize) {
    let script = include_str!("../../puzzles/4-cars/rush-hour-1.lua");
    let (folder, data) = (
        folder_with((0..puzzles).map(|number| (format!("{number}.lua"), script.into()))),
        folder_with([]),
    );
    bencher.bench_local(|| {
        Rig::open(
            data.path().into(),
            folder.path().to_str().unwrap(),
            (1040, 700),
        )
        .frame(0)
    });
}

#[divan::bench(args = [250_000, 2_500_000], sample_count = 5)]
fn open_the_last_of_a_pack_of(bencher: Bencher, rows: usize) {
    let folder = folder_with([(
        "a.txt".into(),
        "03 oooBooooxBooAAoBoooooooooooooooooCCo 9\n".repeat(rows),
    )]);
    bencher.bench_local(|| load(&format!("{}#{rows}", folder.path().join("a.txt").display())));
}

fn long_game(moves: usize) -> (tempfile::TempDir, Rig) {
    let folder = folder_with([]);
    let mut rig = Rig::open(folder.path().into(), "fifteen", (1040, 700));
    let mut keys = [Key::Up, Key::Left, Key::Down, Key::Right]
        .into_iter()
        .cycle();
    while rig.app.play().unwrap().game().turns_done() < moves {
        rig.key(keys.next().unwrap());
    }
    rig.store.flush();
    (folder, rig)
}

#[divan::bench(args = [10_000, 100_000], sample_count = 5)]
fn resume_a_game_of(bencher: Bencher, moves: usize) {
    let (folder, _) = long_game(moves);
    bencher.bench_local(|| Rig::open(folder.path().into(), "fifteen", (1040, 700)));
}

/// From the key until the move is in the file.
#[divan::bench(args = [100, 100_000])]
fn save_a_move_after(bencher: Bencher, moves: usize) {
    let ((_folder, mut rig), mut keys) =
        (long_game(moves), [Key::Up, Key::Down].into_iter().cycle());
    bencher.bench_local(|| {
        rig.key(keys.next().unwrap());
        rig.store.flush();
    });
}

const HUARONG_IN_LUA: &str =
    "start = 'ABBC/ABBC/DEEF/DGHF/I__J', finish = '..../..../..../.BB./.BB.',
    kinds = 'shape', move = function(board, piece, way) board:step(piece, way) end";
const CLIMB_12: &str =
    "start = '++_++/A___B/ACCDB/ECDDF/GGXHH/IXXXJ', finish = '..X../.XXX./...../...../...../.....'";

fn blocks(fields: &str) -> Puzzle {
    let folder = folder_with([(
        "a.lua".into(),
        format!("return require 'rules.blocks' {{ title = '', {fields} }}"),
    )]);
    load(folder.path().join("a.lua").to_str().unwrap())
}

/// The tables and the way back are part of the work, and loading the script is not.
#[divan::bench(args = ["huarong-dao", "huarong-dao in Lua", "Climb 12"], max_time = 5)]
fn solve(bencher: Bencher, name: &str) {
    let (puzzle, moves) = match name {
        "Climb 12" => (blocks(CLIMB_12), 59),
        "huarong-dao in Lua" => (blocks(HUARONG_IN_LUA), 81),
        id => (load(id), 81),
    };
    let limits = Limits {
        threads: 2,
        ..Limits::default()
    };
    let solve = || SearchRequest::new(&puzzle, &puzzle.start).solve(limits, &Progress::default());
    bencher.bench_local(|| assert_eq!(solve().length(puzzle.metadata.metric), Some(moves)));
}
