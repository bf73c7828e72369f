//! The results of `slidebox solve`, and how they are printed.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::output::{self, OutputFormat};
use crate::cli::{Failure, progress_line};
use crate::puzzle::printable;
use crate::script::Diagnostics;
use crate::solver::{Progress, format_positions};

/// What was found out about one puzzle. The field names are the keys of the JSON output.
#[derive(Serialize)]
pub struct SolveReport {
    /// The name that opens the puzzle.
    pub puzzle: String,
    /// How the search ended.
    pub status: SolveStatus,
    /// What `length` counts.
    pub metric: &'static str,
    /// The length of the solution, if there is one.
    pub length: Option<u32>,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
    /// The moves of the solution.
    pub solution: Vec<String>,
    /// How many positions the search visited.
    pub positions: u64,
    /// The time for loading and solving.
    pub seconds: f64,
    /// The result in words, such as `81 moves, optimal`.
    #[serde(skip)]
    pub summary: String,
}

/// How the search of one puzzle ended.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SolveStatus {
    /// A solution was found.
    Solved,
    /// It is proven that there is no solution.
    Unsolvable,
    /// The search was stopped first.
    Unknown,
}

/// The report on a puzzle, or the errors of its script.
pub type SolveResult = Result<SolveReport, Diagnostics>;

/// Prints results, and counts the puzzles that were not solved.
pub struct ResultPrinter<'a> {
    format: &'a OutputFormat,
    unsolvable: usize,
    unknown: usize,
    broken: usize,
}

impl<'a> ResultPrinter<'a> {
    /// A printer that has printed nothing yet.
    pub fn new(format: &'a OutputFormat) -> Self {
        Self {
            format,
            unsolvable: 0,
            unknown: 0,
            broken: 0,
        }
    }

    /// Prints the report on a puzzle, or the errors of its script.
    pub fn print(&mut self, result: SolveResult) -> io::Result<()> {
        let report = match result {
            Ok(report) => report,
            Err(diagnostics) => {
                Failure::from(diagnostics).print();
                self.broken += 1;
                return Ok(());
            }
        };
        match report.status {
            SolveStatus::Solved => {}
            SolveStatus::Unsolvable => self.unsolvable += 1,
            SolveStatus::Unknown => self.unknown += 1,
        }
        progress_line::suspend(|| {
            let mut out = output::stdout();
            if self.format.json {
                output::write_json_line(&mut out, &report)?;
            } else {
                write_text(&mut out, &report)?;
            }
            out.flush()
        })
    }

    /// How the whole run ends, which the worst of its results decides.
    pub fn overall_result(&self, progress: &Progress) -> Result<(), Failure> {
        if self.broken > 0 {
            Err(Failure::AlreadyReported)
        } else if self.unknown > 0 {
            let puzzles = output::pluralize(self.unknown, "puzzle");
            Err(Failure::Unknown(format!("no answer for {puzzles}")))
        } else if progress.is_cancelled() {
            Err(Failure::Unknown("interrupted".into()))
        } else if self.unsolvable > 0 {
            let puzzles = output::pluralize(self.unsolvable, "puzzle");
            Err(Failure::No(format!("{puzzles} cannot be solved")))
        } else {
            Ok(())
        }
    }
}

fn write_text(out: &mut impl Write, report: &SolveReport) -> io::Result<()> {
    writeln!(
        out,
        "{}: {} ({}, {:.3} s)",
        printable(&report.puzzle),
        report.summary,
        format_positions(report.positions),
        report.seconds
    )?;
    if !report.solution.is_empty() {
        writeln!(out, "{}", report.solution.join(" "))?;
    }
    Ok(())
}
