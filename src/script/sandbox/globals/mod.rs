//! Finds a script's uses of undeclared globals from its syntax tree, without running it.
//!
//! Only `slidebox check` does this. An ordinary load never builds a syntax tree.

mod normalise;
mod scopes;
mod syntax;
#[cfg(test)]
mod tests;
mod walk;

use std::thread;

use full_moon::LuaVersion;

use self::normalise::normalise;
use self::walk::{Access, GlobalUse, find_global_uses};
use super::state::Sandbox;
use crate::puzzle::{Diagnostic, Location};
use crate::script::inputs::{Source, silent_log};

/// The stack for parsing the 200 levels of nesting that Lua's compiler allows, in bytes.
const STACK_FOR_NESTING: usize = 64 << 20;
/// The extra stack for each byte of source. Lua has no limit on a chain such as `a + b + c`, which
/// makes the tree one level deeper for each operator, and the tree is dropped recursively.
const STACK_PER_SOURCE_BYTE: usize = 128;

/// Returns a diagnostic for each use of a global that the sandbox does not have, even in code that
/// would never run. They are sorted by line. A script that does not compile has none.
pub fn undeclared_globals(source: &Source) -> Vec<Diagnostic> {
    // Compiling first also protects the recursive parser, because Lua refuses deep nesting.
    let Ok(sandbox) = Sandbox::new(source, silent_log()) else {
        return Vec::new();
    };
    let mut diagnostics = Vec::new();
    for global in global_uses_on_large_stack(&source.text).unwrap_or_default() {
        if !sandbox.has_global(&global.name) {
            diagnostics.push(undeclared(&global, &source.name));
        }
    }
    diagnostics
}

/// Parses and walks a script on a thread whose stack is large enough for it. Only the part of that
/// stack that is used takes up memory. The result is `None` if the script could not be parsed.
fn global_uses_on_large_stack(text: &str) -> Option<Vec<GlobalUse>> {
    let stack_size = STACK_FOR_NESTING + STACK_PER_SOURCE_BYTE * text.len();
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(stack_size);
        let parser = builder.spawn_scoped(scope, || global_uses(text)).ok()?;
        parser.join().ok()?
    })
}

fn global_uses(text: &str) -> Option<Vec<GlobalUse>> {
    let parsed = full_moon::parse_fallible(&normalise(text)?, LuaVersion::lua54());
    // A tree with errors may have lost declarations, which would make locals look like globals.
    let tree = parsed.into_result().ok()?;
    Some(find_global_uses(tree.nodes()))
}

/// The wording is the same as that of the errors that `prelude/globals.lua` raises at run time.
fn undeclared(global: &GlobalUse, file: &str) -> Diagnostic {
    let name = &global.name;
    let message = match global.access {
        Access::Read => format!("'{name}' is not declared, or is not available to scripts"),
        Access::Write => format!("'{name}' is not declared: write 'local {name}'"),
    };
    let location = Location {
        file: file.into(),
        line: Some(global.line),
    };
    location.diagnostic(message)
}
