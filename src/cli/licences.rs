//! `slidebox licences`

use std::io::Write;

use super::{Failure, output};

pub fn run() -> Result<(), Failure> {
    let (own, others) = (
        include_str!("../../LICENSE"),
        include_str!(concat!(env!("OUT_DIR"), "/licences.txt")),
    );
    let mut out = output::stdout();
    write!(out, "==== slidebox\n\n{own}{others}")?;
    Ok(out.flush()?)
}
