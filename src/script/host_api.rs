//! The Lua module `slidebox`, through which a plugin reports errors, and learns which params,
//! which level and which other fields have been chosen.

use std::sync::{Arc, Mutex};

use mlua::{Function, Lua, Table, Value};

use super::field::Field;
use super::field_error::{FieldError, FieldResult};
use super::field_key::FieldKey;
use super::inputs::Params;
use super::levels::{LevelList, level_at};
use super::overrides::{Overrides, apply_overrides};
use super::params::read_params;
use super::spelling::suggestion;
use crate::board::MAX_CELLS;
use crate::lock::lock;
use crate::puzzle::Advice;

// Lua's memory limit does not cover what is stored here, so everything has a limit of its own.
const MAX_MESSAGES_PER_SEVERITY: usize = 20;
const MAX_MESSAGE_CHARS: usize = 1000;
const MAX_OFFERED_PARAMS: usize = 100;

/// How many calls up the Lua stack are searched for the script's top-level code.
const MAX_STACK_LEVELS: usize = 32;

/// Whether a plugin's message makes the load fail.
#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    /// The load fails. This comes from `slidebox.problem`.
    Error,
    /// The puzzle can still be played. This comes from `slidebox.warn`.
    Warning,
}

/// An error or a warning that a plugin reported during a load.
#[derive(Clone, PartialEq)]
pub struct PluginMessage {
    /// What is wrong, and in which field.
    pub error: FieldError,
    /// Whether the message makes the load fail.
    pub severity: Severity,
    /// The line that the script's top-level code had reached, which tells the puzzles of a pack
    /// apart. It is `None` if no top-level code was found on the stack.
    pub script_line: Option<usize>,
}

/// The Rust side of the `slidebox` module. Clones share their state.
#[derive(Clone)]
pub struct HostApi(Arc<Mutex<HostState>>);

struct HostState {
    chosen_params: Params,
    /// The name of each param that the script has offered.
    offered_params: Vec<String>,
    /// The index of the entry of `levels` that the script is being run for.
    chosen_level: usize,
    /// The script's `levels`, or `None` if no plugin has been given any.
    levels: Option<LevelList>,
    /// The fields that replace the script's own in the present run.
    overrides: Overrides,
    messages: Vec<PluginMessage>,
}

impl HostApi {
    /// Creates the API for a load in which the player has chosen these params.
    pub fn new(chosen_params: &Params) -> Self {
        Self(Arc::new(Mutex::new(HostState {
            chosen_params: chosen_params.clone(),
            offered_params: Vec::new(),
            chosen_level: 0,
            levels: None,
            overrides: Overrides::new(),
            messages: Vec::new(),
        })))
    }

    /// Creates the table that `require "slidebox"` returns.
    pub fn create_module(&self, lua: &Lua) -> mlua::Result<Table> {
        let module = lua.create_table()?;
        module.set("problem", self.report_function(lua, Severity::Error)?)?;
        module.set("warn", self.report_function(lua, Severity::Warning)?)?;
        module.set("choose", self.choose_function(lua)?)?;
        module.set("choose_level", self.choose_level_function(lua)?)?;
        module.set("override", self.override_function(lua)?)?;
        Ok(module)
    }

    /// Sets which entry of `levels`, counted from 0, the script's next run builds, and which
    /// fields replace that level's own.
    pub fn set_level(&self, index: usize, overrides: &Overrides) {
        let mut state = lock(&self.0);
        state.chosen_level = index;
        state.overrides = overrides.clone();
    }

    /// Returns the script's `levels`, or `None` if no plugin has been given any.
    pub fn levels(&self) -> Option<LevelList> {
        lock(&self.0).levels.clone()
    }

    /// Removes and returns the messages that plugins have reported so far.
    pub fn take_messages(&self) -> Vec<PluginMessage> {
        std::mem::take(&mut lock(&self.0).messages)
    }

    /// Fails with a message if the player chose a value for a param that the script never offered.
    pub fn check_chosen_params(&self) -> Result<(), String> {
        let state = lock(&self.0);
        for name in state.chosen_params.keys() {
            if !state.offered_params.contains(name) {
                let advice = suggestion(name, &state.offered_params);
                return Err(format!("there is no param '{name}'{advice}"));
            }
        }
        Ok(())
    }

    /// Creates `slidebox.problem` or `slidebox.warn`, which take a field, a message, a line and
    /// some advice.
    fn report_function(&self, lua: &Lua, severity: Severity) -> mlua::Result<Function> {
        type Arguments = (Option<String>, mlua::LuaString, Option<usize>, Value);
        let host = self.clone();
        lua.create_function(move |lua, (field, message, text_line, advice): Arguments| {
            // A message may quote one byte of a character that has several.
            let message = message.to_string_lossy();
            let advice = read_advice(&Field::root(advice));
            let error = FieldError::Invalid {
                path: field
                    .as_deref()
                    .map(FieldKey::parse_path)
                    .unwrap_or_default(),
                text_line,
                message: message.chars().take(MAX_MESSAGE_CHARS).collect(),
                // Scripts could always pass a fourth argument, so one that is no advice is ignored.
                advice: advice.ok().map(Box::new),
            };
            host.report(lua, error, severity);
            Ok(())
        })
    }

    /// Creates `slidebox.choose`, which takes a script's `params` and returns their values by name.
    fn choose_function(&self, lua: &Lua) -> mlua::Result<Function> {
        let host = self.clone();
        lua.create_function(move |lua, params: Value| {
            // Errors must name the list `params`, as if it had been read from the script's table.
            let root = Field::root(Value::Nil);
            let params = root.child(FieldKey::Name("params".into()), params);
            match host.choose(lua, &params) {
                Ok(values) => Ok(values),
                Err(error) => {
                    host.report(lua, error, Severity::Error);
                    Err(mlua::Error::runtime("params cannot be used"))
                }
            }
        })
    }

    /// Creates `slidebox.choose_level`, which takes a script's table and returns one of its
    /// `levels`.
    fn choose_level_function(&self, lua: &Lua) -> mlua::Result<Function> {
        let host = self.clone();
        lua.create_function(move |lua, spec: Value| {
            host.choose_level(&Field::root(spec)).map_err(|error| {
                host.report(lua, error, Severity::Error);
                mlua::Error::runtime("levels cannot be used")
            })
        })
    }

    /// Creates `slidebox.override`, which replaces some fields of the table that it is given.
    fn override_function(&self, lua: &Lua) -> mlua::Result<Function> {
        let host = self.clone();
        lua.create_function(move |lua, puzzle: Table| {
            apply_overrides(lua, &lock(&host.0).overrides, &puzzle)
        })
    }

    fn choose_level(&self, spec: &Field) -> FieldResult<Value> {
        let mut state = lock(&self.0);
        if state.levels.is_none() {
            state.levels = Some(LevelList::read(spec)?);
        }
        level_at(spec, state.chosen_level)
    }

    fn report(&self, lua: &Lua, error: FieldError, severity: Severity) {
        let message = PluginMessage {
            error,
            severity,
            script_line: top_level_line(lua),
        };
        let messages = &mut lock(&self.0).messages;
        let same_severity = messages.iter().filter(|other| other.severity == severity);
        if same_severity.count() < MAX_MESSAGES_PER_SEVERITY && !messages.contains(&message) {
            messages.push(message);
        }
    }

    fn choose(&self, lua: &Lua, params: &Field) -> FieldResult<Table> {
        let mut state = lock(&self.0);
        let mut values = Vec::new();
        for resolved in read_params(params, &state.chosen_params)? {
            let name = resolved.param.name;
            let offered = &mut state.offered_params;
            if offered.len() < MAX_OFFERED_PARAMS && !offered.contains(&name) {
                offered.push(name.clone());
            }
            values.push((name, resolved.lua_value));
        }
        lua.create_table_from(values)
            .map_err(|error| params.error(error))
    }
}

/// Reads a table with a `text` and, optionally, a list of `cells`.
fn read_advice(advice: &Field) -> FieldResult<Advice> {
    let cells = advice.get("cells")?;
    Ok(Advice {
        text: advice.get("text")?.text()?,
        cell_ids: cells.list_of(MAX_CELLS, |cell| cell.get("id")?.id())?,
    })
}

/// The line that is being run in the outermost top-level code on the Lua stack.
fn top_level_line(lua: &Lua) -> Option<usize> {
    let mut outermost_line = None;
    for level in 0..MAX_STACK_LEVELS {
        let level_exists = lua.inspect_stack(level, |call| {
            if call.source().what == "main"
                && let Some(line) = call.current_line()
            {
                outermost_line = Some(line);
            }
        });
        if level_exists.is_none() {
            break;
        }
    }
    outermost_line
}
