//! `slidebox analyze`

use std::io::Write;

use serde::Serialize;

use super::output::{self, Format};
use super::puzzle_args::PuzzleArgs;
use super::{Failure, search};
use crate::board::Metric;
use crate::solver::{SearchOutcome, SearchRequest, StopReason, format_count};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: search::Args,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    title: &'a str,
    positions: usize,
    moves: Option<u32>,
    slides: Option<u32>,
    steps: Option<u32>,
    hardest: Option<Hardest<'a>>,
}

#[derive(Serialize)]
struct Hardest<'a> {
    metric: &'static str,
    length: u32,
    board: Vec<Vec<&'a str>>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let game = args.puzzle.game()?;
    let puzzle = game.puzzle();
    let (start, limits, metric) = (
        game.position(),
        args.search.limits(),
        args.search.metric.unwrap_or(puzzle.metadata.metric),
    );
    let problem = |metric| SearchRequest {
        metric,
        ..SearchRequest::new(puzzle, start)
    };
    let (survey, lengths) = search::watched(|progress| {
        let failure = |stop| match stop {
            StopReason::Script(diagnostic) => diagnostic.into(),
            stop => Failure::Unknown(format!(
                "{stop}, after {} positions",
                format_count(progress.positions())
            )),
        };
        let length = |metric| match problem(metric).solve(limits, progress) {
            answer
                if matches!(
                    answer.outcome,
                    SearchOutcome::Unsolvable(_) | SearchOutcome::Solved { optimal: true, .. }
                ) =>
            {
                Ok(answer.length(metric))
            }
            answer => Err(failure(
                if let SearchOutcome::Unknown(stop) = answer.outcome {
                    stop
                } else {
                    StopReason::Time
                },
            )),
        };
        let survey = problem(metric)
            .enumerate(limits, progress)
            .map_err(failure)?;
        Ok::<_, Failure>((
            survey,
            Metric::ALL
                .into_iter()
                .map(length)
                .collect::<Result<Vec<_>, _>>()?,
        ))
    })?;
    let hardest = survey.hardest.map(|(position, length)| Hardest {
        metric: metric.name(),
        length,
        board: position.rows(&puzzle.board),
    });
    let (title, positions, mut out) = (&puzzle.metadata.title, survey.positions, output::stdout());
    if args.format.json {
        output::json_line(
            &mut out,
            &Report {
                title,
                positions,
                moves: lengths[0],
                slides: lengths[1],
                steps: lengths[2],
                hardest,
            },
        )?;
    } else {
        let phrases: Vec<_> = Metric::ALL
            .iter()
            .zip(&lengths)
            .filter_map(|(metric, length)| Some(metric.phrase((*length)?)))
            .collect();
        writeln!(
            out,
            "{title}\npositions: {positions}\noptimal: {}",
            if phrases.is_empty() {
                "unsolvable".into()
            } else {
                phrases.join(", ")
            }
        )?;
        if let Some(Hardest { length, board, .. }) = hardest {
            writeln!(out, "hardest start: {}", metric.phrase(length))?;
            output::board(&mut out, &board)?;
        }
    }
    out.flush()?;
    lengths[0]
        .map(drop)
        .ok_or(Failure::No("it cannot be solved".into()))
}
