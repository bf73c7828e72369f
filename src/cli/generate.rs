//! `slidebox generate`: writes a pack of new levels that have the rules of a puzzle.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;

use super::Failure;
use super::files::{self, IfExists};
use super::needed_files::NeededFiles;
use super::output::{self, OutputFormat, pluralize};
use super::search::{self, BYTES_PER_MIB};
use crate::board::Metric;
use crate::generate::{
    Interruption, Level, Model, ModelError, Obstacles, PackFile, PackWriter, Run, RunLimits,
    RunStatus, Wanted,
};
use crate::library::{Library, Request};
use crate::puzzle::Diagnostic;
use crate::solver::format_count;

/// The most levels that one run makes. Each is compared with all the others.
const MAX_COUNT: i64 = 500;

/// How many levels of about the same length are made for each one. The most difficult is used.
const CANDIDATES_PER_LEVEL: usize = 3;

/// The arguments of `slidebox generate`.
#[derive(clap::Args)]
pub struct Args {
    /// The model, whose rules, board and sorts of pieces the levels get
    puzzle: String,
    /// The script to write
    #[arg(short, long, value_name = "FILE.lua")]
    output: PathBuf,
    /// How many levels to make
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10,
        conflicts_with = "hardest"
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,
    /// The length of their shortest solutions; either end may be left out
    #[arg(long, value_name = "A..B", default_value = "..", value_parser = parse_lengths)]
    #[arg(hide_default_value = true)]
    length: Lengths,
    /// Spend all the time on one level, as long as can be found
    #[arg(long)]
    hardest: bool,
    /// What to count; by default, what the puzzle shows
    #[arg(long, value_parser = search::parse_metric, value_name = "moves|slides|steps")]
    metric: Option<Metric>,
    /// The same seed gives the same levels
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Seconds for the whole run
    #[arg(long, value_name = "S", default_value = "60", value_parser = search::parse_seconds)]
    time_limit: Duration,
    /// Memory for the whole run
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Replace the script if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    format: OutputFormat,
}

/// The value of `--length`. An end that is `None` is left to the generator.
#[derive(Clone, Copy)]
struct Lengths {
    min: Option<u32>,
    max: Option<u32>,
}

/// One level of the pack. The field names are the keys of the JSON output.
#[derive(Serialize)]
struct LevelReport<'a> {
    number: usize,
    metric: &'static str,
    length: u32,
    optimal: bool,
    difficulty: u32,
    positions: usize,
    dead_ends: usize,
    board: &'a [Vec<String>],
}

fn parse_lengths(text: &str) -> Result<Lengths, &'static str> {
    let parse_end = |end: &str| match end.trim() {
        "" => Ok(None),
        number => match number.parse() {
            Ok(length @ 1..) => Ok(Some(length)),
            _ => Err("it is a range of lengths from 1 up, such as 8..25, 8.. or ..25"),
        },
    };
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    let lengths = Lengths {
        min: parse_end(min)?,
        max: parse_end(max)?,
    };
    if let (Some(min), Some(max)) = (lengths.min, lengths.max)
        && min > max
    {
        return Err("the shorter length comes first, as in 8..25");
    }
    Ok(lengths)
}

/// Writes the pack, and lists its levels. After that, it fails if they are too few.
pub fn run(args: &Args) -> Result<(), Failure> {
    check_output(args)?;
    let library = Library::standard();
    let unusable = |error| args.failure_for(error);
    let mut model = Model::open(&library, &Request::new(&args.puzzle)).map_err(unusable)?;
    model.metric = args.metric.unwrap_or(model.metric);
    let needed_files = NeededFiles::of(&args.puzzle)?;
    let folder = args.output.parent().unwrap_or(Path::new(""));
    needed_files.check_no_other_modules_in(folder)?;
    let file = PackFile::new(&library, &args.output, &needed_files.modules);
    let writer = PackWriter::new(&model, file).map_err(unusable)?;

    let status = RunStatus::default();
    let describe = |_: &_| args.describe_progress(&status, model.metric);
    let (levels, shortfall) = search::with_progress_text(describe, |progress| {
        let run = Run::new(&model, args.limits(), progress, &status);
        let levels = args.generate(&run);
        if let Some(Interruption::Failed(error)) = run.interruption() {
            return Err(unusable(error.clone()));
        }
        let shortfall = args.shortfall(&run, &levels, &status, model.metric);
        Ok((levels, shortfall))
    })?;

    if !levels.is_empty() {
        let text = writer.write(&levels).map_err(unusable)?;
        files::write(
            &args.output,
            text.as_bytes(),
            IfExists::from_force_flag(args.force),
        )?;
        needed_files.copy_to(folder)?;
        let count = pluralize(levels.len(), "level");
        output::message(format!("Wrote {count} to {}.", args.output.display()));
        print_levels(&levels, model.metric, args.format.json)?;
    }
    shortfall.map_or(Ok(()), Err)
}

/// Fails now, and not after the search, if the pack could not be written.
fn check_output(args: &Args) -> Result<(), Failure> {
    let path = &args.output;
    if !Library::is_script(path) {
        let message = format!(
            "cannot write {}: a script's name ends in .lua",
            path.display()
        );
        return Err(Failure::Unusable(message));
    }
    if path.exists() && !args.force {
        return Err(Failure::unwritable(path, &ErrorKind::AlreadyExists.into()));
    }
    let unwritable = |error| Failure::unwritable(path, &error);
    let full_path = std::path::absolute(path).map_err(unwritable)?;
    if let Some(folder) = full_path.ancestors().skip(1).find(|folder| folder.exists()) {
        tempfile::tempfile_in(folder).map_err(unwritable)?;
    }
    Ok(())
}

impl Args {
    fn wanted_count(&self) -> usize {
        if self.hardest { 1 } else { self.count as usize }
    }

    fn limits(&self) -> RunLimits {
        RunLimits {
            time: self.time_limit,
            memory: (self.memory as usize).saturating_mul(BYTES_PER_MIB),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
        }
    }

    fn generate(&self, run: &Run) -> Vec<Level> {
        let Lengths { min, max } = self.length;
        if self.hardest {
            let level = run.hardest_level(self.seed, max.unwrap_or(u32::MAX));
            return Vec::from_iter(level.filter(|level| level.length() >= min.unwrap_or(0)));
        }
        run.graded_levels(Wanted {
            count: self.wanted_count(),
            min_length: min,
            max_length: max,
            fallback_length: None,
            choices: CANDIDATES_PER_LEVEL,
            seed: self.seed,
        })
    }

    fn describe_progress(&self, status: &RunStatus, metric: Metric) -> String {
        let layouts = format_count(status.layouts.load(Relaxed));
        let longest = metric.phrase(status.longest.load(Relaxed));
        if self.hardest {
            return format!("generating: {longest} so far, from {layouts} layouts");
        }
        let made = status.levels.load(Relaxed);
        format!(
            "generating: {made} of {} levels, from {layouts} layouts",
            self.count
        )
    }

    /// Why there are fewer levels than were asked for, or `None` if there are enough.
    fn shortfall(
        &self,
        run: &Run,
        levels: &[Level],
        status: &RunStatus,
        metric: Metric,
    ) -> Option<Failure> {
        let reason = match run.interruption() {
            _ if levels.len() == self.wanted_count() => return None,
            Some(Interruption::Time) => "out of time",
            Some(_) => "interrupted",
            None => "no more can be found",
        };
        let longest = status.longest.load(Relaxed);
        let advice = if longest == 0 {
            match explain_no_level(&run.obstacles) {
                Ok(advice) => advice,
                Err(hook_error) => return Some(hook_error.into()),
            }
        } else if self.length.min.is_some_and(|min| longest < min) {
            format!(
                "the longest was {}, which is outside --length",
                metric.phrase(longest)
            )
        } else if run.interruption().is_some() {
            "shorter levels are made sooner; see --length".to_owned()
        } else {
            "a larger model has more".to_owned()
        };
        let made = levels.len();
        let wanted = pluralize(self.wanted_count(), "level");
        Some(Failure::Unknown(format!(
            "{reason}, with {made} of {wanted}: {advice}"
        )))
    }

    fn failure_for(&self, error: ModelError) -> Failure {
        match error {
            ModelError::Script(diagnostics) => diagnostics.into(),
            other => Failure::Unusable(format!("{}: {other}", self.puzzle)),
        }
    }
}

/// The likeliest reason why no layout at all became a level, which may be an error in a hook.
fn explain_no_level(obstacles: &Obstacles) -> Result<String, Diagnostic> {
    if let Some(field) = obstacles.idle_layer.get() {
        Ok(format!("nothing on the layer {field} made any difference"))
    } else if let Some(error) = obstacles.hook_error.get() {
        Err(error.clone())
    } else if obstacles.any_refused.load(Relaxed) && !obstacles.any_accepted.load(Relaxed) {
        Ok("accept refused every layout".to_owned())
    } else {
        Ok("no layout was solved; a smaller model is searched sooner".to_owned())
    }
}

fn print_levels(levels: &[Level], metric: Metric, as_json: bool) -> io::Result<()> {
    let mut out = output::stdout();
    for (index, level) in levels.iter().enumerate() {
        let report = LevelReport {
            number: index + 1,
            metric: metric.name(),
            length: level.length(),
            optimal: true,
            difficulty: level.difficulty.rating(),
            positions: level.difficulty.positions,
            dead_ends: level.difficulty.dead_ends,
            board: &level.board,
        };
        if as_json {
            output::write_json_line(&mut out, &report)?;
        } else {
            write_text(&mut out, &report, metric)?;
        }
    }
    out.flush()
}

fn write_text(out: &mut impl Write, report: &LevelReport, metric: Metric) -> io::Result<()> {
    writeln!(
        out,
        "{}: {}, difficulty {}, {}, {}",
        report.number,
        metric.phrase(report.length),
        report.difficulty,
        pluralize(report.positions, "position"),
        pluralize(report.dead_ends, "dead end"),
    )
}
