//! Compiles a script, and the modules that it requires, in the sandbox's environment.

use std::sync::{Arc, Mutex};

use mlua::chunk::ChunkMode;
use mlua::{Error, Function, Lua, Table};

use super::errors::ChunkNames;
use crate::lock::lock;
use crate::puzzle::{Budget, Location};
use crate::script::inputs::{Resolver, Source};
use crate::script::random_calls::RandomCalls;

/// What finding and compiling one module costs, in Lua instructions.
const MODULE_COST: usize = 100_000;
/// A module's name must have fewer bytes than this.
const MODULE_NAME_LIMIT: usize = 200;
/// The first character of compiled Lua, and also of a terminal's colour codes.
const ESCAPE: char = '\u{1b}';

/// Compiles source code for one Lua state. Clones share their state.
#[derive(Clone)]
pub struct Compiler {
    /// The files that have been compiled so far.
    pub chunk_names: Arc<Mutex<ChunkNames>>,
    /// The table that compiled code sees as its globals.
    pub environment: Table,
    /// `None` while modules cannot be required.
    resolver: Arc<Mutex<Option<Resolver>>>,
    random_calls: Arc<Mutex<RandomCalls>>,
}

impl Compiler {
    /// Creates a compiler with an empty environment, which cannot find modules yet.
    pub fn new(lua: &Lua, chunk_names: Arc<Mutex<ChunkNames>>) -> mlua::Result<Self> {
        Ok(Self {
            chunk_names,
            environment: lua.create_table()?,
            resolver: Arc::default(),
            random_calls: Arc::default(),
        })
    }

    /// Sets how modules are found. With `None`, requiring a new module is an error.
    pub fn set_resolver(&self, resolver: Option<Resolver>) {
        *lock(&self.resolver) = resolver;
    }

    /// Whether any of the code that has been compiled seems to call `board:random`.
    pub fn has_seen_random_call(&self) -> bool {
        lock(&self.random_calls).include_board_method()
    }

    /// Compiles source code into a function, without running it. Bytecode is refused.
    pub fn compile(&self, lua: &Lua, source: &Source) -> mlua::Result<Function> {
        if source.text.starts_with(ESCAPE) {
            let location = Location {
                file: source.name.clone(),
                line: Some(1),
            };
            return Err(Error::external(location.diagnostic(
                "this is compiled Lua, or has a terminal's colour codes in it: \
                 a script is plain text",
            )));
        }
        lock(&self.random_calls).scan(&source.text);
        let chunk_name = lock(&self.chunk_names).add(&source.name);
        lua.load(&source.text)
            .set_name(chunk_name)
            .set_mode(ChunkMode::Text)
            .set_environment(self.environment.clone())
            .into_function()
            .map_err(explain_non_ascii)
    }

    /// Creates the Lua function behind `require`. It takes a module's name, and returns the
    /// module's compiled code.
    pub fn create_module_loader(&self, lua: &Lua, budget: Budget) -> mlua::Result<Function> {
        let compiler = self.clone();
        lua.create_function(move |lua, name: String| {
            budget.charge(MODULE_COST).map_err(Error::runtime)?;
            let source = compiler.find_module(&name)?;
            compiler.compile(lua, &source)
        })
    }

    fn find_module(&self, name: &str) -> mlua::Result<Source> {
        let Some(path) = module_path(name) else {
            return Err(Error::runtime(
                "a module's name is words joined by dots, such as \"rules.blocks\"",
            ));
        };
        let Some(resolve) = lock(&self.resolver).clone() else {
            return Err(Error::runtime("require belongs at the top of a script"));
        };
        match resolve(&path).map_err(Error::external)? {
            Some(source) => Ok(source),
            None => Err(Error::runtime(format!(
                "there is no module '{name}': {path} is neither beside the puzzle nor in scripts/"
            ))),
        }
    }
}

/// Adds the cause to a syntax error that ends with a byte outside ASCII, as in `near '<\194>'`.
fn explain_non_ascii(mut error: Error) -> Error {
    if let Error::SyntaxError { message, .. } = &mut error
        && let Some((_, ending)) = message.rsplit_once(" near '<\\")
        && let Some(number) = ending.strip_suffix(">'")
        && number.parse().is_ok_and(|byte: u8| !byte.is_ascii())
    {
        message.push_str(
            ": outside quotes, Lua takes only ASCII; \
             look for a no-break space, a curly quote or a full-width comma",
        );
    }
    error
}

/// Turns `rules.blocks` into `rules/blocks.lua`, or returns `None` for a name that is not allowed.
/// No allowed name leads out of the folder in which it is looked up.
fn module_path(name: &str) -> Option<String> {
    if name.len() >= MODULE_NAME_LIMIT || !name.split('.').all(is_word) {
        return None;
    }
    Some(format!("{}.lua", name.replace('.', "/")))
}

fn is_word(word: &str) -> bool {
    let is_allowed = |character: char| character.is_alphanumeric() || "_-".contains(character);
    !word.is_empty() && word.chars().all(is_allowed)
}
