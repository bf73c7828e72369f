//! Percentiles and memory, for the figures that divan does not give.

use std::time::Duration;

/// Prints the median and the 95th percentile of `times`.
pub fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let median = times[times.len() / 2];
    let percentile_95 = times[times.len() * 95 / 100];
    println!("{what}: median {median:.2?}, 95th percentile {percentile_95:.2?}");
}

/// The resident memory in MiB of a process, given by its id or as `self`. `None` except on Linux.
pub fn resident_memory(process: &str) -> Option<f32> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let (_, rest) = status.split_once("VmRSS:")?;
    let kibibytes: f32 = rest.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes / 1024.0)
}
