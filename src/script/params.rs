//! Reads the `params` that a script offers, and checks the player's choices against them.

use mlua::Value;

use super::field::Field;
use super::field_error::{FieldError, FieldResult};
use super::field_key::FieldKey;
use super::inputs::Params;
use super::spelling::suggestion;
use crate::puzzle::{Param, ParamRange};

const MAX_PARAMS: usize = 8;
const MAX_CHOICES: usize = 100;

/// A param whose value has been settled: the player's choice, or else the default.
pub struct ResolvedParam {
    /// The param as the player sees it.
    pub param: Param,
    /// The param's value as the script sees it.
    pub lua_value: Value,
}

/// Reads a script's list of `params`, and gives each the value in `chosen` or else its default.
pub fn read_params(list: &Field, chosen: &Params) -> FieldResult<Vec<ResolvedParam>> {
    list.list_of(MAX_PARAMS, |spec| {
        spec.allow_only(&["name", "default", "min", "max", "choices"])?;
        let name = spec.get("name")?.id()?;
        let reader = ParamReader {
            list,
            spec,
            typed: chosen.get(&name),
            name,
        };
        if spec.has("choices") {
            reader.read_choices()
        } else {
            reader.read_range()
        }
    })
}

struct ParamReader<'a> {
    /// The whole `params` field.
    list: &'a Field<'a>,
    /// The table that declares this param.
    spec: &'a Field<'a>,
    name: String,
    /// The value that the player typed, if any.
    typed: Option<&'a String>,
}

impl ParamReader<'_> {
    fn read_choices(self) -> FieldResult<ResolvedParam> {
        let choices = self.spec.get("choices")?;
        let choices = choices.list(MAX_CHOICES)?;
        let names: Vec<String> = choices
            .iter()
            .map(Field::text)
            .collect::<FieldResult<_>>()?;
        let default = self.spec.get("default")?.choice(&names)?;
        let selected = match self.typed {
            Some(typed) => self.find_choice(typed, &names)?,
            None => default,
        };
        Ok(ResolvedParam {
            param: Param {
                name: self.name,
                value: names[selected].clone(),
                is_default: selected == default,
                range: ParamRange::Choices(names),
            },
            lua_value: choices[selected].value.clone(),
        })
    }

    fn find_choice(&self, typed: &str, names: &[String]) -> FieldResult<usize> {
        if let Some(offset) = names.iter().position(|name| name == typed) {
            return Ok(offset);
        }
        let allowed = names.join(", ");
        let advice = suggestion(typed, names);
        Err(self.typed_value_error(format!("must be one of {allowed}, not '{typed}'{advice}")))
    }

    fn read_range(self) -> FieldResult<ResolvedParam> {
        let min = self.spec.get("min")?.whole_number(i32::MIN..=i32::MAX)?;
        let max = self.spec.get("max")?.whole_number(min..=i32::MAX)?;
        let default = self.spec.get("default")?.whole_number(min..=max)?;
        let number = match self.typed {
            Some(typed) => self.parse_number(typed, min, max)?,
            None => default,
        };
        Ok(ResolvedParam {
            param: Param {
                name: self.name,
                value: number.to_string(),
                is_default: number == default,
                range: ParamRange::Range(min..=max),
            },
            lua_value: Value::Integer(number.into()),
        })
    }

    fn parse_number(&self, typed: &str, min: i32, max: i32) -> FieldResult<i32> {
        match typed.parse() {
            Ok(number) if (min..=max).contains(&number) => Ok(number),
            _ => Err(self.typed_value_error(format!(
                "must be a whole number from {min} to {max}, not {typed}"
            ))),
        }
    }

    /// An error in the player's value, which calls the param `params.NAME` and not `params[1]`.
    fn typed_value_error(&self, complaint: String) -> FieldError {
        let key = FieldKey::Name(self.name.clone());
        self.list.child(key, Value::Nil).error(complaint)
    }
}
