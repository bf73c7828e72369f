//! `math.random` and `math.randomseed` on the host's generator, which is the same on every run.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use mlua::{Error, Function, Lua, Value};

use crate::lock::lock;
use crate::puzzle::Random;

/// The random number generator of one Lua state.
pub type SharedRandom = Arc<Mutex<Random>>;

/// Creates the sandbox's `math.random`, which takes the same arguments as Lua's own.
pub fn create_random_function(lua: &Lua, generator: SharedRandom) -> mlua::Result<Function> {
    lua.create_function(move |_, arguments: (Option<i64>, Option<i64>)| {
        let mut generator = lock(&generator);
        let range = match arguments {
            (None, _) => return Ok(Value::Number(generator.fraction())),
            (Some(0), None) => i64::MIN..=i64::MAX,
            (Some(high), None) => 1..=high,
            (Some(low), Some(high)) => low..=high,
        };
        random_integer(&mut generator, range).map(Value::Integer)
    })
}

/// Creates the sandbox's `math.randomseed`. Without an argument, it uses the seed 0.
pub fn create_randomseed_function(lua: &Lua, generator: SharedRandom) -> mlua::Result<Function> {
    lua.create_function(move |_, seed: Option<i64>| {
        *lock(&generator) = Random::new(seed.unwrap_or(0).cast_unsigned());
        Ok(())
    })
}

fn random_integer(generator: &mut Random, range: RangeInclusive<i64>) -> mlua::Result<i64> {
    let (low, high) = range.into_inner();
    if low > high {
        let message = format!("random has no number to give from {low} to {high}");
        return Err(Error::runtime(message));
    }
    let offset = match high.abs_diff(low).checked_add(1) {
        Some(count) => generator.below(count),
        // The range holds all 2^64 integers.
        None => generator.bits(),
    };
    Ok(low.wrapping_add_unsigned(offset))
}
