//! Writes position counts for people to read.

/// Writes a count with a thousands separator, as in `25,955`, or rounded down, as in `2.4 million`.
pub fn format_count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        1000..1_000_000 => format!("{},{:03}", number / 1000, number % 1000),
        _ => {
            let tenths_of_a_million = number / 100_000;
            format!("{} million", tenths_of_a_million as f64 / 10.0)
        }
    }
}

/// Writes a count of positions with its noun, as in `1 position` or `25,955 positions`.
pub fn format_positions(count: u64) -> String {
    match count {
        1 => "1 position".to_owned(),
        _ => format!("{} positions", format_count(count)),
    }
}
