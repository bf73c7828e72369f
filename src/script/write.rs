//! Writes plain Lua data as a script that is laid out for a person to edit.

use std::collections::BTreeSet;

use mlua::Value;

use super::field::Field;
use super::field_error::FieldResult;
use super::field_key::FieldKey;

/// Fields with these names are written first, in this order.
const LEADING_FIELDS: [&str; 11] = [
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
const LUA_KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];
/// How deeply tables may be nested. The limit also stops a table that contains itself.
const MAX_DEPTH: usize = 8;
/// A nested table is written on one line if its fields take fewer bytes than this.
const ONE_LINE_BYTES: usize = 100;
const MAX_SCRIPT_BYTES: usize = 1 << 20;
const INDENT: &str = "  ";

/// One puzzle as Lua source: the name of a rule plugin, and the table to give it.
pub struct PuzzleLiteral {
    plugin: String,
    table: String,
}

impl PuzzleLiteral {
    /// Writes `spec` as source. This fails if it holds anything but plain data.
    pub(super) fn new(plugin: String, spec: &Field) -> FieldResult<Self> {
        let table = write_value(spec, 0)?;
        Ok(Self { plugin, table })
    }

    fn return_statement(&self) -> String {
        format!("return {} {}", local_name(&self.plugin), self.table)
    }
}

/// Writes a whole script. With a `pack_title` it returns all of the puzzles as a pack, and with
/// `None` it returns only the first.
pub fn write_script(puzzles: &[PuzzleLiteral], pack_title: Option<&str>) -> String {
    let mut script = String::new();
    let plugins: BTreeSet<&String> = puzzles.iter().map(|puzzle| &puzzle.plugin).collect();
    for plugin in plugins {
        let local = local_name(plugin);
        script += &format!("local {local} = require {}\n", quoted(plugin));
    }
    script += "\n";

    if let Some(title) = pack_title {
        script += &write_pack(puzzles, title);
    } else if let Some(puzzle) = puzzles.first() {
        script += &puzzle.return_statement();
    }
    script + "\n"
}

/// Writes text as a Lua string in double quotes.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        if character == '"' || character == '\\' {
            literal.push('\\');
            literal.push(character);
        } else if character.is_control() {
            literal.extend(character.escape_unicode());
        } else {
            literal.push(character);
        }
    }
    literal.push('"');
    literal
}

/// The name of the variable that holds a plugin, such as `blocks` for `rules.blocks`.
fn local_name(plugin: &str) -> String {
    let path = plugin.strip_prefix("rules.").unwrap_or(plugin);
    let name = path.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if is_identifier(&name) && name != "require" {
        name
    } else {
        format!("plugin_{name}")
    }
}

fn write_pack(puzzles: &[PuzzleLiteral], title: &str) -> String {
    let mut pack = format!("return {{\n{INDENT}title = {},\n", quoted(title));
    let indented_line_break = format!("\n{INDENT}");
    for puzzle in puzzles {
        let body = puzzle.return_statement();
        let body = body.replace('\n', &indented_line_break);
        pack += &format!("{INDENT}function() {body} end,\n");
    }
    pack + "}"
}

/// `depth` is the number of tables around the value.
fn write_value(field: &Field, depth: usize) -> FieldResult<String> {
    match &field.value {
        Value::Boolean(value) => Ok(value.to_string()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Number(number) if number.is_finite() => Ok(write_float(*number)),
        Value::String(text) => Ok(write_string(&text.to_string_lossy(), depth)),
        Value::Table(_) if depth < MAX_DEPTH => write_table(field, depth),
        _ => Err(field.error("is not plain data, and so cannot be written as a script")),
    }
}

/// Writes a float that has no fraction as an integer, unless it is too large to be one.
fn write_float(number: f64) -> String {
    if number.abs() < i64::MAX as f64 {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

/// Writes rows of a grid as an indented `[[long string]]`, and any other text in quotes. Other
/// text is not indented, because that would change it.
fn write_string(text: &str, depth: usize) -> String {
    let is_in_grid = |character: char| character == '\n' || character.is_ascii_graphic();
    if !text.contains('\n') || text.contains("]]") || !text.chars().all(is_in_grid) {
        return quoted(text);
    }
    let indent = INDENT.repeat(depth);
    let mut rows = String::new();
    for row in text.trim().lines() {
        rows += &format!("{indent}{INDENT}{}\n", row.trim());
    }
    format!("[[\n{rows}{indent}]]")
}

fn write_table(table: &Field, depth: usize) -> FieldResult<String> {
    let mut entries = table.entries()?;
    entries.sort_by_key(field_rank);

    let mut fields = Vec::new();
    let mut total_bytes = 0;
    let mut item_count = 0;
    for entry in &entries {
        let mut field = write_value(entry, depth + 1)?;
        // The key of the next item of a list follows from its place.
        if entry.offset() == Some(item_count) {
            item_count += 1;
        } else if let Some(key) = entry.key() {
            field = format!("{} = {field}", key_text(key));
        }
        total_bytes += field.len();
        if total_bytes > MAX_SCRIPT_BYTES {
            return Err(table.past_limit(MAX_SCRIPT_BYTES >> 20, "MiB for a script"));
        }
        fields.push(field);
    }

    let one_line = fields.join(", ");
    if depth > 0 && one_line.len() < ONE_LINE_BYTES && !one_line.contains('\n') {
        return Ok(format!("{{ {one_line} }}"));
    }
    let indent = INDENT.repeat(depth);
    let mut lines = String::new();
    for field in &fields {
        lines += &format!("{indent}{INDENT}{field},\n");
    }
    Ok(format!("{{\n{lines}{indent}}}"))
}

/// The sort key that puts the [`LEADING_FIELDS`] before all others.
fn field_rank(entry: &Field) -> usize {
    let key = entry.key_text();
    let rank = LEADING_FIELDS.iter().position(|name| *name == key);
    rank.unwrap_or(LEADING_FIELDS.len())
}

/// Writes a key as it stands before the `=` of a field: `name`, `[3]` or `["two words"]`.
pub fn key_text(key: &FieldKey) -> String {
    match key {
        FieldKey::Index(index) => format!("[{index}]"),
        FieldKey::Name(name) if is_identifier(name) => name.clone(),
        FieldKey::Name(name) => format!("[{}]", quoted(name)),
    }
}

fn is_identifier(name: &str) -> bool {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
    name.starts_with(char::is_alphabetic)
        && name.chars().all(is_allowed)
        && !LUA_KEYWORDS.contains(&name)
}
