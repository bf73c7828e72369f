//! Reads the table that a script returns into a puzzle.

mod layout;
mod looks;
pub mod params;
mod pictures;
mod slots;

use std::sync::Arc;

use mlua::{Function, Value};

use self::pictures::{Album, Scenery};
use super::board_api::Parts;
use super::field::{Field, Problem, Problems, Read};
use super::hooks::Hooks;
use super::locator::{Key, Locator};
use super::sandbox::Sandbox;
use super::{Params, Pictures};
use crate::board::{Cell, Grab, MAX_CELLS, Metric, PieceId};
use crate::puzzle::{HookLocations, Location, Metadata, Method, Puzzle, Rules, Shuffle, Stepper};

/// The fields that the host reads. A plugin names its own in `fields`.
#[rustfmt::skip]
const FIELDS: &[&str] = &[
    "title", "goal", "creator", "difficulty", "metric", "par", "fields",
    "cells", "directions", "pieces", "variables", "slots",
    "grab", "push", "can_step", "move", "won", "lost", "shuffle",
    "looks", "floors", "tray", "tween", "gauges",
    "picture", "background", "info", "preview", "numbers", "notation",
    "proven", "solution", "estimate",
];

const DEFAULT_WALK: u32 = 300;

/// What the reading of a description draws on.
pub struct Reader<'a> {
    pub sandbox: &'a Arc<Sandbox>,
    /// With none, only the rules are wanted, and looks are not read.
    pub pictures: Option<Pictures<'a>>,
    pub locator: &'a Locator,
    pub chosen: &'a Params,
}

fn unknown_fields(description: &Field) -> Read<Vec<Problem>> {
    let declared = declared(description)?;
    let known: Vec<&str> = declared
        .iter()
        .map(String::as_str)
        .chain(FIELDS.iter().copied())
        .collect();
    description.unknown_fields(&known)
}

/// The names that plugins have claimed: `start`, or `piece.width` for a field of every piece.
fn declared(description: &Field) -> Read<Vec<String>> {
    description
        .get("fields")?
        .list(100)?
        .iter()
        .map(Field::text)
        .collect()
}

impl Reader<'_> {
    /// Adds whatever is wrong to `problems`. Any that are there already are a plugin's, whose cells and pieces
    /// are then not worth reading.
    pub fn puzzle(&self, description: &Field, problems: &mut Problems) -> Option<Puzzle> {
        let laid_out = problems.errors.is_empty();
        if description
            .value
            .as_table()
            .is_none_or(|table| table.raw_len() > 0)
        {
            let advice =
                "a script must return a puzzle, as in 'return blocks { … }', or a list of them";
            return problems.note(Err(description.report(advice.into())));
        }
        let unknown = problems.note(unknown_fields(description))?;
        problems.errors.extend(unknown);
        let metadata = self.metadata(description, problems);
        let dress = looks::Dress::read(description, problems);
        let functions = ["can_step", "move", "won", "lost", "notation", "estimate"]
            .map(|name| problems.optional(description, name, |it| it.function()));
        let pushes = problems
            .optional(description, "push", |field| field.boolean())
            .unwrap_or(false);
        let params = problems.optional(description, "params", |field| {
            params::read(field, self.chosen)
        });
        let solution = problems.optional(description, "solution", |field| {
            let text = field
                .value
                .as_string()
                .ok_or_else(|| field.expected("moves, as text"))?;
            Ok((
                text.to_string_lossy(),
                self.locator.location(&field.path(), None),
            ))
        });
        if !laid_out {
            return None;
        }

        let album = Album::new(self.pictures.unwrap_or(&|_| Err(String::new())));
        let scenery = if self.pictures.is_some() {
            album.scenery(description, problems)
        } else {
            Scenery::default()
        };
        let layout = problems.note(layout::read(
            description,
            self.sandbox,
            scenery.board_aspect(),
        ))?;
        let looks = self
            .pictures
            .map(|_| dress.fit(description, &layout, scenery, &album, problems))
            .unwrap_or_default();
        problems.warnings.extend(album.warnings.take());
        let layout::Layout { parts, start, goal } = layout;
        let (board, parts) = (parts.board.clone(), Arc::new(parts));
        let hooks =
            problems.note(Hooks::new(self.sandbox, parts.clone()).map_err(Problem::from))?;
        let shuffle = problems
            .optional(description, "shuffle", |field| self.shuffle(field, &hooks))
            .flatten();
        let has = |name| description.get(name).is_ok_and(|field| field.is_given());
        let grabs = problems.note(
            description
                .get("grab")
                .and_then(|field| grabs(&field, &parts, has("move"))),
        );
        if goal.is_none() && !has("won") {
            let finish = problems.note(description.get("finish"))?;
            problems
                .errors
                .push(finish.report("nothing says how to win: give a finish or a won".into()));
        }
        let [can_step, moves, won, lost, notation, estimate] = functions;
        let locations = HookLocations {
            can_step: self.location("can_step", &can_step),
            moves: self.location("move", &moves),
            won: self.location("won", &won),
            lost: self.location("lost", &lost),
        };
        let stepper = Stepper::new(
            board.clone(),
            can_step.map(|function| hooks.can_step(function)),
            &start,
        );
        let rules = Rules {
            stepper: Arc::new(problems.note(stepper.map_err(Problem::from))?),
            grabs: grabs?,
            move_hook: moves.map(|function| hooks.moves(function)),
            won_hook: won.map(|function| hooks.test(function)),
            lost_hook: lost.map(|function| hooks.test(function)),
            estimate_hook: estimate.map(|function| hooks.estimate(function)),
            budget: self.sandbox.budget.clone(),
            pushes,
            goal,
            locations,
        };
        let params = params
            .into_iter()
            .flatten()
            .map(|(param, _)| param)
            .collect();
        Some(Puzzle {
            metadata,
            board,
            start,
            rules,
            shuffle,
            looks,
            params,
            notation: notation.map(|it| hooks.notation(it)),
            solution,
            fork: None,
            warnings: Vec::new(),
        })
    }

    fn metadata(&self, description: &Field, problems: &mut Problems) -> Metadata {
        let metric = problems.optional(description, "metric", |field| {
            field.choice(&Metric::ALL.map(Metric::name))
        });
        Metadata {
            title: problems
                .note(description.get("title").and_then(|field| field.text()))
                .unwrap_or_default(),
            goal: problems.optional(description, "goal", |field| field.text()),
            creator: problems.optional(description, "creator", |field| field.text()),
            difficulty: problems.optional(description, "difficulty", |field| field.whole(0..=5)),
            metric: metric.map_or(Metric::Moves, |index| Metric::ALL[index]),
            par: problems.optional(description, "par", |field| field.whole(0..=1_000_000)),
            proven: problems
                .optional(description, "proven", |field| field.boolean())
                .unwrap_or(false),
            info: problems
                .optional(description, "info", pictures::info_text)
                .unwrap_or_default(),
            file: self.locator.file().into(),
            ..Metadata::default()
        }
    }

    /// Where the script names a hook or, if it does not, where a plugin defines it.
    fn location(&self, name: &str, function: &Option<Function>) -> Location {
        let named = self.locator.location(&[Key::Name(name.into())], None);
        function
            .as_ref()
            .filter(|_| named.line.is_none())
            .map_or(named, |it| self.sandbox.site_of(it))
    }

    fn shuffle(&self, field: &Field, hooks: &Hooks) -> Read<Option<Shuffle>> {
        let (method, seed) = match &field.value {
            Value::Boolean(false) => return Ok(None),
            Value::Function(function) => (Method::Scripted(hooks.deal(function.clone())), None),
            Value::Table(_) => {
                field.allow_only(&["moves", "seed"])?;
                let moves = field
                    .optional("moves", |moves| moves.whole(1..=1_000_000))?
                    .unwrap_or(DEFAULT_WALK);
                (
                    Method::Walk { moves },
                    field.optional("seed", |seed| seed.whole(0..=i64::MAX.cast_unsigned()))?,
                )
            }
            _ => {
                return Err(field.expected("a table such as { moves = 300 }, a function, or false"));
            }
        };
        Ok(Some(Shuffle {
            method,
            seed,
            location: self.locator.location(&field.path(), None),
        }))
    }
}

fn grabs(field: &Field, parts: &Parts, has_move_hook: bool) -> Read<Vec<Grab>> {
    const GRABS: &str = r#""pieces", "cells", "board", or a list such as { "A" }"#;
    let listed = |item: &Field| {
        let piece = parts
            .pieces
            .index_of(&item.value)
            .map(|index| Grab::Piece(PieceId::new(index)));
        let cell = parts
            .cells
            .index_of(&item.value)
            .map(|index| Grab::Cell(Cell::new(index)));
        let id = item.text().unwrap_or_default();
        let named = || {
            parts
                .board
                .piece_named(&id)
                .map(Grab::Piece)
                .or(parts.board.cell_named(&id).map(Grab::Cell))
        };
        piece
            .or(cell)
            .or_else(named)
            .ok_or_else(|| item.expected("a piece or a cell, or the id of one"))
    };
    let board = &parts.board;
    let mut grabs: Vec<Grab> = match field.value {
        Value::Nil => board.pieces().map(Grab::Piece).collect(),
        Value::Table(_) => field
            .list(MAX_CELLS)?
            .iter()
            .map(listed)
            .collect::<Read<_>>()?,
        _ => match field
            .choice(&["pieces", "cells", "board"])
            .map_err(|_| field.expected(GRABS))?
        {
            0 => board.pieces().map(Grab::Piece).collect(),
            1 => board
                .cells()
                .filter(|&cell| !board[cell].wall)
                .map(Grab::Cell)
                .collect(),
            _ => vec![Grab::Board],
        },
    };
    if !has_move_hook && grabs.iter().any(|grab| !matches!(grab, Grab::Piece(_))) {
        return Err(field
            .problem("can name cells or the board only where a move function says what they do"));
    }
    grabs.sort_unstable();
    grabs.dedup();
    Ok(grabs)
}
