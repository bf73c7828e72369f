//! A panel that lies over the screen until the next key or click: the keys, or what there is to know of a puzzle.

use super::widgets::{Column, Skin, Viewport, card};
use crate::geometry::Color;
use crate::geometry::{Point, Rect};
use crate::puzzle::{Puzzle, printable};
use crate::render::text::Anchor;
use crate::render::{Drawing, Item};

const KEYS: &[(&str, &str)] = &[
    ("Arrows", "move a piece"),
    ("Tab", "select the next piece"),
    ("Shift+arrows", "select a neighbour"),
    ("Enter", "send the selection"),
    ("Escape", "let go, or go back"),
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("H", "a hint; again, make it"),
    ("P  ,  .", "watch, step back, step on"),
    ("R", "restart"),
    ("S", "shuffle"),
    ("G", "the solved picture"),
    ("N", "numbers on pictures"),
    ("− +  [ ]", "size and other choices"),
    ("I", "about this puzzle"),
    ("L", "the list of puzzles"),
    ("E", "edit the layout"),
    ("Home, End", "through the history"),
    ("Ctrl+C, Ctrl+V", "copy, open a game"),
    ("O", "settings"),
    ("F2", "save a screenshot"),
    ("F5", "reload the script"),
    ("F11", "full screen"),
    ("F12", "the console"),
    ("Ctrl+Q", "quit"),
];

/// Pictures of instructions are often dark text on nothing.
const PAPER: Color = Color::hex(0xf7f3ea);

/// Centres whatever `fill` puts in a column `width` points wide, smaller if it would not fit.
pub fn sheet<T>(
    viewport: Viewport,
    width: f32,
    fill: impl Fn(&mut Column) -> (Vec<Item>, T),
) -> (Vec<Item>, T) {
    let (window, skin) = (viewport.rect(), viewport.skin());
    let column = |zoom: f32, top: f32| {
        let width = (width * zoom).min(window.width - 90.0 * zoom).max(1.0);
        Column {
            rest: Rect::new((window.width - width) / 2.0, top, width, 0.0),
            skin: Skin { zoom, ..skin },
        }
    };
    let height = |zoom| {
        let mut trial = column(zoom, 0.0);
        fill(&mut trial);
        trial.rest.y
    };
    let zoom = skin.zoom * (window.height / (height(skin.zoom) + 90.0 * skin.zoom)).min(1.0);
    let (height, mut items) = (
        height(zoom),
        vec![card(window, 0.0, Color::BLACK.with_alpha(0.6))],
    );
    let mut column = column(zoom, ((window.height - height) / 2.0).round());
    items.push(
        skin.card(
            Rect {
                height,
                ..column.rest
            }
            .inset(-28.0 * zoom),
        ),
    );
    let (contents, more) = fill(&mut column);
    items.extend(contents);
    (items, more)
}

pub fn keys(viewport: Viewport) -> Vec<Item> {
    let fill = |column: &mut Column| {
        let (skin, across) = (column.skin, if viewport.is_wide() { 2 } else { 1 });
        let (mut items, rows) = (
            column.paragraph(skin.heading(26.0), "Keys", 1),
            KEYS.len().div_ceil(across),
        );
        column.skip(12.0);
        for row in 0..rows {
            for (rect, (key, does)) in column
                .row(17.0, across)
                .into_iter()
                .zip(KEYS.iter().skip(row).step_by(rows))
            {
                let at = |points: f32| Point::new(rect.x + points * skin.zoom, rect.centre().y);
                items.push(skin.accented(13.0).write(*key, Anchor::Start, at(0.0)));
                items.push(skin.plain(14.5).write(*does, Anchor::Start, at(128.0)));
            }
        }
        (items, ())
    };
    sheet(
        viewport,
        if viewport.is_wide() { 680.0 } else { 340.0 },
        fill,
    )
    .0
}

pub fn info(viewport: Viewport, puzzle: &Puzzle) -> Vec<Item> {
    let fill = |column: &mut Column| {
        let (skin, metadata) = (column.skin, &puzzle.metadata);
        let mut items = column.paragraph(skin.heading(26.0), &metadata.title, 2);
        items.extend(column.paragraph(
            skin.muted(13.5),
            metadata.creator.as_deref().unwrap_or_default(),
            3,
        ));
        for paragraph in metadata.goal.iter().chain(&metadata.info) {
            column.skip(12.0);
            items.extend(column.paragraph(skin.plain(15.5), paragraph, 30));
        }
        if let Some(picture) = &puzzle.looks.info {
            column.skip(14.0);
            let paper =
                column.take((column.rest.width / picture.part.aspect()).min(430.0 * skin.zoom));
            let place = paper.inset(8.0 * skin.zoom).fitting(picture.part.aspect());
            items.extend([
                card(paper, 8.0 * skin.zoom, PAPER),
                Drawing::picture(picture, place, None).at(Point::default()),
            ]);
        }
        column.skip(14.0);
        let warnings = puzzle
            .warnings
            .iter()
            .take(5)
            .map(|warning| format!("⚠ {warning}"));
        for line in warnings.chain([printable(&metadata.file)]) {
            items.extend(column.paragraph(skin.muted(12.0), &line, 3));
        }
        (items, ())
    };
    sheet(viewport, 560.0, fill).0
}
