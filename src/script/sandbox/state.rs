//! Sets up a confined Lua state, and calls into it.

use std::sync::{Arc, Mutex};

use mlua::{Error, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table, Value};

use super::compiler::Compiler;
use super::errors::{ChunkNames, PRELUDE_NAME, create_error_message_function};
use super::limits::{CALL_COST, MEMORY_LIMIT, enforce_budget};
use super::print::create_log_function;
use super::random::{SharedRandom, create_random_function, create_randomseed_function};
use super::strings::add_string_functions;
use crate::lock::lock;
use crate::puzzle::{Budget, BudgetKind, Diagnostic, Location, Random};
use crate::script::inputs::{Log, Resolver, Source};

/// The Lua files that build the environment of scripts, in the order in which they must run.
const PRELUDE_FILES: [&str; 6] = [
    include_str!("prelude/arguments.lua"),
    include_str!("prelude/strings.lua"),
    include_str!("prelude/tables.lua"),
    include_str!("prelude/iteration.lua"),
    include_str!("prelude/metatables.lua"),
    include_str!("prelude/globals.lua"),
];

/// The seed that `math.random` starts from in every call into a script, except for a shuffle.
pub const DEFAULT_SEED: u64 = 0;

/// A confined Lua state that holds one compiled script.
pub struct Sandbox {
    /// The Lua state.
    pub lua: Lua,
    /// The budget that everything run in this state is charged to.
    pub budget: Budget,
    /// The function that scripts know as `math.random`.
    pub random_function: Function,
    generator: SharedRandom,
    compiler: Compiler,
    /// The script's top-level code.
    script: Function,
    /// What `require` has loaded, by name.
    modules: Table,
}

impl Sandbox {
    /// Compiles `source` in a new Lua state, and runs none of it.
    pub fn new(source: &Source, log: Log) -> Result<Self, Diagnostic> {
        let chunk_names = Arc::new(Mutex::new(ChunkNames::default()));
        Self::build(source, log, chunk_names.clone())
            .map_err(|error| lock(&chunk_names).diagnostic(&error))
    }

    fn build(source: &Source, log: Log, chunk_names: Arc<Mutex<ChunkNames>>) -> mlua::Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        lua.set_memory_limit(MEMORY_LIMIT)?;
        let budget = Budget::default();
        let generator = Arc::new(Mutex::new(Random::new(DEFAULT_SEED)));
        let compiler = Compiler::new(&lua, chunk_names)?;
        let modules = lua.create_table()?;

        // The Rust functions from which the prelude builds the script's library.
        let natives = lua.create_table()?;
        add_string_functions(&lua, &natives, &budget)?;
        let random_function = create_random_function(&lua, generator.clone())?;
        natives.set("random", &random_function)?;
        let randomseed = create_randomseed_function(&lua, generator.clone())?;
        natives.set("randomseed", randomseed)?;
        natives.set("log", create_log_function(&lua, budget.clone(), log)?)?;
        natives.set("error_message", create_error_message_function(&lua)?)?;
        let module_loader = compiler.create_module_loader(&lua, budget.clone())?;
        natives.set("compile", module_loader)?;

        let context = lua.create_table()?;
        context.set("environment", &compiler.environment)?;
        context.set("natives", natives)?;
        context.set("modules", &modules)?;
        for text in PRELUDE_FILES {
            let chunk = lua.load(text).set_name(format!("={PRELUDE_NAME}"));
            chunk.call::<()>(&context)?;
        }

        enforce_budget(&lua, budget.clone())?;
        let script = compiler.compile(&lua, source)?;
        Ok(Self {
            lua,
            budget,
            random_function,
            generator,
            compiler,
            script,
            modules,
        })
    }

    /// Makes `require(name)` return `module`, without looking for a file.
    pub fn preload_module(&self, name: &str, module: Table) -> mlua::Result<()> {
        self.modules.set(name, module)
    }

    /// Runs the script's top-level code, and returns its result.
    pub fn run(&self, resolver: Resolver) -> Result<Value, Diagnostic> {
        self.with_resolver(resolver, || self.call(&self.script, ()))
    }

    /// Lets the script require files while `run` runs. It cannot require them at any other time,
    /// so a load knows every file that its puzzle depends on.
    pub fn with_resolver<R>(&self, resolver: Resolver, run: impl FnOnce() -> R) -> R {
        self.compiler.set_resolver(Some(resolver));
        let returned = run();
        self.compiler.set_resolver(None);
        returned
    }

    /// Loads a module, just as `require` does in a script.
    pub fn require(&self, name: &str) -> Result<Value, Diagnostic> {
        let require = self.compiler.environment.raw_get("require");
        let require: Function = require.map_err(|error| self.diagnostic(&error))?;
        self.call(&require, name)
    }

    /// Calls one of the script's functions. `math.random` starts from [`DEFAULT_SEED`] each time,
    /// so the same arguments always give the same result.
    pub fn call<R: FromLuaMulti>(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<R, Diagnostic> {
        self.call_seeded(function, arguments, DEFAULT_SEED)
    }

    /// Calls one of the script's functions, with `math.random` starting from `seed`.
    ///
    /// The call is charged to the budget that is open. If none is, it gets that of one input.
    pub fn call_seeded<R: FromLuaMulti>(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
        seed: u64,
    ) -> Result<R, Diagnostic> {
        let _budget = self.budget.open(BudgetKind::Input);
        // One hook can lead to a call of another, which must not disturb the first one's numbers.
        let outer_generator = std::mem::replace(&mut *lock(&self.generator), Random::new(seed));
        let result = function.call(arguments);
        *lock(&self.generator) = outer_generator;

        let returned = result.map_err(|error| self.diagnostic(&error))?;
        if let Err(exceeded) = self.budget.charge_timed(CALL_COST) {
            return Err(self.location_of(function).diagnostic(exceeded.to_string()));
        }
        Ok(returned)
    }

    /// Whether the script, or a module that it has required, seems to call `board:random`.
    ///
    /// Only such a script has a generator in its positions. If every puzzle had one, two positions
    /// from different deals would never be equal, even with every piece in the same place.
    pub fn uses_chance(&self) -> bool {
        self.compiler.has_seen_random_call()
    }

    /// Whether scripts have a global with this name.
    pub fn has_global(&self, name: &str) -> bool {
        let value = self.compiler.environment.raw_get::<Value>(name);
        value.is_ok_and(|value| !value.is_nil())
    }

    /// Turns an error from this Lua state into a diagnostic with a file and a line.
    pub fn diagnostic(&self, error: &Error) -> Diagnostic {
        lock(&self.compiler.chunk_names).diagnostic(error)
    }

    /// Returns the file and the line at which a Lua function is defined.
    pub fn location_of(&self, function: &Function) -> Location {
        lock(&self.compiler.chunk_names).definition_of(function)
    }
}
