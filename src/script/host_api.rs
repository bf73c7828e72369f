//! `require "slidebox"`: what a plugin needs from the host while it loads.

use std::sync::{Arc, Mutex};

use mlua::{Function, Lua, Table, Value};

use super::field::{Field, Problem, Read, suggestion};
use super::locator::Key;
use super::read::params;
use super::{Params, lock};

const MOST_REMARKS: usize = 20;
const DEEPEST_CALL: usize = 32;

#[derive(Clone, PartialEq)]
pub struct Remark {
    pub problem: Problem,
    pub is_error: bool,
    /// The line that the script had come to, which tells the puzzles of a pack apart.
    pub caller: Option<usize>,
}

#[derive(Clone)]
pub struct HostApi(Arc<Mutex<State>>);

struct State {
    chosen: Params,
    offered: Vec<String>,
    remarks: Vec<Remark>,
}

impl HostApi {
    pub fn new(params: &Params) -> Self {
        Self(Arc::new(Mutex::new(State {
            chosen: params.clone(),
            offered: Vec::new(),
            remarks: Vec::new(),
        })))
    }

    pub fn module(&self, lua: &Lua) -> mlua::Result<Table> {
        let host = self.clone();
        let choose = lua.create_function(move |lua, params: Value| {
            let root = Field::root(Value::Nil);
            host.choose(lua, &root.child(Key::Name("params".into()), params))
                .map_err(|problem| {
                    host.report(lua, problem, true);
                    mlua::Error::runtime("params cannot be used")
                })
        })?;
        let [problem, warn] = [true, false].map(|is_error| self.reporter(lua, is_error));
        lua.create_table_from([("problem", problem?), ("warn", warn?), ("choose", choose)])
    }

    /// What has been reported since this was last asked.
    pub fn take_remarks(&self) -> Vec<Remark> {
        std::mem::take(&mut lock(&self.0).remarks)
    }

    /// Fails if the player set a param that the script never offered.
    pub fn check_params_used(&self) -> Result<(), String> {
        let State {
            chosen, offered, ..
        } = &*lock(&self.0);
        let unknown = chosen.keys().find(|name| !offered.contains(name));
        unknown.map_or(Ok(()), |name| {
            Err(format!(
                "there is no param '{name}'{}",
                suggestion(name, offered)
            ))
        })
    }

    fn reporter(&self, lua: &Lua, is_error: bool) -> mlua::Result<Function> {
        let host = self.clone();
        lua.create_function(
            move |lua, (field, message, text_line): (Option<String>, String, _)| {
                let names = field.iter().flat_map(|field| field.split('.').take(8));
                let path = names.map(|name| Key::Name(name.into())).collect();
                let message = message.chars().take(1000).collect();
                host.report(
                    lua,
                    Problem::Field {
                        path,
                        text_line,
                        message,
                    },
                    is_error,
                );
                Ok(())
            },
        )
    }

    fn report(&self, lua: &Lua, problem: Problem, is_error: bool) {
        let line_in_main = |level| {
            lua.inspect_stack(level, |call| {
                call.current_line().filter(|_| call.source().what == "main")
            })
        };
        let caller = (0..DEEPEST_CALL).map_while(line_in_main).flatten().last();
        let (remark, remarks) = (
            Remark {
                problem,
                is_error,
                caller,
            },
            &mut lock(&self.0).remarks,
        );
        let alike = remarks
            .iter()
            .filter(|other| other.is_error == is_error)
            .count();
        if alike < MOST_REMARKS && !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }

    fn choose(&self, lua: &Lua, params: &Field) -> Read<Table> {
        let state = &mut *lock(&self.0);
        let offered = params::read(params, &state.chosen)?;
        for (param, _) in &offered {
            if state.offered.len() < 100 && !state.offered.contains(&param.name) {
                state.offered.push(param.name.clone());
            }
        }
        let values = offered
            .into_iter()
            .map(|(param, value)| (param.name, value));
        lua.create_table_from(values)
            .map_err(|error| params.problem(error))
    }
}
