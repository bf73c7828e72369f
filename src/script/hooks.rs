//! A script's functions as the closures that a puzzle calls.

use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Table, Value};

use super::board_api::{BoardApi, Parts};
use super::sandbox::Sandbox;
use crate::board::{Change, Grab, Position};
use crate::puzzle::{
    Changes, DealHook, Diagnostic, EstimateHook, MoveHook, NotationHook, Refusal, ScratchBoard,
    StepHook, TestHook, printable,
};

#[derive(Clone)]
pub struct Hooks {
    sandbox: Arc<Sandbox>,
    api: Arc<BoardApi>,
}

impl Hooks {
    pub fn new(sandbox: &Arc<Sandbox>, parts: Arc<Parts>) -> Result<Self, Diagnostic> {
        let api = BoardApi::new(&sandbox.lua, parts, sandbox.budget.clone());
        Ok(Self {
            sandbox: sandbox.clone(),
            api: api.map_err(|error| sandbox.blame(&error))?,
        })
    }

    pub fn can_step(&self, function: Function) -> StepHook {
        let Self { sandbox, api } = self.clone();
        Box::new(move |piece, direction, cells| {
            let Parts {
                board,
                pieces,
                cells: roll,
                ..
            } = &*api.parts;
            // Each answer is kept, outside Lua's memory, so this price bounds the table too. The call fails if
            // it cannot be paid.
            let _ = sandbox.budget.charge(50 + 8 * cells.len());
            let cells: Vec<Table> = cells.iter().map(|cell| roll.table(cell.index())).collect();
            sandbox.call(
                &function,
                (
                    pieces.table(piece.index()),
                    board[direction].name.as_str(),
                    cells,
                ),
            )
        })
    }

    pub fn moves(&self, function: Function) -> MoveHook {
        let hooks = self.clone();
        Box::new(move |draft, step| {
            let Parts {
                board,
                pieces,
                cells,
                ..
            } = &*hooks.api.parts;
            let grabbed = match step.grab {
                Grab::Piece(piece) => Some(pieces.table(piece.index())),
                Grab::Cell(cell) => Some(cells.table(cell.index())),
                Grab::Board => None,
            };
            let arguments = (grabbed, board[step.direction].name.as_str());
            let (answer, draft): ((Value, Value), _) =
                hooks.call(&function, draft, arguments, 0)?;
            Ok(match answer {
                (Value::Boolean(false) | Value::Nil, Value::String(reason)) => {
                    Err(Refusal::Because(
                        printable(&reason.to_string_lossy())
                            .chars()
                            .take(200)
                            .collect(),
                    ))
                }
                (Value::Boolean(false), _) => Err(Refusal::Forbidden),
                _ => {
                    let (position, effect) = hooks.finish(&function, draft)?;
                    if comes_to_nothing(&position, &effect) {
                        Err(Refusal::NoChange)
                    } else {
                        Ok(effect)
                    }
                }
            })
        })
    }

    pub fn test(&self, function: Function) -> TestHook {
        let hooks = self.clone();
        Box::new(move |draft| {
            hooks
                .call(&function, draft, (), 0)
                .map(|(answer, _)| answer)
        })
    }

    pub fn estimate(&self, function: Function) -> EstimateHook {
        let hooks = self.clone();
        Box::new(move |draft| {
            let (guess, _): (Value, _) = hooks.call(&function, draft, (), 0)?;
            let number = guess
                .as_number()
                .or(guess.as_integer().map(|it| it as f64))
                .filter(|it| *it >= 0.0);
            let wrong = || {
                hooks
                    .sandbox
                    .site_of(&function)
                    .diagnostic("estimate must return a number from 0 up")
            };
            number.map(|number| number as u32).ok_or_else(wrong)
        })
    }

    pub fn notation(&self, function: Function) -> NotationHook {
        let sandbox = self.sandbox.clone();
        Box::new(move |word| {
            Ok(sandbox
                .call::<Value>(&function, word)?
                .as_string()
                .map(|it| it.to_string_lossy()))
        })
    }

    pub fn deal(&self, function: Function) -> DealHook {
        let hooks = self.clone();
        Box::new(move |draft, seed| {
            let ((), draft) = hooks.call(&function, draft, &hooks.sandbox.random_function, seed)?;
            Ok(hooks.finish(&function, draft)?.0)
        })
    }

    fn call<R: FromLuaMulti>(
        &self,
        function: &Function,
        draft: ScratchBoard,
        arguments: impl IntoLuaMulti,
        seed: u64,
    ) -> Result<(R, ScratchBoard), Diagnostic> {
        let call = || {
            self.sandbox
                .call_seeded(function, (&self.api.table, arguments), seed)
        };
        let (returned, draft) = self.api.lend(draft, call);
        let shared = || {
            self.sandbox
                .site_of(function)
                .diagnostic("a hook was called from two threads at once")
        };
        Ok((returned?, draft.ok_or_else(shared)?))
    }

    fn finish(
        &self,
        function: &Function,
        draft: ScratchBoard,
    ) -> Result<(Position, Changes), Diagnostic> {
        draft
            .finish()
            .map_err(|edit| self.sandbox.site_of(function).diagnostic(edit.to_string()))
    }
}

/// Whether the stages that led to `position` began there too. A single stage always changes something.
fn comes_to_nothing(position: &Position, stages: &[Change]) -> bool {
    stages.len() != 1 && {
        let mut before = position.clone();
        stages
            .iter()
            .rev()
            .for_each(|stage| before.apply(&stage.reversed()));
        before == *position
    }
}
