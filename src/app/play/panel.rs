//! Draws what stands around the board: title, goal, counter, clock, buttons and keys.

use std::sync::Arc;
use std::time::Duration;

use super::layout::{Button, Layout};
use super::table::Table;
use super::{Command, Wish};
use crate::app::assessor::Assessor;
use crate::app::widgets::{self, ButtonState, Column, Legend, Skin};
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::puzzle::{Outcome, Puzzle};
use crate::render::icon::Icon;
use crate::render::text::{Anchor, Face};
use crate::render::{BoardView, Drawing, Item, PieceSprite};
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
pub fn heading(puzzle: &Puzzle, column: &mut Column, max_lines: usize) -> Vec<Item> {
    let (metadata, skin) = (&puzzle.metadata, column.skin);
    let size = if metadata.title.chars().count() > 15 {
        26.0
    } else {
        36.0
    };
    let mut items = column.paragraph(skin.heading(size), &metadata.title, max_lines);
    let credit = skin.muted(13.5);
    items.extend(column.paragraph(
        credit,
        metadata.creator.as_deref().unwrap_or_default(),
        max_lines,
    ));
    if let Some(difficulty) = metadata.difficulty {
        column.skip(3.0);
        items.extend(column.paragraph(skin.accented(15.0), &widgets::stars(difficulty), 1));
    }
    items
}

fn goal_text(puzzle: &Puzzle) -> &str {
    puzzle
        .metadata
        .goal
        .as_deref()
        .unwrap_or(match &puzzle.rules.goal {
            Some(_) if puzzle.solved().is_some() => "Put every piece in its place.",
            Some(_) => "Match the marks on the board.",
            None => "Find the winning position.",
        })
}

pub fn goal_in_words(puzzle: &Puzzle, column: &mut Column) -> Vec<Item> {
    column.paragraph(column.skin.plain(15.0), goal_text(puzzle), 3)
}

/// The goal in words, beside a small board with the wanted pieces in their places.
pub fn goal(puzzle: &Arc<Puzzle>, column: &mut Column) -> Vec<Item> {
    let skin @ Skin { zoom, .. } = column.skin;
    let (padding, side) = (14.0 * zoom, 96.0 * zoom);
    let indent = if puzzle.rules.goal.is_some() {
        side + padding
    } else {
        0.0
    };
    let style = skin.plain(if goal_text(puzzle).len() > 70 {
        13.0
    } else {
        15.0
    });
    let lines = style.wrap(
        goal_text(puzzle),
        column.rest.width - 2.0 * padding - indent,
        8,
    );
    let rect = column
        .take(side.max(lines.len() as f32 * style.line_height() + 18.0 * zoom) + 2.0 * padding);
    let (inner, mut items) = (rect.inset(padding), vec![skin.card(rect)]);
    if let Some(goal) = &puzzle.rules.goal {
        let piece_sprites = goal
            .targets
            .iter()
            .map(|it| PieceSprite::at_rest(&puzzle.board, it.piece, it.cells.clone()));
        let mut miniature = BoardView::new(
            puzzle.clone(),
            Rect {
                width: side,
                ..inner
            },
        );
        miniature.numbers = false;
        items.push(
            Drawing::group(miniature.draw(&piece_sprites.collect::<Vec<_>>())).at(Point::default()),
        );
    }
    let words = inner.shifted(Point::new(indent, 0.0));
    let top = words.centre().y - (lines.len() as f32 * style.line_height() + 18.0 * zoom) / 2.0;
    items.push(
        skin.caption()
            .write("GOAL", Anchor::Start, Point::new(words.x, top + 7.0 * zoom)),
    );
    items.extend(style.paragraph(lines, Point::new(words.x, top + 18.0 * zoom)));
    items
}

/// The verdict after a save, or else where to find the keys.
pub fn foot(layout: &Layout, assessor: &Assessor) -> Vec<Item> {
    let mut column = Column {
        rest: layout.foot,
        skin: layout.skin,
    };
    match assessor.has_verdict() {
        true => assessor.draw(&mut column, 1),
        false => column.paragraph(
            layout.skin.muted(12.5),
            "Drag, click, or use the arrows. ? lists the keys.",
            1,
        ),
    }
}

pub fn gauges(layout: &Layout, table: &Table, now: Time) -> Vec<Item> {
    let (game, skin @ Skin { zoom, theme }) = (table.game(), layout.skin);
    let metadata = &game.puzzle().metadata;
    let color = if game.outcome() == Outcome::Won {
        theme.accent
    } else {
        theme.text
    };
    let readings = [
        (
            metadata.metric.name().to_uppercase(),
            table.count().to_string(),
            metadata.par.map(|par| {
                [
                    format!("par {par}"),
                    if metadata.proven {
                        "proven"
                    } else {
                        "best known"
                    }
                    .into(),
                ]
            }),
        ),
        ("TIME".into(), clock_face(game.elapsed(now)), None),
    ];
    let own = game.puzzle().looks.gauges.iter();
    let own = own.map(|(variable, name)| {
        (
            name.to_uppercase(),
            table.position().value(*variable).to_string(),
            None,
        )
    });
    let mut items = Vec::new();
    for (&rect, (name, value, aside)) in layout.gauges.iter().zip(readings.into_iter().chain(own)) {
        let inner = rect.inset(14.0 * zoom);
        let (upper, lower) = (inner.y + 5.0 * zoom, inner.bottom() - 13.0 * zoom);
        let (small, large) = (skin.muted(12.5), Face::Bold.style(27.0 * zoom, color));
        items.push(skin.card(rect));
        items.push(skin.caption().fitted(&name, inner.width).write(
            name,
            Anchor::Start,
            Point::new(inner.x, upper),
        ));
        let room = inner.width
            - aside
                .as_ref()
                .map_or(0.0, |[_, note]| skin.muted(10.5).width(note) + 3.0 * zoom);
        if let Some([par, note]) = aside {
            items.push(small.write(par, Anchor::End, Point::new(inner.right(), upper)));
            items.push(skin.muted(10.5).write(
                note,
                Anchor::End,
                Point::new(inner.right(), upper + 16.0 * zoom),
            ));
        }
        items.push(large.fitted(&value, room).write(
            value,
            Anchor::Start,
            Point::new(inner.x, lower),
        ));
    }
    items
}

fn slider(rect: Rect, (done, turns): (usize, usize), skin: Skin) -> Vec<Item> {
    let (side, thickness) = (rect.height, (4.0 * skin.zoom).round());
    let track = Rect::centred(rect.centre(), rect.width, thickness);
    let mut items = vec![widgets::card(
        track,
        thickness,
        skin.theme.button.with_alpha(0.14),
    )];
    if turns > 0 {
        let x = rect.x + (rect.width - side) * done as f32 / turns as f32;
        items.push(widgets::card(
            Rect {
                x,
                width: side,
                ..rect
            }
            .inset(1.0 * skin.zoom),
            side,
            skin.theme.muted,
        ));
    }
    items
}

pub fn buttons(
    layout: &Layout,
    game: &Game,
    watching: bool,
    state_of: impl Fn(Command) -> ButtonState,
) -> Vec<Item> {
    let draw = |button: &Button| {
        let (icon, label, key) = match button.command {
            Command::Scrub => {
                return slider(
                    button.rect,
                    (game.turns_done(), game.turn_count()),
                    layout.skin,
                );
            }
            Command::Undo => (Icon::Undo, "Undo", "Ctrl+Z"),
            Command::Redo => (Icon::Redo, "Redo", "Ctrl+Y"),
            Command::Ask(Wish::Hint) => (Icon::Bulb, "Hint", "H"),
            Command::Ask(_) if watching => (Icon::Pause, "Pause", "P"),
            Command::Ask(_) => (Icon::Play, "Watch", "P"),
            Command::Restart => (Icon::Restart, "Restart", "R"),
            Command::Shuffle => (Icon::Shuffle, "Shuffle", "S"),
            Command::Choose { forward, .. } => {
                (if forward { Icon::Plus } else { Icon::Minus }, "", "")
            }
            Command::Show(view) => {
                return widgets::button(
                    button.rect,
                    view.legend(),
                    state_of(button.command),
                    layout.skin,
                );
            }
            _ => (Icon::Picture, "Solved picture", "G"),
        };
        widgets::button(
            button.rect,
            Legend { icon, label, key },
            state_of(button.command),
            layout.skin,
        )
    };
    layout.buttons.iter().flat_map(draw).collect()
}
