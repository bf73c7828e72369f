//! How long the generator takes, and how hard a level it finds.

use std::time::{Duration, Instant};

use slidebox::generate::{Grade, Model, Run, RunLimits, RunStatus, Series, Wanted};
use slidebox::library::{FileDeps, Library, Request};
use slidebox::solver::Progress;

use crate::measure::report;

/// A board of 6×6 with cars of both lengths, and no walls.
const CARS: &str = "oooBoooooBooAAoBoooooooooCCooooooooo";
const SEEDS: u64 = 9;
/// How many levels of each pack are made for Endless. The slow ones are rare.
const ENDLESS_SEEDS: u64 = 100;

fn limits(seconds: u64, threads: usize) -> RunLimits {
    RunLimits {
        time: Duration::from_secs(seconds),
        memory: 2 << 30,
        threads,
    }
}

fn with_run<T>(model: &str, limits: RunLimits, work: impl FnOnce(&Run) -> T) -> T {
    let model = Model::open(&Library::new(Vec::new()), &Request::new(model)).unwrap();
    work(&Run::new(
        &model,
        limits,
        &Progress::default(),
        &RunStatus::default(),
    ))
}

/// Each bundled pack that has Endless, with the number of its levels.
fn packs() -> Vec<(String, usize)> {
    let library = Library::new(Vec::new());
    let open = |id| {
        library
            .open(&Request::new(id), &FileDeps::default())
            .unwrap()
    };
    let packs = library
        .ids()
        .into_iter()
        .map(open)
        .filter(|pack| pack.has_endless());
    packs
        .map(|pack| (pack.name.clone(), pack.puzzle_count()))
        .collect()
}

/// Prints the length of the hardest board of cars that two threads find in 5 s, for each seed.
pub fn hardest() {
    let length = |seed| {
        with_run(CARS, limits(5, 2), |run| {
            run.hardest_level(seed, u32::MAX).unwrap().length()
        })
    };
    let mut lengths: Vec<u32> = (0..SEEDS).map(length).collect();
    lengths.sort_unstable();
    println!("the hardest cars in 10 CPU-seconds: {lengths:?}");
}

/// Times twenty levels on two threads, with the middle level of each pack as the model.
pub fn twenty_levels() {
    for (name, count) in packs() {
        let wanted = Wanted {
            count: 20,
            min_length: None,
            max_length: None,
            fallback_length: None,
            choices: 3,
            seed: 0,
        };
        let started = Instant::now();
        let model = format!("{name}#{}", count / 2);
        let levels = with_run(&model, limits(60, 2), |run| run.graded_levels(wanted));
        let longest = levels.last().unwrap().length();
        println!(
            "{model}: {} levels, up to {longest}, in {:.1?}",
            levels.len(),
            started.elapsed()
        );
    }
}

/// Times one medium level of each pack on one thread, as the game makes it.
pub fn endless() {
    let library = Library::new(Vec::new());
    for (pack_name, _) in packs() {
        let series = Series {
            pack_name,
            grade: Grade::Medium,
        };
        let time = |seed| {
            let started = Instant::now();
            series.new_level(&library, seed, limits(30, 1)).unwrap();
            started.elapsed()
        };
        let times: Vec<Duration> = (0..ENDLESS_SEEDS).map(time).collect();
        let slowest = *times.iter().max().unwrap();
        report(&series.pack_name, times);
        println!("  the slowest: {slowest:.2?}");
    }
}
