//! Plain Lua values as the text of a script that a person would be glad to edit.

use std::collections::BTreeSet;
use std::fmt::Write;

use mlua::Value;

use super::field::{Field, Read};

/// Fields with these names come first, in this order.
const ORDER: [&str; 11] = [
    "title",
    "goal",
    "creator",
    "difficulty",
    "par",
    "start",
    "finish",
    "name",
    "file",
    "x",
    "y",
];
const DEEPEST: usize = 8;
const WIDTH: usize = 100;
const LARGEST: usize = 1 << 20;

/// One puzzle: a rule plugin's name, and the table for it.
pub struct Literal {
    plugin: String,
    table: String,
}

impl Literal {
    pub(super) fn new(plugin: String, spec: &Field) -> Read<Self> {
        Ok(Self {
            plugin,
            table: value(spec, 0)?,
        })
    }
}

/// A script that returns one puzzle or, with a title for the pack, all of them.
pub fn script_of(puzzles: &[Literal], pack_title: Option<&str>) -> String {
    let local = |plugin: &str| {
        plugin
            .rsplit('.')
            .next()
            .unwrap_or(plugin)
            .replace('-', "_")
    };
    let mut text = String::new();
    for plugin in puzzles.iter().map(|it| &it.plugin).collect::<BTreeSet<_>>() {
        let _ = writeln!(text, "local {} = require {}", local(plugin), quoted(plugin));
    }
    let mut calls = puzzles
        .iter()
        .map(|it| format!("return {} {}", local(&it.plugin), it.table));
    let Some(title) = pack_title else {
        return format!("{text}\n{}\n", calls.next().unwrap_or_default());
    };
    let entries = calls.map(|call| format!("  function() {} end,\n", call.replace('\n', "\n  ")));
    format!(
        "{text}\nreturn {{\n  title = {},\n{}}}\n",
        quoted(title),
        entries.collect::<String>()
    )
}

pub fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => letter.escape_unicode().to_string(),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn value(field: &Field, depth: usize) -> Read<String> {
    Ok(match &field.value {
        Value::Boolean(value) => value.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) if number.is_finite() => number.to_string(),
        Value::String(text) => match text.to_string_lossy() {
            rows if rows.contains('\n') && !rows.contains("]]") => {
                let indent = "  ".repeat(depth);
                let rows: String = rows
                    .trim()
                    .lines()
                    .map(|row| format!("{indent}  {}\n", row.trim()))
                    .collect();
                format!("[[\n{rows}{indent}]]")
            }
            text => quoted(&text),
        },
        Value::Table(_) if depth < DEEPEST => table(field, depth)?,
        _ => return Err(field.problem("is not plain data, and so cannot be written as a script")),
    })
}

fn table(table: &Field, depth: usize) -> Read<String> {
    let mut entries = table.entries()?;
    entries.sort_by_key(|entry| {
        ORDER
            .iter()
            .position(|name| *name == entry.key())
            .unwrap_or(ORDER.len())
    });
    let (mut parts, mut size) = (Vec::new(), 0);
    for (entry, place) in entries.iter().zip(1..) {
        let key = entry.key();
        let is_name = key.starts_with(char::is_alphabetic)
            && key
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '_');
        let key = match entry.index() {
            Some(index) if index == place => String::new(),
            Some(index) => format!("[{index}] = "),
            None if is_name => format!("{key} = "),
            None => format!("[{}] = ", quoted(&key)),
        };
        parts.push(key + &value(entry, depth + 1)?);
        size += parts[parts.len() - 1].len();
        if size > LARGEST {
            return Err(table.problem("is past the limit of 1 MiB for a script"));
        }
    }
    let (line, indent) = (parts.join(", "), "  ".repeat(depth));
    if depth > 0 && line.len() < WIDTH && !line.contains('\n') {
        return Ok(format!("{{ {line} }}"));
    }
    Ok(format!(
        "{{\n{}{indent}}}",
        parts
            .iter()
            .map(|part| format!("{indent}  {part},\n"))
            .collect::<String>()
    ))
}
