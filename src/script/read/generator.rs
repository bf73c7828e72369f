//! Reads `generator`, which holds the hooks that a script gives to the generator of levels.

use mlua::{Function, Lua, Table, Value};

use super::known_fields::DeclaredFields;
use super::layers::is_mark;
use crate::puzzle::{ChangeHook, Diagnostic, GeneratorHooks, GridsByField, Mark};
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::hooks::HookFactory;
use crate::script::sandbox::Sandbox;

/// Reads the `generator` of a description. One that has none has no hooks.
pub fn read_generator(
    description: &Field,
    declared: &DeclaredFields,
    hooks: &HookFactory,
) -> FieldResult<GeneratorHooks> {
    let generator = declared.read_unless_declared(description, "generator", |table| {
        table.allow_only(&["accept", "change"])?;
        let accept = table.optional("accept", |field| field.function())?;
        let change = table.optional("change", |field| field.function())?;
        Ok(GeneratorHooks {
            accept: accept.map(|function| hooks.test_hook(function)),
            change: change.map(|function| change_hook(function, hooks)),
        })
    })?;
    Ok(generator.unwrap_or_default())
}

/// Wraps a script's `change(grids, random)`.
fn change_hook(function: Function, hooks: &HookFactory) -> ChangeHook {
    let sandbox = hooks.sandbox.clone();
    Box::new(move |grids, seed| {
        let table = to_lua(&sandbox.lua, grids).map_err(|error| sandbox.diagnostic(&error))?;
        let arguments = (&table, &sandbox.random_function);
        if sandbox.call_seeded::<Value>(&function, arguments, seed)? == Value::Boolean(false) {
            return Ok(None);
        }
        let mut changed = GridsByField::new();
        for (field, rows) in grids {
            let Some(new_rows) = read_rows(&table, field, rows) else {
                return Err(misshapen_grid(&sandbox, &function, field));
            };
            changed.insert(field.clone(), new_rows);
        }
        Ok(Some(changed))
    })
}

fn misshapen_grid(sandbox: &Sandbox, function: &Function, field: &str) -> Diagnostic {
    let message = format!("change must leave the grid {field} with one mark for each cell");
    sandbox.location_of(function).diagnostic(message)
}

fn to_lua(lua: &Lua, grids: &GridsByField) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for (field, rows) in grids {
        let grid = lua.create_table()?;
        for row in rows {
            grid.raw_push(lua.create_sequence_from(row.iter().map(|mark| &**mark))?)?;
        }
        table.raw_set(field.as_str(), grid)?;
    }
    Ok(table)
}

/// Reads one grid back from Lua. Returns `None` unless its rows are as long as `old_rows`.
fn read_rows(grids: &Table, field: &str, old_rows: &[Vec<Mark>]) -> Option<Vec<Vec<Mark>>> {
    let rows: Vec<Vec<String>> = grids.raw_get(field).ok()?;
    let has_same_size = rows.iter().map(Vec::len).eq(old_rows.iter().map(Vec::len));
    let has_only_marks = rows.iter().flatten().all(|text| is_mark(text));
    let to_marks = |row: Vec<String>| row.into_iter().map(Mark::from).collect();
    (has_same_size && has_only_marks).then(|| rows.into_iter().map(to_marks).collect())
}
