//! A Lua state that holds only what is on an allow-list, and that stops when its budget is spent.

mod globals;
mod pattern;
mod random;
mod strings;

use std::sync::{Arc, Mutex};

use mlua::chunk::ChunkMode;
use mlua::{
    Error, FromLuaMulti, Function, HookTriggers, IntoLuaMulti, Lua, LuaOptions, StdLib, Table,
    Value, VmState,
};

use super::errors::Chunks;
use super::{Log, Resolver, Source, lock};
use crate::puzzle::{Budget, BudgetKind, Diagnostic, Location, Random, printable};

pub const MEMORY_LIMIT: usize = 64 << 20;
pub const PRELUDE_NAME: &str = "[slidebox]";

/// Instructions between two looks at the budget. Few, because each of them can take milliseconds.
const STRIDE: u32 = 64;
/// What a call between Rust and Lua costs, in instructions.
pub const CALL_COST: usize = 30;

pub struct Sandbox {
    pub lua: Lua,
    pub budget: Budget,
    /// `math.random`.
    pub random_function: Function,
    generator: Arc<Mutex<Random>>,
    compiler: Compiler,
    script: Function,
    /// What `require` has loaded, by name.
    modules: Table,
    resolver: Arc<Mutex<Option<Resolver>>>,
}

impl Sandbox {
    /// Compiles `source` in a new state, and runs none of it.
    pub fn new(source: &Source, log: Log) -> Result<Self, Diagnostic> {
        let chunks = Arc::new(Mutex::new(Chunks::default()));
        Self::build(source, log, chunks.clone()).map_err(|error| lock(&chunks).diagnostic(&error))
    }

    fn build(source: &Source, log: Log, chunks: Arc<Mutex<Chunks>>) -> mlua::Result<Self> {
        let lua = Lua::new_with(
            StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8,
            LuaOptions::new(),
        )?;
        lua.set_memory_limit(MEMORY_LIMIT)?;
        let (budget, generator) = (Budget::default(), Arc::new(Mutex::new(Random::new(0))));
        let compiler = Compiler {
            chunks,
            environment: lua.create_table()?,
        };
        let (modules, resolver) = (lua.create_table()?, Arc::default());

        let natives = strings::functions(&lua, &budget)?;
        let random_function = random::draw(&lua, &generator)?;
        natives.set("random", &random_function)?;
        natives.set("randomseed", random::reseed(&lua, &generator)?)?;
        natives.set("log", print(&lua, &budget, log)?)?;
        natives.set("compile", compiler.module_finder(&lua, &resolver, &budget)?)?;
        let prelude = lua
            .load(include_str!("prelude.lua"))
            .set_name(format!("={PRELUDE_NAME}"));
        prelude.call::<()>((&compiler.environment, natives, &modules))?;

        meter(&lua, budget.clone(), STRIDE)?;
        let script = compiler.compile(&lua, source)?;
        Ok(Self {
            lua,
            budget,
            random_function,
            generator,
            compiler,
            script,
            modules,
            resolver,
        })
    }

    /// Runs the script. Files can be required only until it returns, so that a load knows all of them.
    pub fn run<const N: usize>(
        &self,
        resolver: Resolver,
        built_in: [(&str, Table); N],
    ) -> Result<Value, Diagnostic> {
        for (name, module) in built_in {
            self.modules
                .set(name, module)
                .map_err(|error| self.blame(&error))?;
        }
        self.resolving(resolver, || self.call(&self.script, ()))
    }

    /// Lets the script require files while `run` runs.
    pub fn resolving<R>(&self, resolver: Resolver, run: impl FnOnce() -> R) -> R {
        *lock(&self.resolver) = Some(resolver);
        let returned = run();
        *lock(&self.resolver) = None;
        returned
    }

    pub fn require(&self, name: &str) -> Result<Value, Diagnostic> {
        self.call(
            &self
                .compiler
                .environment
                .raw_get("require")
                .map_err(|error| self.blame(&error))?,
            name,
        )
    }

    /// Calls into the script. `math.random` starts afresh, so the same question gets the same answer.
    pub fn call<R: FromLuaMulti>(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<R, Diagnostic> {
        self.call_seeded(function, arguments, 0)
    }

    pub fn call_seeded<R: FromLuaMulti>(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
        seed: u64,
    ) -> Result<R, Diagnostic> {
        let _budget = self.budget.open(BudgetKind::Input);
        let outer = std::mem::replace(&mut *lock(&self.generator), Random::new(seed));
        let returned = function.call(arguments);
        *lock(&self.generator) = outer;
        let returned = returned.map_err(|error| self.blame(&error))?;
        self.budget
            .charge_timed(CALL_COST)
            .map_err(|overdrawn| self.site_of(function).diagnostic(overdrawn.to_string()))?;
        Ok(returned)
    }

    /// Every use that the script makes of a global that does not exist, whether or not it is ever run.
    pub fn undeclared_globals(&self) -> Vec<Diagnostic> {
        let file = self.site_of(&self.script).file;
        let exists = |name: &str| {
            self.compiler
                .environment
                .raw_get::<Value>(name)
                .is_ok_and(|it| !it.is_nil())
        };
        let diagnostic = |globals::Use { name, line, sets }| {
            let advice = if sets {
                format!(": write 'local {name}'")
            } else {
                ", or is not available to scripts".into()
            };
            Location {
                file: file.clone(),
                line: Some(line),
            }
            .diagnostic(format!("'{name}' is not declared{advice}"))
        };
        globals::uses(&self.script.dump(false))
            .into_iter()
            .filter(|it| !exists(&it.name))
            .map(diagnostic)
            .collect()
    }

    pub fn blame(&self, error: &Error) -> Diagnostic {
        lock(&self.compiler.chunks).diagnostic(error)
    }

    pub fn site_of(&self, function: &Function) -> Location {
        lock(&self.compiler.chunks).definition_of(function)
    }
}

/// Charges the budget as Lua runs. Once it is spent every single instruction fails, so that `pcall` in a
/// loop gets nowhere.
fn meter(lua: &Lua, budget: Budget, stride: u32) -> mlua::Result<()> {
    lua.set_global_hook(
        HookTriggers::new().every_nth_instruction(stride),
        move |lua, _| {
            let paid = budget.charge_timed(stride as usize);
            let next = if paid.is_ok() { STRIDE } else { 1 };
            if next != stride {
                meter(lua, budget.clone(), next)?;
            }
            let Err(overdrawn) = paid else {
                return Ok(VmState::Continue);
            };
            // mlua adds no traceback to a hook's error, and the line is worth knowing.
            Err(Error::runtime(
                lua.traceback(Some(&overdrawn.to_string()), 0)?
                    .to_string_lossy(),
            ))
        },
    )
}

fn print(lua: &Lua, budget: &Budget, log: Log) -> mlua::Result<Function> {
    let budget = budget.clone();
    lua.create_function(move |_, text: mlua::LuaString| {
        budget
            .charge(5000 + 10 * text.as_bytes().len())
            .map_err(Error::runtime)?;
        text.to_string_lossy()
            .split('\n')
            .for_each(|line| log(&printable(line)));
        Ok(())
    })
}

#[derive(Clone)]
struct Compiler {
    chunks: Arc<Mutex<Chunks>>,
    environment: Table,
}

impl Compiler {
    fn compile(&self, lua: &Lua, source: &Source) -> mlua::Result<Function> {
        if source.text.starts_with('\u{1b}') {
            let cause = "this is compiled Lua, or has a terminal's colour codes in it: a script is plain text";
            return Err(Error::external(
                Location {
                    file: source.name.clone(),
                    line: Some(1),
                }
                .diagnostic(cause),
            ));
        }
        let name = lock(&self.chunks).add(&source.name);
        let chunk = lua
            .load(&source.text)
            .set_name(name)
            .set_mode(ChunkMode::Text);
        chunk
            .set_environment(self.environment.clone())
            .into_function()
    }

    fn module_finder(
        &self,
        lua: &Lua,
        resolver: &Arc<Mutex<Option<Resolver>>>,
        budget: &Budget,
    ) -> mlua::Result<Function> {
        let (compiler, resolver, budget) = (self.clone(), resolver.clone(), budget.clone());
        lua.create_function(move |lua, name: String| {
            budget.charge(100_000).map_err(Error::runtime)?;
            let path = module_path(&name).ok_or_else(|| {
                Error::runtime("a module's name is words joined by dots, such as \"rules.blocks\"")
            })?;
            let resolver = lock(&resolver).clone();
            let resolve = resolver.ok_or_else(|| Error::runtime("require belongs at the top of a script"))?;
            let source = resolve(&path).map_err(Error::external)?.ok_or_else(|| {
                Error::runtime(format!(
                    "there is no module '{name}': {path} is neither beside the puzzle nor in scripts/"
                ))
            })?;
            compiler.compile(lua, &source)
        })
    }
}

/// `rules.blocks` becomes `rules/blocks.lua`. No name leads out of the folder that it is looked up in.
fn module_path(name: &str) -> Option<String> {
    let is_word = |word: &str| {
        !word.is_empty()
            && word
                .chars()
                .all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'))
    };
    (name.len() < 200 && name.split('.').all(is_word))
        .then(|| format!("{}.lua", name.replace('.', "/")))
}

#[cfg(test)]
mod tests;
