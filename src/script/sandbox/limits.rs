//! The limits on a script's memory and running time.

use mlua::{Error, HookTriggers, Lua, VmState};

use crate::puzzle::Budget;

/// The most memory that one Lua state may use, in bytes.
pub const MEMORY_LIMIT: usize = 64 << 20;

/// What a call between Rust and Lua costs, in Lua instructions.
pub const CALL_COST: usize = 30;

/// How many instructions Lua runs between two charges to the budget. The number is small because
/// a single instruction can take milliseconds.
const CHARGE_INTERVAL: u32 = 64;

/// Makes Lua charge `budget` for each instruction, and raise an error once the budget is spent.
pub fn enforce_budget(lua: &Lua, budget: Budget) -> mlua::Result<()> {
    set_budget_hook(lua, budget, CHARGE_INTERVAL)
}

fn set_budget_hook(lua: &Lua, budget: Budget, interval: u32) -> mlua::Result<()> {
    let triggers = HookTriggers::new().every_nth_instruction(interval);
    lua.set_global_hook(triggers, move |lua, _| charge(lua, &budget, interval))
}

/// Charges for the `interval` instructions that have just run.
fn charge(lua: &Lua, budget: &Budget, interval: u32) -> mlua::Result<VmState> {
    let charged = budget.charge_timed(interval as usize);
    // While the budget is spent every instruction fails, so that `pcall` in a loop gets nowhere.
    let next_interval = if charged.is_ok() { CHARGE_INTERVAL } else { 1 };
    if next_interval != interval {
        set_budget_hook(lua, budget.clone(), next_interval)?;
    }
    match charged {
        Ok(()) => Ok(VmState::Continue),
        Err(exceeded) => {
            // mlua adds no traceback to a hook's error, and without one it would have no line.
            let traceback = lua.traceback(Some(&exceeded.to_string()), 0)?;
            Err(Error::runtime(traceback.to_string_lossy()))
        }
    }
}
