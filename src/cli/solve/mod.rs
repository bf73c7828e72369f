//! `slidebox solve`: finds a shortest solution of each puzzle, or proves that there is none.

mod report;

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use self::report::{ResultPrinter, SolveReport, SolveResult, SolveStatus};
use crate::board::notation;
use crate::cli::Failure;
use crate::cli::output::{self, OutputFormat};
use crate::cli::puzzle_args::{Choices, NamedPuzzle, library_for_progress_line};
use crate::cli::search::{self, SearchOptions};
use crate::library::{FileDeps, Library, PuzzleSource, Request};
use crate::script::Diagnostics;
use crate::session::Share;
use crate::solver::{Limits, Progress, SearchOutcome, SearchRequest, StopReason};

/// The arguments of `slidebox solve`.
#[derive(clap::Args)]
pub struct Args {
    /// Ids from `slidebox list`, files, packs or boards
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<String>,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    format: OutputFormat,
}

/// Solves each puzzle in turn, and prints each result as soon as it is known.
pub fn run(args: &Args) -> Result<(), Failure> {
    let library = library_for_progress_line();
    let mut printer = ResultPrinter::new(&args.format);
    search::with_progress(|progress| {
        let solver = Solver {
            args,
            library: &library,
            progress,
        };
        for argument in &args.puzzles {
            if progress.is_cancelled() {
                break;
            }
            solver.solve_argument(argument, &mut printer)?;
        }
        printer.overall_result(progress)
    })
}

/// What all the searches of one run share.
struct Solver<'a> {
    args: &'a Args,
    library: &'a Library,
    progress: &'a Progress,
}

impl Solver<'_> {
    /// Solves the puzzle that an argument names, or every puzzle of a pack.
    fn solve_argument(&self, argument: &str, printer: &mut ResultPrinter) -> io::Result<()> {
        let NamedPuzzle { request, share } = match self.args.choices.resolve(argument) {
            Ok(named) => named,
            Err(diagnostic) => return printer.print(Err(diagnostic.into())),
        };
        let source = match self.open(&request) {
            Ok(source) => source,
            Err(diagnostics) => return printer.print(Err(diagnostics)),
        };
        if source.is_pack() {
            return self.solve_pack(&request, source.indices().len(), printer);
        }
        let limits = self.args.search.limits();
        printer.print(self.solve_puzzle(&source, source.indices().start, share, limits))
    }

    fn open(&self, request: &Request) -> Result<PuzzleSource, Diagnostics> {
        self.library.open(request, &FileDeps::default())
    }

    /// Solves a pack's puzzles on several threads at once, and prints the results in order.
    fn solve_pack(
        &self,
        request: &Request,
        puzzle_count: usize,
        printer: &mut ResultPrinter,
    ) -> io::Result<()> {
        let queue = PackQueue {
            next_index: AtomicUsize::new(0),
            puzzle_count,
        };
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|scope| {
            // The workers own all of the senders, so the receiver ends when they do.
            for sender in vec![sender; search::thread_count()] {
                scope.spawn(|| self.solve_from_queue(request, &queue, sender));
            }
            let printed = print_in_order(receiver, printer);
            if printed.is_err() {
                self.progress.cancel();
            }
            printed
        })
    }

    /// Solves puzzles of a pack on this thread alone, until none is left.
    fn solve_from_queue(
        &self,
        request: &Request,
        queue: &PackQueue,
        results: mpsc::Sender<(usize, SolveResult)>,
    ) {
        // Each thread opens the pack again, so that it has a Lua state of its own.
        let source = self.open(request);
        let limits = Limits {
            threads: 1,
            ..self.args.search.limits()
        };
        while !self.progress.is_cancelled()
            && let Some(index) = queue.take()
        {
            let result = match &source {
                Ok(source) => self.solve_puzzle(source, index, None, limits),
                Err(diagnostics) => Err(diagnostics.clone()),
            };
            if results.send((index, result)).is_err() {
                return;
            }
        }
    }

    /// Solves one puzzle from its deal, or from the last position of a shared game.
    fn solve_puzzle(
        &self,
        source: &PuzzleSource,
        index: usize,
        share: Option<Share>,
        limits: Limits,
    ) -> SolveResult {
        let started = Instant::now();
        let puzzle = Arc::new(source.bare_puzzle(index)?);
        output::warn(&puzzle.warnings);
        let start = match share {
            Some(share) => share.play(puzzle.clone(), None)?.position().clone(),
            None => puzzle.deal(self.args.choices.seed_for(&puzzle))?,
        };
        let metric = self.args.search.metric_for(&puzzle);
        let request = SearchRequest {
            metric,
            ..SearchRequest::new(&puzzle, &start)
        };
        let result = request.solve(limits, self.progress);
        if let Some(wrong_par) = request.wrong_par(&result) {
            output::warn(&[wrong_par.warning(&puzzle.metadata)]);
        }

        let length = result.length(metric);
        let (status, summary) = match &result.outcome {
            SearchOutcome::Solved { optimal, .. } => {
                let phrase = metric.phrase(length.unwrap_or(0));
                let proof = if *optimal {
                    "optimal"
                } else {
                    "not proven optimal"
                };
                (SolveStatus::Solved, format!("{phrase}, {proof}"))
            }
            SearchOutcome::Unsolvable(_) => (SolveStatus::Unsolvable, "unsolvable".to_owned()),
            SearchOutcome::Unknown(StopReason::Script(diagnostic)) => {
                return Err(diagnostic.clone().into());
            }
            SearchOutcome::Unknown(reason) => (SolveStatus::Unknown, format!("unknown: {reason}")),
        };
        Ok(SolveReport {
            puzzle: source.name_of(index),
            status,
            metric: metric.name(),
            length,
            optimal: matches!(result.outcome, SearchOutcome::Solved { optimal: true, .. }),
            solution: notation::write_moves(&puzzle.board, result.steps()),
            positions: result.positions,
            // Whole microseconds keep the JSON short.
            seconds: started.elapsed().as_micros() as f64 / 1e6,
            summary,
        })
    }
}

/// Hands out each index of a pack once, to whichever thread asks next.
struct PackQueue {
    next_index: AtomicUsize,
    puzzle_count: usize,
}

impl PackQueue {
    fn take(&self) -> Option<usize> {
        let index = self.next_index.fetch_add(1, Ordering::Relaxed);
        (index < self.puzzle_count).then_some(index)
    }
}

/// Prints a pack's results by index, holding back any that arrive before their turn.
fn print_in_order(
    results: mpsc::Receiver<(usize, SolveResult)>,
    printer: &mut ResultPrinter,
) -> io::Result<()> {
    let mut waiting = BTreeMap::new();
    let mut next_index = 0;
    for (index, result) in results {
        waiting.insert(index, result);
        while let Some(result) = waiting.remove(&next_index) {
            printer.print(result)?;
            next_index += 1;
        }
    }
    Ok(())
}
