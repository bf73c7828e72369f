//! Draws what stands around the board: title, goal, counter, clock, buttons and keys.

use std::sync::Arc;
use std::time::Duration;

use super::Command;
use super::layout::{Button, Layout};
use super::table::Table;
use crate::app::widgets::{self, ButtonState, Column, Legend, caption, card};
use crate::board::{Point, Rect};
use crate::puzzle::{Outcome, Param, Puzzle, printable};
use crate::render::icon::Icon;
use crate::render::text::{Anchor, Face};
use crate::render::{Drawing, Figure, Item, Tableau, theme};
use crate::tween::Time;

/// `2:07`, or `1:02:07`.
pub fn clock_face(elapsed: Duration) -> String {
    let seconds = elapsed.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// The title, then the stars and the creator on one line if they fit.
pub fn heading(puzzle: &Puzzle, column: &mut Column, most_lines: usize) -> Vec<Item> {
    let (about, zoom) = (&puzzle.about, column.zoom);
    let size = if about.title.chars().count() > 15 { 26.0 } else { 36.0 };
    let mut items = column.paragraph(Face::Heading.style(size * zoom, theme::TEXT), &about.title, most_lines);
    let credit = Face::Plain.style(13.5 * zoom, theme::MUTED);
    items.extend(column.paragraph(credit, about.creator.as_deref().unwrap_or_default(), most_lines));
    if let Some(stars) = about.difficulty.map(usize::from) {
        column.skip(3.0);
        let stars = "★".repeat(stars) + &"☆".repeat(5 - stars);
        items.extend(column.paragraph(Face::Bold.style(15.0 * zoom, theme::GOLD), &stars, 1));
    }
    items
}

fn goal_text(puzzle: &Puzzle) -> &str {
    puzzle.about.goal.as_deref().unwrap_or(match &puzzle.rules.goal {
        Some(_) if puzzle.solved().is_some() => "Put every piece in its place.",
        Some(_) => "Match the marks on the board.",
        None => "Find the winning position.",
    })
}

pub fn goal_in_words(puzzle: &Puzzle, column: &mut Column) -> Vec<Item> {
    column.paragraph(Face::Plain.style(15.0 * column.zoom, theme::TEXT), goal_text(puzzle), 3)
}

/// The goal in words, beside a small board with the wanted pieces in their places.
pub fn goal(puzzle: &Arc<Puzzle>, column: &mut Column) -> Vec<Item> {
    let zoom = column.zoom;
    let (padding, side) = (14.0 * zoom, 96.0 * zoom);
    let indent = if puzzle.rules.goal.is_some() { side + padding } else { 0.0 };
    let style = Face::Plain.style(if goal_text(puzzle).len() > 70 { 13.0 } else { 15.0 } * zoom, theme::TEXT);
    let lines = style.wrap(goal_text(puzzle), column.rest.width - 2.0 * padding - indent, 8);
    let rect = column.take(side.max(lines.len() as f32 * style.line_height() + 18.0 * zoom) + 2.0 * padding);
    let (inner, mut items) = (rect.inset(padding), vec![card(rect, 12.0 * zoom, theme::CARD)]);
    if let Some(goal) = &puzzle.rules.goal {
        let figures =
            goal.targets.iter().map(|it| Figure::at_rest(&puzzle.board, it.piece, it.cells.clone()));
        let miniature = Tableau::new(puzzle.clone(), Rect { width: side, ..inner });
        items.push(Drawing::group(miniature.draw(&figures.collect::<Vec<_>>())).at(Point::default()));
    }
    let words = inner.shifted(Point::new(indent, 0.0));
    let top = words.centre().y - (lines.len() as f32 * style.line_height() + 18.0 * zoom) / 2.0;
    items.push(caption(zoom).write("GOAL", Anchor::Start, Point::new(words.x, top + 7.0 * zoom)));
    items.extend(style.paragraph(lines, Point::new(words.x, top + 18.0 * zoom)));
    items
}

/// The keys that have no button, and the file to edit.
pub fn help(puzzle: &Puzzle, column: &mut Column) -> Vec<Item> {
    let (zoom, width) = (column.zoom, column.rest.width);
    let style = Face::Plain.style(12.5 * zoom, theme::MUTED);
    let mut items = column.paragraph(style, "Drag, click, or use the arrow keys.", 1);
    items.extend(column.paragraph(style, "Tab selects a piece. F11 fills the screen.", 1));
    column.skip(6.0);
    let (style, file) = (Face::Plain.style(12.0 * zoom, theme::FAINT), printable(&puzzle.about.file));
    let tails = file
        .char_indices()
        .map(|(start, _)| format!("{}{}", if start > 0 { "…" } else { "" }, &file[start..]));
    let fitting = tails.into_iter().find(|tail| tail.len() < 200 && style.width(tail) <= width);
    items.extend(column.paragraph(style, &fitting.unwrap_or_default(), 1));
    items
}

pub fn gauges(layout: &Layout, table: &Table, now: Time) -> Vec<Item> {
    let (game, zoom) = (table.game(), layout.zoom);
    let about = &game.puzzle().about;
    let color = if game.outcome() == Outcome::Won { theme::GOLD } else { theme::TEXT };
    let readings = [
        (
            about.metric.name().to_uppercase(),
            table.count().to_string(),
            about.par.map(|par| format!("par {par}")),
        ),
        ("TIME".into(), clock_face(game.elapsed(now)), None),
    ];
    let own = game.puzzle().looks.gauges.iter();
    let own = own
        .map(|(variable, name)| (name.to_uppercase(), table.position().value(*variable).to_string(), None));
    let mut items = Vec::new();
    for (&rect, (name, value, aside)) in layout.gauges.iter().zip(readings.into_iter().chain(own)) {
        let inner = rect.inset(14.0 * zoom);
        let (upper, lower) = (inner.y + 5.0 * zoom, inner.bottom() - 13.0 * zoom);
        let (small, large) =
            (Face::Plain.style(12.5 * zoom, theme::MUTED), Face::Bold.style(27.0 * zoom, color));
        items.push(card(rect, 12.0 * zoom, theme::CARD));
        items.push(caption(zoom).fitted(&name, inner.width).write(
            name,
            Anchor::Start,
            Point::new(inner.x, upper),
        ));
        items.extend(aside.map(|aside| small.write(aside, Anchor::End, Point::new(inner.right(), upper))));
        items.push(large.fitted(&value, inner.width).write(value, Anchor::Start, Point::new(inner.x, lower)));
    }
    items
}

/// A param's name and value. Its two buttons stand at the ends.
pub fn param(param: &Param, rect: Rect, zoom: f32) -> [Item; 3] {
    let (name, room) = (param.name.replace('_', " ").to_uppercase(), rect.width - 82.0 * zoom);
    let level = |points: f32| rect.centre() + Point::new(0.0, points * zoom);
    [
        card(rect, 12.0 * zoom, theme::CARD),
        caption(zoom).fitted(&name, room).write(name, Anchor::Middle, level(-11.0)),
        Face::Bold.style(17.0 * zoom, theme::TEXT).fitted(&param.value, room).write(
            &param.value,
            Anchor::Middle,
            level(8.0),
        ),
    ]
}

pub fn buttons(layout: &Layout, state_of: impl Fn(Command) -> ButtonState) -> Vec<Item> {
    let draw = |button: &Button| {
        let (icon, label, key) = match button.command {
            Command::Undo => (Icon::Undo, "Undo", "Ctrl+Z"),
            Command::Redo => (Icon::Redo, "Redo", "Ctrl+Y"),
            Command::Restart => (Icon::Restart, "Restart", "R"),
            Command::Shuffle => (Icon::Shuffle, "Shuffle", "S"),
            Command::Choose { onwards, .. } => (if onwards { Icon::Plus } else { Icon::Minus }, "", ""),
            _ => (Icon::Picture, "Solved picture", "G"),
        };
        widgets::button(button.rect, Legend { icon, label, key }, state_of(button.command), layout.zoom)
    };
    layout.buttons.iter().flat_map(draw).collect()
}
