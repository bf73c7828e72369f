//! The panel after a win: how the win compares, and buttons for what to do next.

use std::time::Duration;

use super::layout::PlayLayout;
use super::panel::format_clock;
use crate::app::command::Command;
use crate::app::view_context::ViewContext;
use crate::game::{Game, Origin};
use crate::geometry::{Color, Point, Rect};
use crate::render::text::Anchor;
use crate::render::{Drawing, Item, Outline};
use crate::session::statistics::{self, Score};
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

/// Draws the panel without its buttons. `wins` are all the wins of this puzzle, the oldest first.
pub fn draw(layout: &PlayLayout, game: &Game, wins: &[Win], elapsed: Duration) -> Vec<Item> {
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

    let score = Score {
        length: game.counts().get(game.puzzle().metadata.metric),
        milliseconds: elapsed.as_millis() as u64,
    };
    let details = details(game, score, wins);
    let line_pitch = 78.0 / (details.len() + 1) as f32 + 4.0;
    let room = 0.92 * rect.width;
    let centre_at = |points: f32| Point::new(rect.centre().x, rect.y + points * style.zoom);

    let headline = headline(game, score);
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

fn headline(game: &Game, score: Score) -> String {
    let metadata = &game.puzzle().metadata;
    let comparison = match metadata.par {
        _ if game.hints() > 0 => ", with hints".into(),
        Some(par) if score.length < par => ", under par".into(),
        Some(par) if score.length == par => ", at par".into(),
        Some(par) => format!(", {} over par", score.length - par),
        None => String::new(),
    };
    format!(
        "★  Solved in {}{comparison}",
        metadata.metric.phrase(score.length)
    )
}

/// The lines below the headline: the time, the record, and for a shuffled puzzle the averages.
fn details(game: &Game, score: Score, wins: &[Win]) -> Vec<String> {
    let metric = game.puzzle().metadata.metric;
    let time = format_time(score.milliseconds);
    if game.hints() > 0 || game.origin() == Origin::Shared {
        return vec![time, "It sets no record.".into()];
    }
    let record = match statistics::best_before(wins, score, metric) {
        None => "Your first win.".into(),
        Some(best) => {
            let is_new_best = score.length < best.length || score.milliseconds < best.milliseconds;
            let label = if is_new_best {
                "A new best! Before"
            } else {
                "Your best"
            };
            format!(
                "{label}: {}, {}",
                metric.phrase(best.length),
                format_time(best.milliseconds)
            )
        }
    };
    if !game.puzzle().deals_vary() {
        return vec![time, record];
    }

    let pace = f64::from(score.length) * 1000.0 / score.milliseconds.max(1) as f64;
    let mut lines = vec![
        format!("{time}  ·  {pace:.2} {} a second", metric.name()),
        record,
    ];
    let mut averages = Vec::new();
    for size in AVERAGE_SIZES {
        if let Some(average) = statistics::average_time(wins, size) {
            averages.push(format!("Average of {size}: {}", format_time(average)));
        }
    }
    if !averages.is_empty() {
        lines.push(averages.join("  ·  "));
    }
    lines
}

/// A time as `12.34 s`, or from one minute on as `2:07`.
fn format_time(milliseconds: u64) -> String {
    if milliseconds < 60_000 {
        format!("{:.2} s", milliseconds as f64 / 1000.0)
    } else {
        format_clock(Duration::from_millis(milliseconds))
    }
}
