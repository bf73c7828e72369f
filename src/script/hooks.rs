//! Wraps a script's functions as the Rust closures that a puzzle calls.

use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, LuaString, Value};

use super::bindings::LuaBindings;
use super::board_api::{Access, BoardApi};
use super::sandbox::{DEFAULT_SEED, Sandbox};
use super::value::as_float;
use crate::board::{Cell, Change, Direction, Grab, PieceId, Position, Step};
use crate::puzzle::{
    Changes, DealHook, Diagnostic, EstimateHook, MoveHook, NotationHook, ReasonHook, Refusal,
    ScratchBoard, StepHook, TestHook, Verdict, printable,
};

/// What each answer of `can_step` costs, in instructions. Answers are cached outside Lua's memory
/// limit, so this cost is also what bounds the size of that cache.
const CACHED_ANSWER_COST: usize = 50;
/// What each cell of the piece adds to [`CACHED_ANSWER_COST`].
const CACHED_CELL_COST: usize = 8;

/// The longest reason that a hook can give for a refusal or a loss. A longer one is cut short.
const MAX_REASON_CHARS: usize = 200;

/// Makes the hooks of one puzzle.
#[derive(Clone)]
pub struct HookFactory {
    /// The Lua state in which the hooks run.
    pub sandbox: Arc<Sandbox>,
    /// The `board` table that every hook is given.
    pub board_api: Arc<BoardApi>,
    /// The name of each direction, which would otherwise be copied into Lua for every call.
    direction_names: Arc<[LuaString]>,
}

impl HookFactory {
    /// Creates the factory, and the `board` table that all of its hooks share.
    pub fn new(sandbox: &Arc<Sandbox>, bindings: Arc<LuaBindings>) -> Result<Self, Diagnostic> {
        let lua = &sandbox.lua;
        let board = bindings.board.clone();
        let direction_names: mlua::Result<_> = board
            .directions()
            .map(|direction| lua.create_string(&board[direction].name))
            .collect();
        let board_api = BoardApi::new(lua, bindings, sandbox.budget.clone());
        Ok(Self {
            sandbox: sandbox.clone(),
            board_api: board_api.map_err(|error| sandbox.diagnostic(&error))?,
            direction_names: direction_names.map_err(|error| sandbox.diagnostic(&error))?,
        })
    }

    /// Wraps a script's `can_step(piece, direction, cells)`.
    pub fn can_step_hook(&self, function: Function) -> StepHook {
        // Making the list of cells takes longer than the rest of a call, and few hooks look at it.
        let info = function.info();
        let takes_cells = info.num_params > 2 || info.is_vararg;
        let hook = self.bind(function);
        Box::new(move |piece, direction, cells| hook.can_step(piece, direction, cells, takes_cells))
    }

    /// Wraps a script's `move(board, grabbed, direction)`.
    pub fn move_hook(&self, function: Function) -> MoveHook {
        let hook = self.bind(function);
        Box::new(move |scratch, step| hook.make_move(scratch, step))
    }

    /// Wraps a script's `won(board)` or `lost(board)`.
    pub fn test_hook(&self, function: Function) -> TestHook {
        let hook = self.bind(function);
        Box::new(move |scratch| hook.test(scratch))
    }

    /// Wraps a script's `lost(board)`, for the reason that it returns after its answer.
    pub fn reason_hook(&self, function: Function) -> ReasonHook {
        let hook = self.bind(function);
        Box::new(move |scratch| hook.reason(scratch))
    }

    /// Wraps a script's `estimate(board)`.
    pub fn estimate_hook(&self, function: Function) -> EstimateHook {
        let hook = self.bind(function);
        Box::new(move |scratch| hook.estimate(scratch))
    }

    /// Wraps a script's `notation(word)`.
    pub fn notation_hook(&self, function: Function) -> NotationHook {
        let hook = self.bind(function);
        Box::new(move |word| hook.translate_notation(word))
    }

    /// Wraps a script's `shuffle(board, random)`.
    pub fn deal_hook(&self, function: Function) -> DealHook {
        let hook = self.bind(function);
        Box::new(move |scratch, seed| hook.deal(scratch, seed))
    }

    fn bind(&self, function: Function) -> LuaHook {
        LuaHook {
            sandbox: self.sandbox.clone(),
            board_api: self.board_api.clone(),
            direction_names: self.direction_names.clone(),
            function,
        }
    }
}

/// One of the script's functions, with what is needed to call it.
struct LuaHook {
    sandbox: Arc<Sandbox>,
    board_api: Arc<BoardApi>,
    direction_names: Arc<[LuaString]>,
    function: Function,
}

/// What a hook returned, and the board as the hook left it.
struct HookOutput<R> {
    returned: R,
    scratch: ScratchBoard,
}

impl LuaHook {
    fn can_step(
        &self,
        piece: PieceId,
        direction: Direction,
        cells: &[Cell],
        takes_cells: bool,
    ) -> Result<bool, Diagnostic> {
        let cost = CACHED_ANSWER_COST + CACHED_CELL_COST * cells.len();
        // A failure can be ignored here. The call below then fails too, and says at which line.
        self.sandbox.budget.charge(cost).ok();

        let bindings = &self.board_api.bindings;
        let arguments = (
            bindings.piece_table(piece),
            &self.direction_names[direction.index()],
            takes_cells.then(|| bindings.cell_tables(cells)),
        );
        self.sandbox.call(&self.function, arguments)
    }

    fn make_move(&self, scratch: ScratchBoard, step: Step) -> Result<Verdict, Diagnostic> {
        let bindings = &self.board_api.bindings;
        let grabbed = match step.grab {
            Grab::Piece(piece) => Some(bindings.piece_table(piece)),
            Grab::Cell(cell) => Some(bindings.cell_table(cell)),
            Grab::Board => None,
        };
        let direction = &self.direction_names[step.direction.index()];
        let output = self.call_with_board(scratch, (grabbed, direction), DEFAULT_SEED)?;

        let (allowed, reason): (Value, Value) = output.returned;
        if let Some(refusal) = read_refusal(&allowed, &reason) {
            return Ok(Err(refusal));
        }
        let (position, changes) = self.finish(output.scratch)?;
        if changes_nothing(&position, &changes) {
            return Ok(Err(Refusal::NoChange));
        }
        Ok(Ok(changes))
    }

    fn test(&self, scratch: ScratchBoard) -> Result<bool, Diagnostic> {
        let output = self.call_with_board(scratch, (), DEFAULT_SEED)?;
        Ok(output.returned)
    }

    /// The text that the function returns second. A failure counts as no text, because it has been
    /// reported already, when the function was asked for its answer.
    fn reason(&self, scratch: ScratchBoard) -> Option<String> {
        let output = self.call_with_board(scratch, (), DEFAULT_SEED).ok()?;
        let (_answer, reason): (Value, Value) = output.returned;
        reason.as_string().map(read_reason)
    }

    fn estimate(&self, scratch: ScratchBoard) -> Result<u32, Diagnostic> {
        let output = self.call_with_board::<Value>(scratch, (), DEFAULT_SEED)?;
        match as_float(&output.returned) {
            Some(estimate) if estimate >= 0.0 => Ok(estimate as u32),
            _ => Err(self.error("estimate must return a number from 0 up")),
        }
    }

    fn translate_notation(&self, word: &str) -> Result<Option<String>, Diagnostic> {
        match self.sandbox.call(&self.function, word)? {
            Value::String(moves) => Ok(Some(moves.to_string_lossy())),
            _ => Ok(None),
        }
    }

    fn deal(&self, scratch: ScratchBoard, seed: u64) -> Result<Position, Diagnostic> {
        let output = self.call_with_board::<()>(scratch, &self.sandbox.random_function, seed)?;
        let (position, _changes) = self.finish(output.scratch)?;
        Ok(position)
    }

    /// Calls the function with `board` followed by `arguments`. The `seed` is for `math.random`.
    fn call_with_board<R: FromLuaMulti>(
        &self,
        scratch: ScratchBoard,
        arguments: impl IntoLuaMulti,
        seed: u64,
    ) -> Result<HookOutput<R>, Diagnostic> {
        let arguments = (&self.board_api.table, arguments);
        self.board_api.attach(scratch, Access::Edit);
        let result = self.sandbox.call_seeded(&self.function, arguments, seed);
        let scratch = self.board_api.detach();

        let returned = result?;
        let Some(scratch) = scratch else {
            return Err(self.error("a hook was called from two threads at once"));
        };
        Ok(HookOutput { returned, scratch })
    }

    /// Checks the hook's edits, and returns the new position and the changes that led to it.
    fn finish(&self, scratch: ScratchBoard) -> Result<(Position, Changes), Diagnostic> {
        let finished = scratch.finish();
        finished.map_err(|bad_edit| self.error(&bad_edit.to_string()))
    }

    /// Makes a diagnostic at the line on which the function is defined.
    fn error(&self, message: &str) -> Diagnostic {
        self.sandbox.location_of(&self.function).diagnostic(message)
    }
}

/// Interprets the two values that a `move` hook returned. `None` means that the move is allowed.
fn read_refusal(allowed: &Value, reason: &Value) -> Option<Refusal> {
    match (allowed, reason) {
        (Value::Boolean(false) | Value::Nil, Value::String(reason)) => {
            Some(Refusal::Because(read_reason(reason)))
        }
        (Value::Boolean(false), _) => Some(Refusal::Forbidden),
        _ => None,
    }
}

/// Makes a script's text fit to show to the player.
fn read_reason(text: &LuaString) -> String {
    let reason = printable(&text.to_string_lossy());
    reason.chars().take(MAX_REASON_CHARS).collect()
}

/// Whether the stages of a move that ended at `end` also started there.
fn changes_nothing(end: &Position, stages: &[Change]) -> bool {
    // A stage always changes something, so it takes a second one to undo it.
    if stages.len() == 1 {
        return false;
    }
    let mut start = end.clone();
    for stage in stages.iter().rev() {
        start.apply(&stage.reversed());
    }
    start == *end
}
