//! `slidebox solve`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use serde::Serialize;

use super::Failure;
use super::output::{self, Format};
use super::puzzle_args::Choices;
use super::search::{self, Status};
use crate::board::notation;
use crate::library::{FileDeps, Library, PuzzleSource};
use crate::puzzle::printable;
use crate::script::Diagnostics;
use crate::session::Share;
use crate::solver::{Limits, Progress, SearchOutcome, SearchRequest, StopReason, format_count};

#[derive(clap::Args)]
pub struct Args {
    /// Ids from `slidebox list`, files, packs or boards
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<String>,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    search: search::Args,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    puzzle: String,
    status: &'static str,
    metric: &'static str,
    length: Option<u32>,
    optimal: bool,
    solution: Vec<String>,
    positions: u64,
    seconds: f64,
    #[serde(skip)]
    in_words: String,
}

/// How the puzzles so far have ended.
#[derive(Default)]
struct Tally {
    unsolvable: usize,
    unknown: usize,
    broken: usize,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (library, mut tally) = (Library::standard(), Tally::default());
    search::watched(|progress| {
        for name in args.puzzles.iter().take_while(|_| !progress.is_cancelled()) {
            let open = || {
                let request = Share::parse(name)
                    .transpose()?
                    .map_or_else(|| args.choices.request(name), |share| share.request);
                library.open(&request, &FileDeps::default())
            };
            match open() {
                Ok(volume) if !volume.is_pack() => {
                    let share = Share::parse(name).and_then(Result::ok);
                    tell(
                        args,
                        solve(
                            args,
                            &volume,
                            volume.indices().start,
                            share,
                            args.search.limits(),
                            progress,
                        ),
                        &mut tally,
                    )?;
                }
                Ok(volume) => solve_all(args, &volume, &open, progress, &mut |report| {
                    tell(args, report, &mut tally)
                })?,
                Err(diagnostics) => tell(args, Err(diagnostics), &mut tally)?,
            }
        }
        let count = |number| output::count(number, "puzzle");
        match tally {
            Tally { broken: 1.., .. } => Err(Failure::Told),
            Tally { unknown: 1.., .. } => Err(Failure::Unknown(format!(
                "no answer for {}",
                count(tally.unknown)
            ))),
            _ if progress.is_cancelled() => Err(Failure::Unknown("interrupted".into())),
            Tally {
                unsolvable: 1.., ..
            } => Err(Failure::No(format!(
                "{} cannot be solved",
                count(tally.unsolvable)
            ))),
            _ => Ok(()),
        }
    })
}

/// The puzzles of a pack have a core each, with a Lua state of its own.
fn solve_all(
    args: &Args,
    volume: &PuzzleSource,
    open: &(impl Fn() -> Result<PuzzleSource, Diagnostics> + Sync),
    progress: &Progress,
    tell: &mut impl FnMut(Result<Report, Diagnostics>) -> io::Result<()>,
) -> io::Result<()> {
    let (indices, limits) = (volume.indices(), args.search.limits());

    let (next, (sender, reports)) = (AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        for sender in vec![sender; search::cores()] {
            let (next, count) = (&next, indices.len());
            scope.spawn(move || {
                let (own, limits) = (
                    open(),
                    Limits {
                        threads: 1,
                        ..limits
                    },
                );
                let mut indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .take_while(|&it| it < count && !progress.is_cancelled());
                indices.try_for_each(|index| {
                    let report = own
                        .as_ref()
                        .map_err(Diagnostics::clone)
                        .and_then(|it| solve(args, it, index, None, limits, progress));
                    sender.send((index, report)).ok()
                })
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, report) in reports {
            early.insert(index, report);
            while let Some(report) = early.remove(&due) {
                tell(report).inspect_err(|_| progress.cancel())?;
                due += 1;
            }
        }
        Ok(())
    })
}

fn solve(
    args: &Args,
    volume: &PuzzleSource,
    index: usize,
    share: Option<Share>,
    limits: Limits,
    progress: &Progress,
) -> Result<Report, Diagnostics> {
    let (began, puzzle) = (Instant::now(), Arc::new(volume.bare_puzzle(index)?));
    output::warn(&puzzle.warnings);
    let shared = share.map(|share| {
        share
            .play(puzzle.clone(), None)
            .map(|game| game.position().clone())
    });
    let (start, metric) = (
        shared.unwrap_or_else(|| puzzle.deal(puzzle.seed(args.choices.seed, 0)))?,
        args.search.metric.unwrap_or(puzzle.metadata.metric),
    );
    let answer = SearchRequest {
        metric,
        ..SearchRequest::new(&puzzle, &start)
    }
    .solve(limits, progress);
    let (length, positions) = (answer.length(metric), answer.positions);
    let (status, optimal, solution, in_words) = match answer.outcome {
        SearchOutcome::Solved { steps, optimal } => {
            let words = format!(
                "{}, {}",
                metric.phrase(length.unwrap_or(0)),
                if optimal {
                    "optimal"
                } else {
                    "not proven optimal"
                }
            );
            (
                "solved",
                optimal,
                notation::write_moves(&puzzle.board, &steps),
                words,
            )
        }
        SearchOutcome::Unsolvable(_) => ("unsolvable", false, Vec::new(), "unsolvable".into()),
        SearchOutcome::Unknown(StopReason::Script(diagnostic)) => return Err(diagnostic.into()),
        SearchOutcome::Unknown(stop) => ("unknown", false, Vec::new(), format!("unknown: {stop}")),
    };
    let (puzzle, seconds) = (
        volume.name_of(index),
        began.elapsed().as_micros() as f64 / 1e6,
    );
    Ok(Report {
        puzzle,
        status,
        metric: metric.name(),
        length,
        optimal,
        solution,
        positions,
        seconds,
        in_words,
    })
}

fn tell(args: &Args, report: Result<Report, Diagnostics>, tally: &mut Tally) -> io::Result<()> {
    Status::wipe();
    let report = match report {
        Ok(report) => report,
        Err(diagnostics) => {
            Failure::from(diagnostics).report();
            tally.broken += 1;
            return Ok(());
        }
    };
    tally.unsolvable += usize::from(report.status == "unsolvable");
    tally.unknown += usize::from(report.status == "unknown");
    let mut out = output::stdout();
    if args.format.json {
        output::json_line(&mut out, &report)?;
    } else {
        let Report {
            puzzle,
            in_words,
            positions,
            seconds,
            solution,
            ..
        } = report;
        writeln!(
            out,
            "{}: {in_words} ({} positions, {seconds:.3} s)",
            printable(&puzzle),
            format_count(positions)
        )?;
        if !solution.is_empty() {
            writeln!(out, "{}", solution.join(" "))?;
        }
    }
    out.flush()
}
