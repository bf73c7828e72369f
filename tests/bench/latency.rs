//! `cargo bench --bench latency`: figures that are percentiles, worst cases or memory, or that need a window.

#![allow(clippy::unwrap_used)]

#[cfg(target_os = "linux")]
mod launch;
mod rig;

use std::sync::mpsc;
use std::time::{Duration, Instant};

use rig::{Rig, folder_with};
use slidebox::app::{Event, Key};
use slidebox::geometry::Point;
use slidebox::library::{Library, Request};
use slidebox::shell::watcher::Watch;
use slidebox::solver::{Limits, Progress, SearchRequest};

const WINDOW: (u32, u32) = (1280, 800);

fn main() {
    let wanted = |name: &str| {
        std::env::args()
            .skip(1)
            .filter(|arg| !arg.starts_with('-'))
            .all(|arg| arg == name)
    };
    let benches: [(&str, fn()); _] = [
        ("reloads", reloads),
        ("input", input),
        ("hints", hints),
        #[cfg(target_os = "linux")]
        ("launch", launch::measure),
    ];
    benches
        .into_iter()
        .filter(|(name, _)| wanted(name))
        .for_each(|(_, bench)| bench());
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!(
        "{what}: median {:.2?}, 95th percentile {:.2?}",
        times[times.len() / 2],
        times[times.len() * 95 / 100]
    );
}

/// In MiB, where the system says.
fn resident(process: &str) -> f32 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    status
        .split("VmRSS:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next()?.parse().ok())
        .unwrap_or(0.0)
        / 1024.0
}

/// From writing the file to a frame of the new version, through the real watcher.
fn reloads() {
    let script = include_str!("../../puzzles/3-blocks/ane-rouge.lua");
    for (what, from, to, count) in [
        ("a title", "Rouge", "Rouge {}", 1000),
        ("a layout", "_IJ_", "{}", 100),
    ] {
        let (folder, data) = (
            folder_with([("a.lua".into(), script.into())]),
            folder_with([]),
        );
        let (path, (post, news)) = (folder.path().join("a.lua"), mpsc::channel());
        let mut rig = Rig::open(data.path().into(), path.to_str().unwrap(), WINDOW);
        let _watch = Watch::start(rig.vigil.take().unwrap(), move |event| {
            drop(post.send(event))
        });
        let mut sizes = Vec::new();
        let reload = |number: usize| {
            let change = if to == "{}" {
                ["I__J", "_IJ_"][number % 2].into()
            } else {
                to.replace("{}", &number.to_string())
            };
            let began = Instant::now();
            std::fs::write(&path, script.replace(from, &change)).unwrap();
            rig.send(news.recv().unwrap());
            rig.frame(1000);
            sizes.extend((number % 200 == 199).then(|| resident("self").round()));
            began.elapsed()
        };
        report(
            &format!("save to frame, for {what} (the verdict's search included)"),
            (0..count).map(reload).collect(),
        );
        if !sizes.is_empty() {
            println!("MiB after each 200 reloads: {sizes:?}");
        }
    }
}

/// Keys and the pointer, while another thread searches.
fn input() {
    let (data, progress) = (folder_with([]), Progress::default());
    let mut rig = Rig::open(data.path().into(), "fifteen", WINDOW);
    let hard = Library::new(Vec::new())
        .load(&Request::new("neo-black-and-white"))
        .puzzle
        .unwrap();
    rig.frame(0);
    std::thread::scope(|scope| {
        scope.spawn(|| SearchRequest::new(&hard, &hard.start).solve(Limits::default(), &progress));
        let mut timed = |event| {
            std::thread::sleep(Duration::from_millis(5));
            rig.store.flush();
            rig.frame(200);
            let began = Instant::now();
            rig.send(event);
            rig.frame(16);
            began.elapsed()
        };
        let keys = [Key::Up, Key::Left, Key::Down, Key::Right]
            .into_iter()
            .cycle()
            .take(400);
        report(
            "key to frame, with a search running",
            keys.map(|key| timed(Event::Key(key, Default::default())))
                .collect(),
        );
        let points = (0..400)
            .map(|step| Point::new(900.0 + (step % 20) as f32 * 15.0, 60.0 + step as f32 * 1.6));
        report(
            "pointer over the buttons to frame",
            points
                .map(|point| timed(Event::PointerMoved(point)))
                .collect(),
        );
        progress.cancel();
    });
}

/// From the start of each bundled puzzle, and again after some stray moves.
fn hints() {
    let mut times = Vec::new();
    for id in Library::new(Vec::new()).ids() {
        let data = folder_with([]);
        let mut rig = Rig::open(data.path().into(), &id, WINDOW);
        for _ in (0..2).take_while(|_| id != "forty-cars") {
            let began = Instant::now();
            rig.key(Key::Character('h'));
            let text = rig
                .app
                .scene(rig.now)
                .items
                .iter()
                .flat_map(|it| it.drawing.texts())
                .collect::<String>();
            times.push((
                began.elapsed(),
                id.clone(),
                text.contains("to go") || text.contains("no winning"),
            ));
            let strays = [
                Key::Tab,
                Key::Left,
                Key::Down,
                Key::Tab,
                Key::Right,
                Key::Up,
                Key::Enter,
            ];
            strays
                .into_iter()
                .cycle()
                .take(70)
                .for_each(|key| rig.key(key));
        }
    }
    times.sort();
    println!("slowest hints: {:.1?}", &times[times.len() - 6..]);
    println!(
        "with no answer: {:?}",
        times
            .iter()
            .filter(|(.., answered)| !answered)
            .collect::<Vec<_>>()
    );
}
