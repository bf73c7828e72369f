//! The `board` table that hooks receive as their first argument.

mod methods;

use std::sync::{Arc, Mutex};

use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, Result, Table, Value};

use super::bindings::LuaBindings;
use super::sandbox::CALL_COST;
use crate::lock::lock;
use crate::puzzle::{Budget, ScratchBoard};

/// A method may scan the whole board, so each call costs one more instruction for this many cells.
const CELLS_PER_INSTRUCTION: usize = 32;

/// The Lua `board` object of one puzzle.
///
/// The same table is used in every call of a hook. Its methods act on the scratch board that is
/// attached to it for that call.
pub struct BoardApi {
    /// The table that Lua sees as `board`.
    pub table: Table,
    /// The Lua tables of the board's cells and pieces.
    pub bindings: Arc<LuaBindings>,
    /// The board of the running hook, or `None` between calls.
    attached: Mutex<Option<AttachedBoard>>,
    budget: Budget,
}

/// What a hook may do with the board, or what a method does with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// The position is only read.
    Read,
    /// The position may be changed.
    Edit,
}

/// The scratch board that the methods of `board` act on during one call of a hook.
struct AttachedBoard {
    scratch: ScratchBoard,
    access: Access,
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
            attached: Mutex::default(),
            budget,
        });

        api.add_method(lua, "at", Access::Read, methods::at)?;
        api.add_method(lua, "any_on", Access::Read, methods::any_on)?;
        api.add_method(lua, "where", Access::Read, methods::where_is)?;
        api.add_method(lua, "ordered_cells", Access::Read, methods::ordered_cells)?;
        api.add_method(lua, "piece", Access::Read, methods::piece)?;
        api.add_method(lua, "cell", Access::Read, methods::cell)?;
        api.add_method(lua, "variable", Access::Read, methods::variable)?;
        api.add_method(lua, "property", Access::Read, methods::property)?;

        api.add_method(lua, "step", Access::Edit, methods::step)?;
        api.add_method(lua, "place", Access::Edit, methods::place)?;
        api.add_method(lua, "remove", Access::Edit, methods::remove)?;
        api.add_method(lua, "add", Access::Edit, methods::add)?;
        api.add_method(lua, "set_variable", Access::Edit, methods::set_variable)?;
        api.add_method(lua, "set_property", Access::Edit, methods::set_property)?;
        api.add_method(lua, "random", Access::Edit, methods::random)?;
        api.add_method(lua, "stage", Access::Edit, methods::stage)?;
        api.add_method(lua, "sound", Access::Edit, methods::sound)?;
        Ok(api)
    }

    /// Makes the methods of `board` act on `scratch`, until [`BoardApi::detach`] is called.
    pub fn attach(&self, scratch: ScratchBoard, access: Access) {
        *lock(&self.attached) = Some(AttachedBoard { scratch, access });
    }

    /// Returns the scratch board that was attached, with the script's edits. The result is `None` if
    /// another thread has taken it in the meantime.
    pub fn detach(&self) -> Option<ScratchBoard> {
        let attached = lock(&self.attached).take()?;
        Some(attached.scratch)
    }

    fn add_method<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Arc<Self>,
        lua: &Lua,
        name: &'static str,
        access: Access,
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
            let Ok(mut guard) = api.attached.try_lock() else {
                return Err(used_outside_its_call());
            };
            let attached = guard.as_mut().ok_or_else(used_outside_its_call)?;
            if access == Access::Edit && attached.access == Access::Read {
                return Err(Error::runtime(format!(
                    "board:{name} changes the position, which look and floor can only read"
                )));
            }
            method(&api.bindings, &mut attached.scratch, arguments)
        })?;
        self.table.set(name, function)
    }
}

fn used_outside_its_call() -> Error {
    Error::runtime("a board can be used only in the call that it was given to")
}
