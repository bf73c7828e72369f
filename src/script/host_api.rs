//! `require "slidebox"`: the two things that a plugin needs from the host while it loads.

use std::sync::{Arc, Mutex};

use mlua::{Lua, Table, Value};

use super::field::{Field, Problem, Read, suggestion};
use super::locator::Key;
use super::read::params;
use super::{Params, lock};

const MOST_PROBLEMS: usize = 20;

#[derive(Clone)]
pub struct HostApi(Arc<Mutex<State>>);

struct State {
    chosen: Params,
    offered: Vec<String>,
    problems: Vec<Problem>,
}

impl HostApi {
    pub fn new(params: &Params) -> Self {
        Self(Arc::new(Mutex::new(State {
            chosen: params.clone(),
            offered: Vec::new(),
            problems: Vec::new(),
        })))
    }

    pub fn module(&self, lua: &Lua) -> mlua::Result<Table> {
        let host = self.clone();
        let problem = lua.create_function(move |_, (field, message, text_line): (String, String, _)| {
            let path = field.split('.').take(8).map(|name| Key::Name(name.into())).collect();
            host.report(Problem::Field { path, text_line, message: message.chars().take(1000).collect() });
            Ok(())
        })?;
        let host = self.clone();
        let choose = lua.create_function(move |lua, params: Value| {
            let root = Field::root(Value::Nil);
            host.choose(lua, &root.child(Key::Name("params".into()), params)).map_err(|problem| {
                host.report(problem);
                mlua::Error::runtime("params cannot be used")
            })
        })?;
        lua.create_table_from([("problem", problem), ("choose", choose)])
    }

    pub fn problems(&self) -> Vec<Problem> {
        lock(&self.0).problems.clone()
    }

    /// Fails if the player set a param that the script never offered.
    pub fn check_params_used(&self) -> Result<(), String> {
        let State { chosen, offered, .. } = &*lock(&self.0);
        let unknown = chosen.keys().find(|name| !offered.contains(name));
        unknown.map_or(Ok(()), |name| Err(format!("there is no param '{name}'{}", suggestion(name, offered))))
    }

    fn report(&self, problem: Problem) {
        let problems = &mut lock(&self.0).problems;
        if problems.len() < MOST_PROBLEMS && !problems.contains(&problem) {
            problems.push(problem);
        }
    }

    fn choose(&self, lua: &Lua, params: &Field) -> Read<Table> {
        let chosen = lock(&self.0).chosen.clone();
        let offered = params::read(params, &chosen)?;
        lock(&self.0).offered.extend(offered.iter().map(|(param, _)| param.name.clone()));
        let values = offered.into_iter().map(|(param, value)| (param.name, value));
        lua.create_table_from(values).map_err(|error| params.problem(error))
    }
}
