//! The `board` that hooks are handed, and the script's own tables for its cells and pieces.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, LuaString, Result, Table, Value};

use super::field::{describe, whole_number};
use super::lock;
use super::sandbox::CALL_COST;
use crate::board::{Board, Cell, Direction, Kind, MAX_CELLS, PieceId, Placement};
use crate::puzzle::{Budget, ScratchBoard};

/// The tables that a script listed as its cells, or as its pieces. Hooks get those very tables back, with
/// whatever fields a plugin has put in them.
pub struct Roll {
    tables: Vec<Table>,
    by_address: HashMap<usize, usize>,
}

impl Roll {
    pub fn new(tables: Vec<Table>) -> Self {
        let by_address = tables
            .iter()
            .map(|table| table.to_pointer().addr())
            .zip(0..)
            .collect();
        Self { tables, by_address }
    }

    pub fn table(&self, index: usize) -> Table {
        self.tables[index].clone()
    }

    pub fn index_of(&self, value: &Value) -> Option<usize> {
        self.by_address
            .get(&value.as_table()?.to_pointer().addr())
            .copied()
    }
}

/// How the parts of a board appear in Lua.
pub struct Parts {
    pub board: Arc<Board>,
    pub cells: Roll,
    pub pieces: Roll,
    pub kinds: HashMap<String, Kind>,
}

impl Parts {
    fn cell(&self, value: &Value) -> Result<Cell> {
        self.cells
            .index_of(value)
            .map(Cell::new)
            .ok_or_else(|| not_a("cell", value))
    }

    fn piece(&self, value: &Value) -> Result<PieceId> {
        self.pieces
            .index_of(value)
            .map(PieceId::new)
            .ok_or_else(|| not_a("piece", value))
    }

    /// One cell, or a list of them.
    fn placement(&self, value: &Value) -> Result<Placement> {
        match value
            .as_table()
            .filter(|list| list.raw_len() > 0 || list.is_empty())
        {
            Some(list) => list
                .sequence_values()
                .take(MAX_CELLS)
                .map(|cell| self.cell(&cell?))
                .collect(),
            None => Ok(Placement::from_slice(&[self.cell(value)?])),
        }
    }

    fn direction(&self, value: &Value) -> Result<Direction> {
        let named = value
            .as_string()
            .and_then(|name| self.board.direction_named(&name.to_str().ok()?));
        named.ok_or_else(|| wrong("the name of one of this board's directions", value))
    }

    fn variable(&self, owner: Option<PieceId>, name: &LuaString) -> Result<usize> {
        let name = name.to_str()?;
        let found = self
            .board
            .variables()
            .iter()
            .position(|known| known.owner == owner && known.name == *name);
        found.ok_or_else(|| {
            let list = owner.map_or("variables".into(), |piece| {
                format!("the properties of {}", self.board[piece].id)
            });
            Error::runtime(format!("'{}' is not declared in {list}", &*name))
        })
    }
}

fn wrong(wanted: &str, value: &Value) -> Error {
    Error::runtime(format!("expected {wanted}, not {}", describe(value)))
}

fn not_a(part: &str, value: &Value) -> Error {
    let shown = describe(value);
    let advice = if value.is_string() {
        format!("; write board:{part}({shown})")
    } else {
        String::new()
    };
    Error::runtime(format!(
        "expected a {part} of this board, not {shown}{advice}"
    ))
}

fn small_number(value: &Value) -> Result<i32> {
    let number = whole_number(value).and_then(|number| i32::try_from(number).ok());
    number.ok_or_else(|| wrong("a whole number of 32 bits", value))
}

/// One table serves as `board` in every call. The draft behind it is put in for the length of a call.
pub struct BoardApi {
    pub table: Table,
    pub parts: Arc<Parts>,
    draft: Mutex<Option<ScratchBoard>>,
    budget: Budget,
}

impl BoardApi {
    pub fn new(lua: &Lua, parts: Arc<Parts>, budget: Budget) -> Result<Arc<Self>> {
        let api = Arc::new(Self {
            table: lua.create_table()?,
            parts,
            draft: Mutex::default(),
            budget,
        });
        api.table.set("cells", api.parts.cells.tables.as_slice())?;
        api.table
            .set("pieces", api.parts.pieces.tables.as_slice())?;
        api.add_questions(lua)?;
        api.add_edits(lua)?;
        Ok(api)
    }

    /// Lends `draft` to the script while `call` runs, and returns it with the script's edits.
    pub fn lend<R>(
        &self,
        draft: ScratchBoard,
        call: impl FnOnce() -> R,
    ) -> (R, Option<ScratchBoard>) {
        *lock(&self.draft) = Some(draft);
        let returned = call();
        (returned, lock(&self.draft).take())
    }

    fn add_questions(self: &Arc<Self>, lua: &Lua) -> Result<()> {
        self.method(lua, "at", |parts, draft, cell: Value| {
            Ok(draft
                .at(parts.cell(&cell)?)
                .map(|piece| parts.pieces.table(piece.index())))
        })?;
        self.method(lua, "where", |parts, draft, piece: Value| {
            let cells = draft.cells_of(parts.piece(&piece)?);
            Ok(cells
                .iter()
                .map(|cell| parts.cells.table(cell.index()))
                .collect::<Vec<_>>())
        })?;
        self.method(lua, "piece", |parts, _, id: LuaString| {
            Ok(parts
                .board
                .piece_named(&id.to_str()?)
                .map(|piece| parts.pieces.table(piece.index())))
        })?;
        self.method(lua, "cell", |parts, _, (id, more): (LuaString, Value)| {
            if !more.is_nil() {
                return Err(Error::runtime(
                    "a cell goes by one id, as in board:cell(\"r1c4\")",
                ));
            }
            Ok(parts
                .board
                .cell_named(&id.to_str()?)
                .map(|cell| parts.cells.table(cell.index())))
        })?;
        self.method(lua, "variable", |parts, draft, name: LuaString| {
            Ok(draft.value(parts.variable(None, &name)?))
        })?;
        self.method(
            lua,
            "property",
            |parts, draft, (piece, name): (Value, LuaString)| {
                Ok(draft.value(parts.variable(Some(parts.piece(&piece)?), &name)?))
            },
        )
    }

    fn add_edits(self: &Arc<Self>, lua: &Lua) -> Result<()> {
        self.method(
            lua,
            "step",
            |parts, draft, (piece, direction): (Value, Value)| {
                draft
                    .step(parts.piece(&piece)?, parts.direction(&direction)?)
                    .map_err(Error::external)
            },
        )?;
        self.method(
            lua,
            "place",
            |parts, draft, (piece, cells): (Value, Value)| {
                draft
                    .place(parts.piece(&piece)?, parts.placement(&cells)?)
                    .map_err(Error::runtime)
            },
        )?;
        self.method(lua, "remove", |parts, draft, piece: Value| {
            draft
                .place(parts.piece(&piece)?, Placement::new())
                .map_err(Error::runtime)
        })?;
        self.method(
            lua,
            "add",
            |parts, draft, (kind, cells): (LuaString, Value)| {
                let wanted = parts.kinds.get(&*kind.to_str()?).copied();
                let wanted = wanted
                    .ok_or_else(|| wrong("the kind of one of the pieces", &Value::String(kind)))?;
                let mut alike = parts
                    .board
                    .pieces()
                    .filter(|&piece| parts.board[piece].kind == wanted);
                let Some(spare) = alike.find(|&piece| draft.cells_of(piece).is_empty()) else {
                    return Ok(None);
                };
                draft
                    .place(spare, parts.placement(&cells)?)
                    .map_err(Error::runtime)?;
                Ok(Some(parts.pieces.table(spare.index())))
            },
        )?;
        self.method(
            lua,
            "set_variable",
            |parts, draft, (name, value): (LuaString, Value)| {
                draft.set_value(parts.variable(None, &name)?, small_number(&value)?);
                Ok(())
            },
        )?;
        self.method(
            lua,
            "set_property",
            |parts, draft, (piece, name, value): (Value, LuaString, Value)| {
                draft.set_value(
                    parts.variable(Some(parts.piece(&piece)?), &name)?,
                    small_number(&value)?,
                );
                Ok(())
            },
        )?;
        self.method(lua, "stage", |_, draft, ()| {
            draft.end_stage().map_err(Error::runtime)
        })
    }

    fn method<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Arc<Self>,
        lua: &Lua,
        name: &'static str,
        body: impl Fn(&Parts, &mut ScratchBoard, A) -> Result<R> + Send + 'static,
    ) -> Result<()> {
        // Lua could never collect a table that its own functions held on to through Rust.
        let (api, cost) = (
            Arc::downgrade(self),
            CALL_COST + self.parts.board.cells().len() / 32,
        );
        let method = move |_: &Lua, (board, arguments): (Value, A)| {
            let misplaced =
                || Error::runtime("a board can be used only in the call that it was given to");
            let api = api.upgrade().ok_or_else(misplaced)?;
            if board.as_table() != Some(&api.table) {
                return Err(Error::runtime(format!(
                    "write board:{name}(…), with a colon"
                )));
            }
            api.budget.charge(cost).map_err(Error::runtime)?;
            // The lock is taken already if `board:step` has called `can_step`, and that uses a board it kept.
            let mut lent = api.draft.try_lock().ok();
            let draft = lent.as_mut().and_then(|lent| lent.as_mut());
            body(&api.parts, draft.ok_or_else(misplaced)?, arguments)
        };
        self.table.set(name, lua.create_function(method)?)
    }
}
