//! `slidebox analyze`: counts a puzzle's positions, and finds the hardest start among them.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::Failure;
use super::output::{self, OutputFormat};
use super::puzzle_args::PuzzleArgs;
use super::search::{self, SearchOptions};
use crate::board::Metric;
use crate::game::Game;
use crate::solver::{Limits, Progress, SearchOutcome, SearchRequest, StopReason, format_positions};

/// The arguments of `slidebox analyze`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    format: OutputFormat,
}

/// What was found out about the puzzle. The field names are the keys of the JSON output.
#[derive(Serialize)]
struct Analysis<'a> {
    title: &'a str,
    positions: usize,
    // The optimal length in each metric, or `None` if the puzzle is unsolvable.
    moves: Option<u32>,
    slides: Option<u32>,
    steps: Option<u32>,
    hardest: Option<HardestStart<'a>>,
}

/// The reachable position that is furthest from a win.
#[derive(Serialize)]
struct HardestStart<'a> {
    #[serde(serialize_with = "serialize_metric")]
    metric: Metric,
    length: u32,
    board: Vec<Vec<&'a str>>,
}

fn serialize_metric<S: Serializer>(metric: &Metric, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(metric.name())
}

/// Prints the analysis of a puzzle. After that, it fails if the puzzle is unsolvable.
pub fn run(args: &Args) -> Result<(), Failure> {
    let game = args.puzzle.start_game()?;
    let analysis = search::with_progress(|progress| {
        analyze(&game, &args.search, progress).map_err(|reason| failure_for(reason, progress))
    })?;

    let mut out = output::stdout();
    if args.format.json {
        output::write_json_line(&mut out, &analysis)?;
    } else {
        write_text(&mut out, &analysis)?;
    }
    out.flush()?;
    if analysis.moves.is_none() {
        return Err(Failure::No("it cannot be solved".into()));
    }
    Ok(())
}

fn analyze<'a>(
    game: &'a Game,
    options: &SearchOptions,
    progress: &Progress,
) -> Result<Analysis<'a>, StopReason> {
    let puzzle = game.puzzle();
    let limits = options.limits();
    let metric = options.metric_for(puzzle);
    let request_in = |metric| SearchRequest {
        metric,
        ..SearchRequest::new(puzzle, game.position())
    };
    let enumeration = request_in(metric).enumerate(limits, progress)?;
    Ok(Analysis {
        title: &puzzle.metadata.title,
        positions: enumeration.positions,
        moves: optimal_length(&request_in(Metric::Moves), limits, progress)?,
        slides: optimal_length(&request_in(Metric::Slides), limits, progress)?,
        steps: optimal_length(&request_in(Metric::Steps), limits, progress)?,
        hardest: enumeration.hardest.map(|hardest| HardestStart {
            metric,
            length: hardest.solution_length,
            board: hardest.position.rows(&puzzle.board),
        }),
    })
}

/// The proven length of a shortest solution, or `None` if it is proven that there is none.
fn optimal_length(
    request: &SearchRequest,
    limits: Limits,
    progress: &Progress,
) -> Result<Option<u32>, StopReason> {
    let result = request.solve(limits, progress);
    match result.outcome {
        SearchOutcome::Solved { optimal: true, .. } => Ok(result.length(request.metric)),
        // The solver settles for an unproven solution when it runs out of time for a proof.
        SearchOutcome::Solved { optimal: false, .. } => Err(StopReason::Time),
        SearchOutcome::Unsolvable(_) => Ok(None),
        SearchOutcome::Unknown(reason) => Err(reason),
    }
}

fn failure_for(reason: StopReason, progress: &Progress) -> Failure {
    if let StopReason::Script(diagnostic) = reason {
        return diagnostic.into();
    }
    let positions = format_positions(progress.positions());
    Failure::Unknown(format!("{reason}, after {positions}"))
}

fn write_text(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    writeln!(out, "{}", analysis.title)?;
    writeln!(out, "positions: {}", analysis.positions)?;
    writeln!(out, "optimal: {}", describe_lengths(analysis))?;
    if let Some(hardest) = &analysis.hardest {
        let length = hardest.metric.phrase(hardest.length);
        writeln!(out, "hardest start: {length}")?;
        output::write_board(out, &hardest.board)?;
    }
    Ok(())
}

/// The optimal lengths in words, such as `81 moves, 90 slides, 116 steps`.
fn describe_lengths(analysis: &Analysis) -> String {
    let lengths = [
        (Metric::Moves, analysis.moves),
        (Metric::Slides, analysis.slides),
        (Metric::Steps, analysis.steps),
    ];
    let mut phrases = Vec::new();
    for (metric, length) in lengths {
        if let Some(length) = length {
            phrases.push(metric.phrase(length));
        }
    }
    if phrases.is_empty() {
        "unsolvable".to_owned()
    } else {
        phrases.join(", ")
    }
}
