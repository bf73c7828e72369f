//! Writes times and results as the player reads them.

use std::time::Duration;

use crate::board::Metric;
use crate::session::statistics::Best;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// A time as a clock shows it: `2:07`, or `1:02:07`.
pub fn clock(elapsed: Duration) -> String {
    let hours = elapsed.as_secs() / HOUR;
    let minutes = elapsed.as_secs() % HOUR / MINUTE;
    let seconds = elapsed.as_secs() % MINUTE;
    if hours == 0 {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{hours}:{minutes:02}:{seconds:02}")
    }
}

/// A time as a clock with tenths of a second shows it: `2:07.4`.
pub fn clock_with_tenths(elapsed: Duration) -> String {
    format!("{}.{}", clock(elapsed), elapsed.subsec_millis() / 100)
}

/// The time of a win as `12.34 s`, or from one minute on as `2:07`.
pub fn win_time(milliseconds: u64) -> String {
    let hundredths = milliseconds.saturating_add(5) / 10;
    let seconds = hundredths / 100;
    if seconds < MINUTE {
        format!("{seconds}.{:02} s", hundredths % 100)
    } else {
        clock(Duration::from_secs(seconds))
    }
}

/// A player's best results, such as `81 moves, 2:07`.
pub fn best_result(best: Best, metric: Metric) -> String {
    let length = metric.phrase(best.length);
    match best.milliseconds {
        Some(time) => format!("{length}, {}", win_time(time)),
        None => length,
    }
}

/// How long ago something happened, such as `3 days ago`.
pub fn ago(age: Duration) -> String {
    let seconds = age.as_secs();
    let phrase = |count: u64, unit: &str| match count {
        1 => format!("1 {unit} ago"),
        _ => format!("{count} {unit}s ago"),
    };
    match seconds {
        0..MINUTE => "just now".to_owned(),
        MINUTE..HOUR => phrase(seconds / MINUTE, "minute"),
        HOUR..DAY => phrase(seconds / HOUR, "hour"),
        DAY.. => phrase(seconds / DAY, "day"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_s_time_that_rounds_up_to_a_minute_is_written_as_one() {
        assert_eq!(win_time(59_994), "59.99 s");
        assert_eq!(win_time(59_996), "1:00");
        assert_eq!(win_time(3_050), "3.05 s");
    }
}
