//! Draws what stands around the board: title, goal, counter, clock, buttons and keys.

use std::sync::Arc;
use std::time::Duration;

use super::Command;
use super::layout::{Column, Layout};
use super::play::Play;
use crate::board::{Point, Rect};
use crate::puzzle::{Color, Outcome, Puzzle, printable};
use crate::render::icon::Icon;
use crate::render::text::{Anchor, Face, Style};
use crate::render::{Drawing, Figure, Item, Outline, Tableau, theme};
use crate::tween::Time;

pub fn card(rect: Rect, radius: f32, color: Color) -> Item {
    let outline = Outline::rect(Rect::new(0.0, 0.0, rect.width.round(), rect.height.round()), radius);
    Drawing::Fill { outline, color }.at(rect.origin())
}

/// `2:07`, or `1:02:07`.
pub fn clock_face(elapsed: Duration) -> String {
    let seconds = elapsed.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

fn caption(zoom: f32) -> Style {
    Face::Bold.style(10.5 * zoom, theme::MUTED)
}

fn paragraph(column: &mut Column, style: Style, text: &str, most_lines: usize) -> Vec<Item> {
    let lines = style.wrap(text, column.rest.width, most_lines);
    let strip = column.take(lines.len() as f32 * style.line_height());
    style.paragraph(lines, strip.origin()).collect()
}

/// The title, then the stars and the creator on one line if they fit.
pub fn heading(puzzle: &Puzzle, column: &mut Column, most_lines: usize) -> Vec<Item> {
    let (about, zoom) = (&puzzle.about, column.zoom);
    let size = if about.title.chars().count() > 15 { 26.0 } else { 36.0 };
    let mut items =
        paragraph(column, Face::Heading.style(size * zoom, theme::TEXT), &about.title, most_lines);
    let credit = Face::Plain.style(13.5 * zoom, theme::MUTED);
    items.extend(paragraph(column, credit, about.creator.as_deref().unwrap_or_default(), most_lines));
    if let Some(stars) = about.difficulty.map(usize::from) {
        column.skip(3.0);
        let stars = "★".repeat(stars) + &"☆".repeat(5 - stars);
        items.extend(paragraph(column, Face::Bold.style(15.0 * zoom, theme::GOLD), &stars, 1));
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
    paragraph(column, Face::Plain.style(15.0 * column.zoom, theme::TEXT), goal_text(puzzle), 3)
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
    let mut items = paragraph(column, style, "Drag, click, or use the arrow keys.", 1);
    items.extend(paragraph(column, style, "Tab selects a piece. F11 fills the screen.", 1));
    column.skip(6.0);
    let (style, file) = (Face::Plain.style(12.0 * zoom, theme::FAINT), printable(&puzzle.about.file));
    let tails = file
        .char_indices()
        .map(|(start, _)| format!("{}{}", if start > 0 { "…" } else { "" }, &file[start..]));
    let fitting = tails.into_iter().find(|tail| tail.len() < 200 && style.width(tail) <= width);
    items.extend(paragraph(column, style, &fitting.unwrap_or_default(), 1));
    items
}

pub fn gauges(layout: &Layout, play: &Play, now: Time) -> Vec<Item> {
    let (game, zoom) = (play.game(), layout.zoom);
    let about = &game.puzzle().about;
    let color = if game.outcome() == Outcome::Won { theme::GOLD } else { theme::TEXT };
    let readings = [
        (
            about.metric.name().to_uppercase(),
            play.count().to_string(),
            about.par.map(|par| format!("par {par}")),
        ),
        ("TIME".into(), clock_face(game.elapsed(now)), None),
    ];
    let mut items = Vec::new();
    for (rect, (name, value, aside)) in layout.gauges.into_iter().zip(readings) {
        let inner = rect.inset(14.0 * zoom);
        let (upper, lower) = (inner.y + 5.0 * zoom, inner.bottom() - 13.0 * zoom);
        let (small, large) =
            (Face::Plain.style(12.5 * zoom, theme::MUTED), Face::Bold.style(27.0 * zoom, color));
        items.push(card(rect, 12.0 * zoom, theme::CARD));
        items.push(caption(zoom).write(name, Anchor::Start, Point::new(inner.x, upper)));
        items.extend(aside.map(|aside| small.write(aside, Anchor::End, Point::new(inner.right(), upper))));
        items.push(large.fitted(&value, inner.width).write(value, Anchor::Start, Point::new(inner.x, lower)));
    }
    items
}

pub fn buttons(
    layout: &Layout,
    play: &Play,
    hovered: Option<Command>,
    pressed: Option<Command>,
) -> Vec<Item> {
    let (zoom, mut items) = (layout.zoom, Vec::new());
    for button in &layout.buttons {
        let (icon, label, key) = match button.command {
            Command::Undo => (Icon::Undo, "Undo", "Ctrl+Z"),
            Command::Redo => (Icon::Redo, "Redo", "Ctrl+Y"),
            Command::Restart => (Icon::Restart, "Restart", "R"),
            Command::Shuffle => (Icon::Shuffle, "Shuffle", "S"),
            _ => (Icon::Picture, "Solved picture", "G"),
        };
        let (glow, ink) = match (hovered == Some(button.command), pressed == Some(button.command)) {
            _ if !play.can_obey(button.command) => (0.035, 0.33),
            (true, true) => (0.07, 1.0),
            (true, false) => (0.2, 1.0),
            (false, _) => (0.12, 1.0),
        };
        let (rect, level) = (button.rect, button.rect.centre().y);
        let (text, key_style) =
            (theme::TEXT.with_alpha(ink), Face::Plain.style(11.5 * zoom, theme::MUTED.with_alpha(ink)));
        let (left, right) = (rect.x + 42.0 * zoom, rect.right() - 13.0 * zoom);
        let style = Face::Plain
            .style(15.5 * zoom, text)
            .fitted(label, right - left - key_style.width(key) - 6.0 * zoom);
        items.extend([
            card(rect, 10.0 * zoom, Color::hex(0xbcd0f0).with_alpha(glow)),
            icon.drawing(17.0 * zoom, text).at(Point::new(rect.x + 23.0 * zoom, level)),
            style.write(label, Anchor::Start, Point::new(left, level)),
            key_style.write(key, Anchor::End, Point::new(right, level)),
        ]);
    }
    items
}
