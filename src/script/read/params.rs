//! Reads the choices that a script offers, and holds the player's to them.

use mlua::Value;

use crate::puzzle::{Param, ParamRange};
use crate::script::Params;
use crate::script::field::{Field, Read, suggestion};
use crate::script::locator::Key;

const MOST_PARAMS: usize = 8;

/// Each param with its value in Lua: the one in `chosen`, or else its default.
pub fn read(params: &Field, chosen: &Params) -> Read<Vec<(Param, Value)>> {
    params
        .list(MOST_PARAMS)?
        .iter()
        .map(|param| one(params, param, chosen))
        .collect()
}

fn one(params: &Field, param: &Field, chosen: &Params) -> Read<(Param, Value)> {
    param.allow_only(&["name", "default", "min", "max", "choices"])?;
    let (name, default, choices) = (
        param.get("name")?.id()?,
        param.get("default")?,
        param.get("choices")?,
    );
    let typed = chosen.get(&name);
    let refuse = |predicate: String| {
        params
            .child(Key::Name(name.clone()), Value::Nil)
            .problem(predicate)
    };
    let (offer, text, value) = if choices.is_given() {
        let choices = choices.list(100)?;
        let names = choices.iter().map(Field::text).collect::<Read<Vec<_>>>()?;
        let mut place = default.choice(&names)?;
        if let Some(typed) = typed {
            let wrong = || {
                refuse(format!(
                    "must be one of {}, not '{typed}'{}",
                    names.join(", "),
                    suggestion(typed, &names)
                ))
            };
            place = names
                .iter()
                .position(|name| name == typed)
                .ok_or_else(wrong)?;
        }
        (
            ParamRange::Choices(names.clone()),
            names[place].clone(),
            choices[place].value.clone(),
        )
    } else {
        let min = param.get("min")?.whole(i32::MIN..=i32::MAX)?;
        let max = param.get("max")?.whole(min..=i32::MAX)?;
        let mut number = default.whole(min..=max)?;
        if let Some(typed) = typed {
            let wrong = || {
                refuse(format!(
                    "must be a whole number from {min} to {max}, not {typed}"
                ))
            };
            number = typed
                .parse()
                .ok()
                .filter(|number| (min..=max).contains(number))
                .ok_or_else(wrong)?;
        }
        (
            ParamRange::Range(min..=max),
            number.to_string(),
            Value::Integer(number.into()),
        )
    };
    Ok((
        Param {
            name,
            offer,
            value: text,
        },
        value,
    ))
}
