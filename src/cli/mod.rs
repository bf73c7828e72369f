//! The command line: one file for each subcommand.

mod analyze;
mod check;
mod completions;
mod convert;
mod cut;
mod failure;
mod licences;
mod list;
mod new;
mod output;
mod play;
mod puzzle_args;
mod render;
mod replay;
mod search;
mod shuffle;
mod solve;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;

/// Sliding puzzles with rules in Lua, reloaded as they are saved.
///
/// `slidebox PUZZLE` is short for `slidebox play PUZZLE`, and `slidebox` alone goes on where you left off.
#[derive(Parser)]
#[command(name = "slidebox", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Open a puzzle in a window
    Play(play::Args),
    /// List the puzzles that can be opened by id
    List(list::Args),
    /// Apply moves and print the board
    Replay(replay::Args),
    /// Deal boards for a run of seeds
    Shuffle(shuffle::Args),
    /// Draw the board as a PNG file, or the moves as a GIF
    Render(render::Args),
    /// Report what is wrong with scripts, without a window
    Check(check::Args),
    /// Find a shortest solution, or prove that there is none
    Solve(solve::Args),
    /// Count the positions, and find the hardest start among them
    Analyze(analyze::Args),
    /// Write a script to start from
    New(new::Args),
    /// Cut a picture into tiles, with a script that plays them
    Cut(cut::Args),
    /// Write a puzzle from another format as a script
    Convert(convert::Args),
    /// Print a script that completes commands in a shell
    Completions(completions::Args),
    /// Print the licences of Slidebox and of what it is built from
    #[command(alias = "licenses")]
    Licences,
}

pub fn main() -> ExitCode {
    let done = match Cli::parse_from(with_command(std::env::args_os().collect())).command {
        Command::Play(args) => play::run(args),
        Command::List(args) => list::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Shuffle(args) => shuffle::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Licences => licences::run(),
        Command::New(args) => new::run(&args),
        Command::Cut(args) => cut::run(&args),
        Command::Convert(args) => convert::run(&args),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Supplies `play` where no subcommand is named.
fn with_command(mut args: Vec<OsString>) -> Vec<OsString> {
    let is_own = |arg: &OsString| {
        ["help", "-h", "--help", "-V", "--version"]
            .iter()
            .any(|flag| arg == flag)
            || Cli::command().find_subcommand(arg).is_some()
    };
    if !args.get(1).is_some_and(is_own) {
        args.insert(args.len().min(1), "play".into());
    }
    args
}
