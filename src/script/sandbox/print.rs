//! The Rust function behind a script's `print`.

use mlua::{Error, Function, Lua, LuaString};

use crate::puzzle::{Budget, printable};
use crate::script::inputs::Log;

// Printing is expensive, so that a script runs out of budget before it can flood the log.
const COST_PER_CALL: usize = 5000;
const COST_PER_BYTE: usize = 10;

/// Creates a Lua function that takes one string, and sends each of its lines to `log`.
pub fn create_log_function(lua: &Lua, budget: Budget, log: Log) -> mlua::Result<Function> {
    lua.create_function(move |_, text: LuaString| {
        let cost = COST_PER_CALL + COST_PER_BYTE * text.as_bytes().len();
        budget.charge(cost).map_err(Error::runtime)?;
        for line in text.to_string_lossy().split('\n') {
            log(&printable(line));
        }
        Ok(())
    })
}
