//! Puts a win into words, and compares it with par and with the player's earlier wins.

use std::time::Duration;

use crate::board::Metric;
use crate::game::{Game, Origin};
use crate::session::statistics::{self, AVERAGE_SIZES, Best};
use crate::session::{Medals, WinHistory};
use crate::solver::WrongPar;
use crate::store::Win;
use crate::ui::wording;

/// What the win panel says.
pub struct WinSummary {
    /// The medals that the win earns.
    pub medals: Medals,
    /// The length of the win, and how it compares with par.
    pub headline: String,
    /// The lines below the headline.
    pub details: Vec<String>,
}

impl WinSummary {
    /// Sums up `game`, which is won.
    pub fn new(
        game: &Game,
        wins: WinHistory,
        wrong_par: Option<WrongPar>,
        elapsed: Duration,
    ) -> Self {
        let metadata = &game.puzzle().metadata;
        let length = game.counts().get(metadata.metric);
        let is_par_too_low = matches!(wrong_par, Some(WrongPar::TooLow(_)));
        let par = metadata.par.filter(|_| !is_par_too_low);
        let medals = Medals::new((!game.is_helped()).then_some(length), metadata.par);
        let mut details = details(game, wins, elapsed);
        if let Some(needed) = par.and_then(|par| medals.length_for_next(par)) {
            let needed = metadata.metric.phrase(needed);
            details.push(format!("The next medal is for {needed}."));
        }
        Self {
            medals,
            headline: headline(game, par),
            details,
        }
    }
}

fn headline(game: &Game, par: Option<u32>) -> String {
    let metadata = &game.puzzle().metadata;
    let length = game.counts().get(metadata.metric);
    let comparison = match par {
        _ if game.hints() > 0 => ", with hints".into(),
        Some(par) if length < par => ", under par".into(),
        Some(par) if length == par => ", at par".into(),
        Some(par) => format!(", {} over par", length - par),
        None => String::new(),
    };
    let length = metadata.metric.phrase(length);
    format!("Solved in {length}{comparison}")
}

/// The lines below the headline: the time, the record, and for a shuffled puzzle the averages.
fn details(game: &Game, wins: WinHistory, elapsed: Duration) -> Vec<String> {
    let mut lines = Vec::from_iter(time_line(game, elapsed));
    if game.is_helped() {
        lines.push("It sets no record, and earns no medal.".into());
        if game.origin() == Origin::Shared {
            lines.push("That is because it was shared.".into());
        }
        return lines;
    }
    lines.extend(record_line(wins, game.puzzle().metadata.metric));
    if !game.puzzle().deals_vary() {
        return lines;
    }
    let is_practice = match wins.new_win() {
        Some(win) => win.again,
        None => game.origin() == Origin::Practice,
    };
    if is_practice {
        lines.push("This was practice, so its time does not count.".into());
    } else {
        lines.extend(averages_line(wins.all));
    }
    lines
}

/// The time and, for a shuffled puzzle, the pace. A game that was pasted, or won in one gesture,
/// has no time.
fn time_line(game: &Game, elapsed: Duration) -> Option<String> {
    let milliseconds = elapsed.as_millis() as u64;
    if milliseconds == 0 {
        return None;
    }
    let time = wording::win_time(milliseconds);
    if !game.puzzle().deals_vary() {
        return Some(time);
    }
    let metric = game.puzzle().metadata.metric;
    let pace = f64::from(game.counts().get(metric)) / elapsed.as_secs_f64();
    Some(format!("{time}  ·  {pace:.2} {} a second", metric.name()))
}

/// How a new win compares with the earlier ones. For an old win it is just the player's best.
fn record_line(wins: WinHistory, metric: Metric) -> Option<String> {
    let earlier = wins.earlier();
    let line = match (wins.new_win(), Best::of(earlier, metric)) {
        (None, None) => return None,
        (Some(_), None) if earlier.is_empty() => "Your first win.".into(),
        (Some(_), None) => "Your first win without help.".into(),
        (Some(win), Some(best)) if best.is_beaten_by(win, metric) => {
            format!("A new best! Before: {}", wording::best_result(best, metric))
        }
        (_, Some(best)) => format!("Your best: {}", wording::best_result(best, metric)),
    };
    Some(line)
}

fn averages_line(wins: &[Win]) -> Option<String> {
    let mut averages = Vec::new();
    for size in AVERAGE_SIZES {
        if let Some(average) = statistics::average_time(wins, size) {
            averages.push(format!("Average of {size}: {}", wording::win_time(average)));
        }
    }
    (!averages.is_empty()).then(|| averages.join("  ·  "))
}
