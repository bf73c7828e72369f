//! The panel after a win: how the win compares, and buttons for what to do next.

use std::time::Duration;

use super::layout::PlayLayout;
use super::panel::format_clock;
use crate::app::command::Command;
use crate::app::view_context::ViewContext;
use crate::board::Metric;
use crate::game::{Game, Origin};
use crate::geometry::{Color, Point, Rect};
use crate::render::text::Anchor;
use crate::render::{Drawing, Item, Outline};
use crate::session::WinHistory;
use crate::session::statistics::{self, Best};
use crate::solver::WrongPar;
use crate::store::Win;
use crate::ui::Column;
use crate::ui::widgets::Widget;

// These sizes are in points.
const WIDTH: f32 = 430.0;
const HEIGHT: f32 = 176.0;
const PADDING: f32 = 14.0;
const BUTTON_HEIGHT: f32 = 38.0;

/// How many of the latest wins each average covers.
const AVERAGE_SIZES: [usize; 2] = [5, 12];

/// Describes the panel's buttons. `view` is the context for the panel's own commands.
pub fn widgets(layout: &PlayLayout, game: &Game, view: &ViewContext) -> Vec<Widget> {
    let again = if game.puzzle().deals_vary() {
        Command::Shuffle
    } else {
        Command::Restart
    };
    let commands = [again, Command::Watch, Command::NextPuzzle, Command::Back];
    let specs: Vec<_> = commands
        .into_iter()
        .filter_map(|command| view.command(command))
        .collect();

    let style = layout.style;
    let inner = panel_rect(layout).inset(PADDING * style.zoom);
    let top = inner.bottom() - BUTTON_HEIGHT * style.zoom;
    let cells = Column::new(Rect { y: top, ..inner }, style).row(BUTTON_HEIGHT, specs.len());
    specs
        .into_iter()
        .zip(cells)
        .map(|(spec, rect)| spec.text_button(rect, style))
        .collect()
}

/// Draws the panel without its buttons.
pub fn draw(
    layout: &PlayLayout,
    game: &Game,
    wins: WinHistory,
    wrong_par: Option<WrongPar>,
    elapsed: Duration,
) -> Vec<Item> {
    let rect = panel_rect(layout);
    let style = layout.style;
    let shadow = Drawing::Shadow {
        outline: Outline::rect(
            Rect::new(0.0, 0.0, rect.width, rect.height),
            style.card_radius(),
        ),
        color: Color::BLACK.with_alpha(0.55),
        blur: (14.0 * style.zoom).into(),
    };
    let mut items = vec![
        shadow.at(rect.origin() + Point::new(0.0, 4.0 * style.zoom)),
        style.card(rect),
    ];

    let details = details(game, wins, elapsed);
    let line_pitch = 78.0 / (details.len() + 1) as f32 + 4.0;
    let room = 0.92 * rect.width;
    let centre_at = |points: f32| Point::new(rect.centre().x, rect.y + points * style.zoom);

    let headline = headline(game, wrong_par);
    let headline_style = style.accented(19.0).fitted(&headline, room);
    items.push(headline_style.write(headline, Anchor::Middle, centre_at(27.0)));
    for (index, line) in details.into_iter().enumerate() {
        let line_style = style.plain(14.0).fitted(&line, room);
        items.push(line_style.write(
            line,
            Anchor::Middle,
            centre_at(30.0 + (index + 1) as f32 * line_pitch),
        ));
    }
    items
}

/// Where the panel is: below the board, as far as there is room.
fn panel_rect(layout: &PlayLayout) -> Rect {
    let zoom = layout.style.zoom;
    let window = layout.viewport.rect();
    let width = (WIDTH * zoom).min(window.width);
    let height = HEIGHT * zoom;
    let below_tray = if layout.viewport.is_wide() {
        height
    } else {
        20.0 * zoom
    };
    let bottom = (layout.tray.bottom() + below_tray).min(window.height - 8.0 * zoom);
    let left = (layout.tray.centre().x - width / 2.0).max(0.0);
    Rect::new(left.round(), (bottom - height).round(), width, height)
}

fn headline(game: &Game, wrong_par: Option<WrongPar>) -> String {
    let metadata = &game.puzzle().metadata;
    let length = game.counts().get(metadata.metric);
    let comparison = match metadata.par {
        _ if game.hints() > 0 => ", with hints".into(),
        _ if matches!(wrong_par, Some(WrongPar::TooLow(_))) => String::new(),
        Some(par) if length < par => ", under par".into(),
        Some(par) if length == par => ", at par".into(),
        Some(par) => format!(", {} over par", length - par),
        None => String::new(),
    };
    let length = metadata.metric.phrase(length);
    format!("★  Solved in {length}{comparison}")
}

/// The lines below the headline: the time, the record, and for a shuffled puzzle the averages.
fn details(game: &Game, wins: WinHistory, elapsed: Duration) -> Vec<String> {
    let mut lines = Vec::from_iter(time_line(game, elapsed));
    if game.hints() > 0 || game.origin() == Origin::Shared {
        lines.push("It sets no record.".into());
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
    let time = format_time(milliseconds);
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
            format!("A new best! Before: {}", format_best(best, metric))
        }
        (_, Some(best)) => format!("Your best: {}", format_best(best, metric)),
    };
    Some(line)
}

fn averages_line(wins: &[Win]) -> Option<String> {
    let mut averages = Vec::new();
    for size in AVERAGE_SIZES {
        if let Some(average) = statistics::average_time(wins, size) {
            averages.push(format!("Average of {size}: {}", format_time(average)));
        }
    }
    (!averages.is_empty()).then(|| averages.join("  ·  "))
}

fn format_best(best: Best, metric: Metric) -> String {
    let length = metric.phrase(best.length);
    match best.milliseconds {
        Some(time) => format!("{length}, {}", format_time(time)),
        None => length,
    }
}

/// A time as `12.34 s`, or from one minute on as `2:07`.
fn format_time(milliseconds: u64) -> String {
    if milliseconds < 60_000 {
        format!("{:.2} s", milliseconds as f64 / 1000.0)
    } else {
        format_clock(Duration::from_millis(milliseconds))
    }
}
