//! `slidebox completions`

use std::io::Write;

use super::{Failure, output};

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<(), Failure> {
    // The generator would panic on a closed pipe.
    let (mut script, mut out) = (Vec::new(), output::stdout());
    clap_complete::generate(args.shell, &mut command, "slidebox", &mut script);
    out.write_all(&script)?;
    Ok(out.flush()?)
}
