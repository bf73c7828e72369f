//! `cargo bench --bench latency`: percentiles, worst cases, memory, and whatever needs a window.

#![allow(clippy::unwrap_used)]

mod generating;
mod harness;
#[cfg(target_os = "linux")]
mod launch;
mod measure;
mod strokes;

use std::sync::mpsc;
use std::time::{Duration, Instant};

use harness::{CIRCLE, Harness, empty_folder, write};
use measure::{report, resident_memory};
use slidebox::app::screens::play::PlayScreen;
use slidebox::app::{Event, PointerEvent};
use slidebox::geometry::{Point, Size};
use slidebox::library::{Library, Request};
use slidebox::shell::FileWatcher;
use slidebox::solver::{Limits, Progress, SearchRequest};
use slidebox::ui::{Arrow, Key};

const WINDOW: Size = Size {
    width: 1280,
    height: 800,
};
const SCRIPT: &str = include_str!("../../puzzles/3-blocks/ane-rouge.lua");

fn main() {
    let chosen = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'));
    let benchmarks: [(&str, fn()); _] = [
        ("reloads", reloads),
        ("input", input),
        ("hints", hints),
        ("strokes", || strokes::measure(WINDOW)),
        ("hardest", generating::hardest),
        ("packs", generating::twenty_levels),
        ("endless", generating::endless),
        #[cfg(target_os = "linux")]
        ("launch", launch::measure),
    ];
    for (name, benchmark) in benchmarks {
        if chosen.as_deref().is_none_or(|chosen| chosen == name) {
            benchmark();
        }
    }
}

fn reloads() {
    time_saves("a title", 1000, |number| {
        SCRIPT.replace("Rouge", &format!("Rouge {number}"))
    });
    time_saves("a layout", 100, |number| match number % 2 {
        0 => SCRIPT.replace("_IJ_", "I__J"),
        _ => SCRIPT.to_owned(),
    });
}

/// Times each save, from writing the file to a frame of the new version, through the real watcher.
fn time_saves(what: &str, count: usize, version: impl Fn(usize) -> String) {
    let home = empty_folder();
    let folder = empty_folder();
    let mut harness = Harness::open(home.path(), &write(&folder, "a.lua", SCRIPT), WINDOW);
    let (sender, events) = mpsc::channel();
    let watcher = FileWatcher::start(move |event| sender.send(event).unwrap());
    let mut times = Vec::new();
    let mut memory = Vec::new();
    for number in 1..=count {
        watcher.watch(harness.watch.take().unwrap());
        let began = Instant::now();
        write(&folder, "a.lua", &version(number - 1));
        events.recv().unwrap();
        harness.send(Event::Tick);
        harness.frame_after(1000);
        times.push(began.elapsed());
        if number % 200 == 0 {
            memory.extend(resident_memory("self"));
        }
    }
    report(
        &format!("save to frame, for {what} (the verdict's search included)"),
        times,
    );
    if !memory.is_empty() {
        println!("MiB after each 200 reloads: {memory:.0?}");
    }
}

/// Times keys and the pointer while another thread searches.
fn input() {
    let home = empty_folder();
    let mut harness = Harness::open(home.path(), "fifteen", WINDOW);
    harness.frame_after(0);
    let hard = Library::new(Vec::new())
        .load(&Request::new("neo-black-and-white"))
        .puzzle
        .unwrap();
    let progress = Progress::default();
    std::thread::scope(|scope| {
        scope.spawn(|| SearchRequest::new(&hard, &hard.start).solve(Limits::default(), &progress));

        let keys = CIRCLE.into_iter().cycle().take(400);
        let times = keys.map(|key| time_event(&mut harness, Event::Key(key.into())));
        report("key to frame, with a search running", times.collect());

        let mut times = Vec::new();
        for step in 0..400 {
            let point = Point::new(900.0 + (step % 20) as f32 * 15.0, 60.0 + step as f32 * 1.6);
            times.push(time_event(
                &mut harness,
                Event::Pointer(PointerEvent::Moved(point)),
            ));
        }
        report("pointer over the buttons to frame", times);
        progress.cancel();
    });
}

/// The time from an event to its frame, once the event before has come to rest.
fn time_event(harness: &mut Harness, event: Event) -> Duration {
    std::thread::sleep(Duration::from_millis(5));
    harness.store.flush();
    harness.frame_after(200);
    let began = Instant::now();
    harness.send(event);
    harness.frame_after(16);
    began.elapsed()
}

/// Times a hint from the start of each bundled puzzle, and another after some stray moves.
fn hints() {
    let stray_keys = [
        Key::Tab,
        Key::Arrow(Arrow::Left),
        Key::Arrow(Arrow::Down),
        Key::Tab,
        Key::Arrow(Arrow::Right),
        Key::Arrow(Arrow::Up),
        Key::Enter,
    ];
    let mut times = Vec::new();
    let mut unanswered = Vec::new();
    for id in Library::new(Vec::new()).ids() {
        let home = empty_folder();
        let mut harness = Harness::open(home.path(), &id, WINDOW);
        let is_pack = harness.app.screen::<PlayScreen>().is_none();
        if is_pack {
            continue;
        }
        for _ in 0..2 {
            // If the last hint were still on show, H would make its move and ask for none.
            harness.key(Key::Escape);
            let began = Instant::now();
            harness.key(Key::Character('h'));
            times.push((began.elapsed(), id.clone()));
            if !shows_an_answer(&harness) {
                unanswered.push(id.clone());
            }
            for key in stray_keys.into_iter().cycle().take(70) {
                harness.key(key);
            }
        }
    }
    times.sort();
    println!("slowest hints: {:.1?}", &times[times.len() - 6..]);
    println!("with no answer: {unanswered:?}");
}

fn shows_an_answer(harness: &Harness) -> bool {
    let scene = harness.app.scene(harness.now);
    let text: String = scene
        .items
        .iter()
        .flat_map(|item| item.drawing.texts())
        .collect();
    text.contains("to go") || text.contains("no winning")
}
