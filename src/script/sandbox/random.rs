//! `math.random` on the host's generator, which gives the same numbers on every run.

use std::sync::{Arc, Mutex};

use mlua::{Error, Function, Lua, Value};

use crate::puzzle::Random;
use crate::script::lock;

pub fn draw(lua: &Lua, generator: &Arc<Mutex<Random>>) -> mlua::Result<Function> {
    let generator = generator.clone();
    lua.create_function(move |_, bounds: (Option<i64>, Option<i64>)| {
        let mut generator = lock(&generator);
        let (low, high) = match bounds {
            (None, _) => return Ok(Value::Number(generator.fraction())),
            (Some(0), None) => (i64::MIN, i64::MAX),
            (Some(high), None) => (1, high),
            (Some(low), Some(high)) => (low, high),
        };
        if low > high {
            return Err(Error::runtime(format!(
                "random has no number to give from {low} to {high}"
            )));
        }
        let offset = match high.abs_diff(low).checked_add(1) {
            Some(count) => generator.below(count),
            None => generator.bits(),
        };
        Ok(Value::Integer(low.wrapping_add_unsigned(offset)))
    })
}

pub fn reseed(lua: &Lua, generator: &Arc<Mutex<Random>>) -> mlua::Result<Function> {
    let generator = generator.clone();
    lua.create_function(move |_, seed: Option<i64>| {
        *lock(&generator) = Random::new(seed.unwrap_or(0).cast_unsigned());
        Ok(())
    })
}
