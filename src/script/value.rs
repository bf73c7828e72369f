//! Conversions of single Lua values.

use mlua::Value;

/// The longest string that a message quotes, in bytes.
const MAX_QUOTED_BYTES: usize = 40;

/// Returns the value of an integer, or of a float such as `4 / 2` that has no fraction.
/// Any other value gives `None`.
pub fn as_whole_number(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(number) => Some(number),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < i64::MAX as f64 => {
            Some(number as i64)
        }
        _ => None,
    }
}

/// Returns the value of an integer or a float. Any other value gives `None`.
pub fn as_float(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(number) => Some(number as f64),
        Value::Number(number) => Some(number),
        _ => None,
    }
}

/// Describes a Lua value for an error message, such as `12`, `"red"` or `a table`.
pub fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(value) => value.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) if text.as_bytes().len() <= MAX_QUOTED_BYTES => {
            format!("\"{}\"", text.to_string_lossy())
        }
        Value::String(_) => "a long text".into(),
        other => format!("a {}", other.type_name()),
    }
}
