//! The command line. Each subcommand has a module of the same name, with its `Args` and its `run`.
//!
//! A doc comment on a subcommand or on one of its arguments is also the text that `--help` shows.

mod analyze;
mod bundle;
mod check;
mod completions;
mod convert;
mod cut;
mod failure;
mod files;
mod generate;
mod key_bindings;
mod licences;
mod list;
mod missing_glyphs;
mod needed_files;
mod new;
mod output;
mod play;
mod progress_line;
mod puzzle_args;
mod render;
mod replay;
mod search;
mod shuffle;
mod solve;
mod template;

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use failure::Failure;

/// Sliding puzzles with rules in Lua, reloaded as they are saved.
///
/// `slidebox PUZZLE` is short for `slidebox play PUZZLE`, and `slidebox` alone goes on where you
/// left off.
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
    /// Make a pack of new levels with the rules of a puzzle
    Generate(generate::Args),
    /// Write a script to start from
    New(new::Args),
    /// Cut a picture into tiles, with a script that plays them
    Cut(cut::Args),
    /// Write a puzzle from another format as a script
    Convert(convert::Args),
    /// Write a puzzle with its modules and pictures as one file
    Bundle(bundle::Args),
    /// Print the commands of the game with their default keys, to change in settings.toml
    KeyBindings,
    /// Print a script that completes commands in a shell
    Completions(completions::Args),
    /// Print the licences of Slidebox and of what it is built from
    #[command(alias = "licenses")]
    Licences,
}

/// Runs the subcommand that the program's arguments name, and returns the exit status.
pub fn main() -> ExitCode {
    let args = with_default_subcommand(std::env::args_os().collect());
    match run(Cli::parse_from(args).command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Play(args) => play::run(args),
        Command::List(args) => list::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Shuffle(args) => shuffle::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::New(args) => new::run(&args),
        Command::Cut(args) => cut::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Bundle(args) => bundle::run(&args),
        Command::KeyBindings => key_bindings::run(),
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Licences => licences::run(),
    }
}

/// Inserts `play` after the program's name if no subcommand follows it.
fn with_default_subcommand(mut args: Vec<OsString>) -> Vec<OsString> {
    let has_subcommand = args.get(1).is_some_and(|arg| is_top_level_word(arg));
    if !has_subcommand {
        // The list is empty if the program was started without even its own name.
        let index = args.len().min(1);
        args.insert(index, "play".into());
    }
    args
}

/// Whether an argument is a subcommand, or asks for the program's help or version.
fn is_top_level_word(arg: &OsStr) -> bool {
    const BUILT_IN_WORDS: [&str; 5] = ["help", "-h", "--help", "-V", "--version"];
    BUILT_IN_WORDS.iter().any(|word| arg == *word) || Cli::command().find_subcommand(arg).is_some()
}
