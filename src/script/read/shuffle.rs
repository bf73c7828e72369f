//! Reads the `shuffle` field.

use mlua::Value;

use crate::puzzle::{Shuffle, ShuffleMethod};
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::hooks::HookFactory;
use crate::script::locator::Locator;

/// The number of random moves in a shuffle whose table gives no `moves`.
const DEFAULT_SHUFFLE_MOVES: u32 = 300;
const MAX_SHUFFLE_MOVES: u32 = 1_000_000;
/// The seed of `board:random` in a script that has `shuffle = false`.
const FIXED_CHANCE_SEED: u64 = 0;
/// The largest integer that Lua has.
const MAX_SEED: u64 = i64::MAX.cast_unsigned();

/// Reads how the puzzle is dealt. `None` means that every game begins alike. If `moves_use_chance`,
/// even a puzzle that does not shuffle has a seed, for `board:random`.
pub fn read_shuffle(
    description: &Field,
    hooks: &HookFactory,
    locator: &Locator,
    moves_use_chance: bool,
) -> FieldResult<Option<Shuffle>> {
    let field = &description.get("shuffle")?;
    let shuffle = |method, seed| Shuffle {
        method,
        seed,
        location: locator.location(&field.path(), None),
    };
    let chance_only = |seed| moves_use_chance.then(|| shuffle(ShuffleMethod::ChanceOnly, seed));
    match &field.value {
        Value::Nil => Ok(chance_only(None)),
        Value::Boolean(false) => Ok(chance_only(Some(FIXED_CHANCE_SEED))),
        Value::Function(function) => {
            let hook = hooks.deal_hook(function.clone());
            Ok(Some(shuffle(ShuffleMethod::Scripted(hook), None)))
        }
        Value::Table(_) => {
            field.allow_only(&["moves", "seed"])?;
            let moves =
                field.optional("moves", |moves| moves.whole_number(1..=MAX_SHUFFLE_MOVES))?;
            let moves = moves.unwrap_or(DEFAULT_SHUFFLE_MOVES);
            let seed = field.optional("seed", |seed| seed.whole_number(0..=MAX_SEED))?;
            Ok(Some(shuffle(ShuffleMethod::Walk { moves }, seed)))
        }
        _ => Err(field.expected("a table such as { moves = 300 }, a function, or false")),
    }
}
