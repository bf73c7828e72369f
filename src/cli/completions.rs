//! `slidebox completions`: prints a script that completes Slidebox's commands in a shell.

use std::io::Write;

use super::{Failure, output};

/// The arguments of `slidebox completions`.
#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

/// Prints the completion script for `command`, which describes the whole command line.
pub fn run(args: &Args, mut command: clap::Command) -> Result<(), Failure> {
    // The generator panics if a write fails, as it would on a closed pipe, so it is given a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "slidebox", &mut script);
    let mut out = output::stdout();
    out.write_all(&script)?;
    Ok(out.flush()?)
}
