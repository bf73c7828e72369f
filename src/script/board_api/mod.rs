//! The `board` table that hooks receive as their first argument.

mod methods;

use std::sync::{Arc, Mutex};

use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, Result, Table, Value};

use super::bindings::LuaBindings;
use super::lock::lock;
use super::sandbox::CALL_COST;
use crate::puzzle::{Budget, ScratchBoard};

/// A method may scan the whole board, so each call costs one more instruction for this many cells.
const CELLS_PER_INSTRUCTION: usize = 32;

/// The Lua `board` object of one puzzle.
///
/// The same table is used in every call of a hook. Its methods act on the scratch board that has
/// been lent to it for that call.
pub struct BoardApi {
    /// The table that Lua sees as `board`.
    pub table: Table,
    /// The Lua tables of the board's cells and pieces.
    pub bindings: Arc<LuaBindings>,
    /// `None` between calls.
    scratch: Mutex<Option<ScratchBoard>>,
    budget: Budget,
}

impl BoardApi {
    /// Creates the `board` table with all of its fields and methods.
    pub fn new(lua: &Lua, bindings: Arc<LuaBindings>, budget: Budget) -> Result<Arc<Self>> {
        let table = lua.create_table()?;
        table.set("cells", bindings.cells.tables())?;
        table.set("pieces", bindings.pieces.tables())?;
        let api = Arc::new(Self {
            table,
            bindings,
            scratch: Mutex::default(),
            budget,
        });

        api.add_method(lua, "at", methods::at)?;
        api.add_method(lua, "where", methods::where_is)?;
        api.add_method(lua, "piece", methods::piece)?;
        api.add_method(lua, "cell", methods::cell)?;
        api.add_method(lua, "variable", methods::variable)?;
        api.add_method(lua, "property", methods::property)?;

        api.add_method(lua, "step", methods::step)?;
        api.add_method(lua, "place", methods::place)?;
        api.add_method(lua, "remove", methods::remove)?;
        api.add_method(lua, "add", methods::add)?;
        api.add_method(lua, "set_variable", methods::set_variable)?;
        api.add_method(lua, "set_property", methods::set_property)?;
        api.add_method(lua, "stage", methods::stage)?;
        Ok(api)
    }

    /// Makes the methods of `board` act on `scratch`, until [`BoardApi::take_back`] is called.
    pub fn lend(&self, scratch: ScratchBoard) {
        *lock(&self.scratch) = Some(scratch);
    }

    /// Returns the scratch board that was lent, with the script's edits. The result is `None` if
    /// another thread has taken it in the meantime.
    pub fn take_back(&self) -> Option<ScratchBoard> {
        lock(&self.scratch).take()
    }

    fn add_method<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Arc<Self>,
        lua: &Lua,
        name: &'static str,
        method: impl Fn(&LuaBindings, &mut ScratchBoard, A) -> Result<R> + Send + 'static,
    ) -> Result<()> {
        // With a strong reference, the table would own itself through Rust, and never be collected.
        let weak_api = Arc::downgrade(self);
        let cost = CALL_COST + self.bindings.board.cells().len() / CELLS_PER_INSTRUCTION;
        let function = lua.create_function(move |_, (receiver, arguments): (Value, A)| {
            let api = weak_api.upgrade().ok_or_else(used_outside_its_call)?;
            if receiver.as_table() != Some(&api.table) {
                let advice = format!("write board:{name}(…), with a colon");
                return Err(Error::runtime(advice));
            }
            api.budget.charge(cost).map_err(Error::runtime)?;
            // The lock is already held if `board:step` has called a `can_step` hook, and that hook
            // uses a board that it saved earlier.
            let Ok(mut lent) = api.scratch.try_lock() else {
                return Err(used_outside_its_call());
            };
            let scratch = lent.as_mut().ok_or_else(used_outside_its_call)?;
            method(&api.bindings, scratch, arguments)
        })?;
        self.table.set(name, function)
    }
}

fn used_outside_its_call() -> Error {
    Error::runtime("a board can be used only in the call that it was given to")
}
