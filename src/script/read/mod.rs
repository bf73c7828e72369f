//! Reads the table that a script returns into a puzzle.

mod layout;
mod looks;
mod slots;

use std::sync::Arc;

use mlua::Value;

use super::Source;
use super::board_api::Parts;
use super::field::{Field, Problem, Read};
use super::hooks::Hooks;
use super::locator::Locator;
use super::sandbox::Sandbox;
use crate::board::{Cell, Grab, MAX_CELLS, Metric, PieceId};
use crate::puzzle::{About, Method, Puzzle, Rules, Shuffle, Stepper};

/// The fields that the host reads. A plugin names its own in `fields`.
#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "title", "goal", "creator", "difficulty", "metric", "par", "fields",
    "cells", "directions", "pieces", "variables", "slots",
    "grab", "push", "can_step", "move", "won", "lost", "shuffle",
    "looks", "floors", "tray", "tween",
];

const DEFAULT_WALK: u32 = 300;

pub fn check_fields(description: &Field) -> Vec<Problem> {
    let check = || {
        if description.value.as_table().is_none_or(|table| table.raw_len() > 0) {
            return Err(
                description.report("a script must return one puzzle, as in 'return blocks { … }'".into())
            );
        }
        let declared = declared(description)?;
        let known: Vec<&str> = declared.iter().map(String::as_str).chain(FIELDS.iter().copied()).collect();
        description.unknown_fields(&known)
    };
    check().unwrap_or_else(|problem| vec![problem])
}

/// The names that plugins have claimed: `start`, or `piece.width` for a field of every piece.
fn declared(description: &Field) -> Read<Vec<String>> {
    description.get("fields")?.list(100)?.iter().map(Field::text).collect()
}

pub fn puzzle(description: &Field, sandbox: &Arc<Sandbox>, source: &Source) -> Read<Puzzle> {
    let about = about(description, source)?;
    let layout::Layout { parts, start, goal } = layout::read(description, sandbox)?;
    let looks = looks::read(description, &parts)?;
    let (board, parts) = (parts.board.clone(), Arc::new(parts));
    let hooks = Hooks::new(sandbox, parts.clone())?;
    let function = |name| description.optional(name, |field| field.function());

    let move_hook = function("move")?.map(|function| hooks.moves(function));
    let won_hook = function("won")?.map(|function| hooks.test(function));
    if goal.is_none() && won_hook.is_none() {
        return Err(description
            .get("finish")?
            .report("nothing says how to win: give a finish or a won".into()));
    }
    let can_step = function("can_step")?.map(|function| hooks.can_step(function));
    let rules = Rules {
        grabs: grabs(&description.get("grab")?, &parts, move_hook.is_some())?,
        pushes: description.optional("push", |field| field.boolean())?.unwrap_or(false),
        lost_hook: function("lost")?.map(|function| hooks.test(function)),
        stepper: Arc::new(Stepper::new(board.clone(), can_step, &start)?),
        budget: sandbox.budget.clone(),
        move_hook,
        goal,
        won_hook,
    };
    let shuffle = shuffle(&description.get("shuffle")?, &hooks, source)?;
    Ok(Puzzle { about, board, start, rules, shuffle, looks })
}

fn about(description: &Field, source: &Source) -> Read<About> {
    let metric = description.optional("metric", |field| field.choice(&Metric::ALL.map(Metric::name)))?;
    Ok(About {
        title: description.get("title")?.text()?,
        goal: description.optional("goal", |field| field.text())?,
        creator: description.optional("creator", |field| field.text())?,
        difficulty: description.optional("difficulty", |field| field.whole(0..=5))?,
        metric: metric.map_or(Metric::Moves, |index| Metric::ALL[index]),
        par: description.optional("par", |field| field.whole(0..=1_000_000))?,
        file: source.name.clone(),
    })
}

fn grabs(field: &Field, parts: &Parts, has_move_hook: bool) -> Read<Vec<Grab>> {
    const GRABS: &str = r#""pieces", "cells", "board", or a list such as { "A" }"#;
    let listed = |item: &Field| {
        let piece = parts.pieces.index_of(&item.value).map(|index| Grab::Piece(PieceId::new(index)));
        let cell = parts.cells.index_of(&item.value).map(|index| Grab::Cell(Cell::new(index)));
        let id = item.text().unwrap_or_default();
        let named =
            || parts.board.piece_named(&id).map(Grab::Piece).or(parts.board.cell_named(&id).map(Grab::Cell));
        piece.or(cell).or_else(named).ok_or_else(|| item.expected("a piece or a cell, or the id of one"))
    };
    let board = &parts.board;
    let mut grabs: Vec<Grab> = match field.value {
        Value::Nil => board.pieces().map(Grab::Piece).collect(),
        Value::Table(_) => field.list(MAX_CELLS)?.iter().map(listed).collect::<Read<_>>()?,
        _ => match field.choice(&["pieces", "cells", "board"]).map_err(|_| field.expected(GRABS))? {
            0 => board.pieces().map(Grab::Piece).collect(),
            1 => board.cells().filter(|&cell| !board[cell].wall).map(Grab::Cell).collect(),
            _ => vec![Grab::Board],
        },
    };
    if !has_move_hook && grabs.iter().any(|grab| !matches!(grab, Grab::Piece(_))) {
        return Err(field.problem("can name cells or the board only where a move function says what they do"));
    }
    grabs.sort_unstable();
    grabs.dedup();
    Ok(grabs)
}

fn shuffle(field: &Field, hooks: &Hooks, source: &Source) -> Read<Option<Shuffle>> {
    let (method, seed) = match &field.value {
        Value::Nil | Value::Boolean(false) => return Ok(None),
        Value::Function(function) => (Method::Scripted(hooks.deal(function.clone())), None),
        Value::Table(_) => {
            field.allow_only(&["moves", "seed"])?;
            let moves = field.optional("moves", |moves| moves.whole(1..=1_000_000))?.unwrap_or(DEFAULT_WALK);
            (Method::Walk { moves }, field.optional("seed", |seed| seed.whole(0..=i64::MAX.cast_unsigned()))?)
        }
        _ => return Err(field.expected("a table such as { moves = 300 }, a function, or false")),
    };
    Ok(Some(Shuffle { method, seed, site: Locator::new(source).site(&field.path(), None) }))
}
