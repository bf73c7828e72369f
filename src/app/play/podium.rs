//! The panel after a win: how it compares, and what to do next.

use std::time::Duration;

use super::Command;
use super::layout::Layout;
use super::panel::clock_face;
use crate::app::widgets::{self, ButtonState, Column, Legend};
use crate::game::{Game, Origin};
use crate::geometry::Color;
use crate::geometry::{Point, Rect};
use crate::render::icon::Icon;
use crate::render::text::Anchor;
use crate::render::{Drawing, Item, Outline};
use crate::session::{Autosave, win_length};
use crate::store::Win;

/// `12.34 s`, or `2:07`.
fn time(ms: u64) -> String {
    if ms < 60_000 {
        format!("{:.2} s", ms as f64 / 1000.0)
    } else {
        clock_face(Duration::from_millis(ms))
    }
}

/// Of the last `size`, without their best and their worst.
fn average(wins: &[Win], size: usize) -> Option<u64> {
    let counted = wins.iter().rev().filter(|win| !win.helped && !win.again);
    let mut times: Vec<u64> = counted.take(size).map(|win| win.ms).collect();
    times.sort_unstable();
    (times.len() == size).then(|| {
        times[1..size - 1]
            .iter()
            .fold(0, |sum: u64, &ms| sum.saturating_add(ms))
            / (size as u64 - 2)
    })
}

/// The headline, and then the comparisons.
fn lines(game: &Game, autosave: &Autosave, ms: u64) -> Vec<String> {
    let (metadata, wins) = (&game.puzzle().metadata, &autosave.wins);
    let (own, helped) = (
        game.counts().get(metadata.metric),
        game.hints() > 0 || game.origin() == Origin::Shared,
    );
    let feat = match metadata.par {
        _ if game.hints() > 0 => ", with hints".into(),
        Some(par) if own < par => ", under par".into(),
        Some(par) if own == par => ", at par".into(),
        Some(par) => format!(", {} over par", own - par),
        None => String::new(),
    };
    let mut lines = vec![
        format!("★  Solved in {}{feat}", metadata.metric.phrase(own)),
        time(ms),
    ];
    let is_this = |win: &Win| (win_length(win, metadata.metric), win.ms) == (own, ms);
    let before = || {
        wins[..wins.iter().rposition(is_this).unwrap_or(wins.len())]
            .iter()
            .filter(|win| !win.helped)
    };
    let best = before()
        .map(|win| win_length(win, metadata.metric))
        .min()
        .zip(before().map(|win| win.ms).min());
    lines.push(match best {
        _ if helped => "It sets no record.".into(),
        None => "Your first win.".into(),
        Some((fewest, quickest)) => {
            let lead = if own < fewest || ms < quickest {
                "A new best! Before"
            } else {
                "Your best"
            };
            format!(
                "{lead}: {}, {}",
                metadata.metric.phrase(fewest),
                time(quickest)
            )
        }
    });
    if game.puzzle().deals_vary() && !helped {
        lines[1] += &format!(
            "  ·  {:.2} {} a second",
            f64::from(own) * 1000.0 / ms.max(1) as f64,
            metadata.metric.name()
        );
        let averages: Vec<_> = [5, 12]
            .into_iter()
            .filter_map(|size| Some(format!("Average of {size}: {}", time(average(wins, size)?))))
            .collect();
        lines.extend(Some(averages.join("  ·  ")).filter(|line| !line.is_empty()));
    }
    lines
}

/// Below the board, as far as there is room.
fn place(layout: &Layout) -> Rect {
    let (zoom, window) = (layout.skin.zoom, layout.viewport.rect());
    let (width, height) = ((430.0 * zoom).min(window.width), 176.0 * zoom);
    let bottom = (layout.board.bottom()
        + if layout.viewport.is_wide() {
            height
        } else {
            20.0 * zoom
        })
    .min(window.height - 8.0 * zoom);
    Rect::new(
        (layout.board.centre().x - width / 2.0).max(0.0).round(),
        (bottom - height).round(),
        width,
        height,
    )
}

pub fn buttons(layout: &Layout, game: &Game) -> Vec<(Command, Rect)> {
    let inner = place(layout).inset(14.0 * layout.skin.zoom);
    let mut column = Column {
        rest: Rect {
            y: inner.bottom() - 38.0 * layout.skin.zoom,
            ..inner
        },
        skin: layout.skin,
    };
    let again = if game.puzzle().deals_vary() {
        Command::Shuffle
    } else {
        Command::Restart
    };
    [again, Command::Rerun, Command::Next]
        .into_iter()
        .zip(column.row(38.0, 3))
        .collect()
}

pub fn draw(
    layout: &Layout,
    game: &Game,
    autosave: &Autosave,
    elapsed: Duration,
    state_of: impl Fn(Command) -> ButtonState,
) -> Vec<Item> {
    let (rect, skin) = (place(layout), layout.skin);
    let outline = Outline::rect(
        Rect {
            x: 0.0,
            y: 0.0,
            ..rect
        },
        12.0 * skin.zoom,
    );
    let shadow = Drawing::Shadow {
        outline,
        color: Color::BLACK.with_alpha(0.55),
        blur: (14.0 * skin.zoom).into(),
    };
    let mut items = vec![
        shadow.at(rect.origin() + Point::new(0.0, 4.0 * skin.zoom)),
        skin.card(rect),
    ];
    let lines = lines(game, autosave, elapsed.as_millis() as u64);
    let pitch = 78.0 / lines.len() as f32 + 4.0;
    for (line, index) in lines.into_iter().zip(0u8..) {
        let style = if index == 0 {
            skin.accented(19.0)
        } else {
            skin.plain(14.0)
        }
        .fitted(&line, 0.92 * rect.width);
        let level =
            rect.y + (27.0 + f32::from(index) * pitch + f32::from(index.min(1)) * 3.0) * skin.zoom;
        items.push(style.write(line, Anchor::Middle, Point::new(rect.centre().x, level)));
    }
    for (command, rect) in buttons(layout, game) {
        let (icon, label, key) = match command {
            Command::Shuffle => (Icon::Shuffle, "Again", "S"),
            Command::Restart => (Icon::Restart, "Again", "R"),
            Command::Rerun => (Icon::Play, "Watch", "P"),
            _ => (Icon::Chevron(Point::new(1.0, 0.0)), "Next", "Enter"),
        };
        items.extend(widgets::button(
            rect,
            Legend { icon, label, key },
            state_of(command),
            skin,
        ));
    }
    items
}
