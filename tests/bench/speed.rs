//! `cargo bench`: loading, dealing, solving, and composing frames.

#![allow(clippy::unwrap_used)]

use std::time::Duration;

use divan::Bencher;
use slidebox::app::{App, Event, Key, Modifiers};
use slidebox::library::{Library, Request};
use slidebox::puzzle::Puzzle;
use slidebox::render::{Painter, Size};
use slidebox::solver::{Limits, Problem, Progress};

const PUZZLES: [&str; 3] = ["fifteen", "ane-rouge", "rush-hour-1"];

fn main() {
    divan::main();
}

#[divan::bench(args = PUZZLES)]
fn load(id: &str) -> Puzzle {
    Library::new(Vec::new()).load(&Request::new(id)).puzzle.unwrap()
}

#[divan::bench]
fn deal_fifteen(bencher: Bencher) {
    let puzzle = load("fifteen");
    bencher.bench(|| puzzle.deal(1));
}

fn app(id: &str, width: u32, height: u32) -> App {
    let mut app = App::new(Library::new(Vec::new()), 0);
    let loaded = app.library().load(&Request::new(id));
    app.begin(Request::new(id), loaded, Some(3)).unwrap();
    app.handle(Event::Resized { size: Size { width, height }, scale: 1.0 }, Duration::ZERO);
    app
}

/// Every sprite is baked, as at launch or after a resize.
#[divan::bench(args = PUZZLES, sample_count = 20)]
fn first_frame_at_1040x700(bencher: Bencher, id: &str) {
    let app = app(id, 1040, 700);
    bencher.bench_local(|| Painter::default().paint(app.scene(Duration::ZERO)));
}

#[divan::bench]
fn frame_in_mid_slide_at_1920x1080(bencher: Bencher) {
    let (mut app, mut painter) = (app("fifteen", 1920, 1080), Painter::default());
    app.handle(Event::Key(Key::Down, Modifiers::default()), Duration::ZERO);
    painter.paint(app.scene(Duration::ZERO));
    let mut moments = [30, 46].map(Duration::from_millis).into_iter().cycle();
    bencher.bench_local(|| painter.paint(app.scene(moments.next().unwrap())));
}

const HUARONG_IN_LUA: &str = "start = 'ABBC/ABBC/DEEF/DGHF/I__J', finish = '..../..../..../.BB./.BB.',
    kinds = 'shape', move = function(board, piece, way) board:step(piece, way) end";
const CLIMB_12: &str =
    "start = '++_++/A___B/ACCDB/ECDDF/GGXHH/IXXXJ', finish = '..X../.XXX./...../...../...../.....'";

fn blocks(fields: &str) -> Puzzle {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bench.lua");
    std::fs::write(&path, format!("return require 'rules.blocks' {{ title = '', {fields} }}")).unwrap();
    load(path.to_str().unwrap())
}

/// The tables and the way back are part of the work, and loading the script is not.
#[divan::bench(args = ["huarong-dao", "huarong-dao in Lua", "Climb 12"], max_time = 5)]
fn solve(bencher: Bencher, name: &str) {
    let (puzzle, moves) = match name {
        "Climb 12" => (blocks(CLIMB_12), 59),
        "huarong-dao in Lua" => (blocks(HUARONG_IN_LUA), 81),
        id => (load(id), 81),
    };
    let limits = Limits { threads: 2, ..Limits::default() };
    let solve = || Problem::new(&puzzle, &puzzle.start).solve(limits, &Progress::default());
    bencher.bench_local(|| assert_eq!(solve().length(puzzle.about.metric), Some(moves)));
}
