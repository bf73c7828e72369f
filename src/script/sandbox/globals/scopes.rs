//! Tracks which local variables are in scope during a walk of a syntax tree.

use std::collections::HashMap;

/// The local variables that are in scope at one point in a script.
#[derive(Default)]
pub struct Scopes<'a> {
    /// The names that each open scope has declared, with the innermost scope last.
    open_scopes: Vec<Vec<&'a str>>,
    /// How many declarations of each name are in scope. A script can have tens of thousands of
    /// locals in scope at once, which is too many to search for every name that it uses.
    declaration_counts: HashMap<&'a str, usize>,
}

impl<'a> Scopes<'a> {
    /// Opens a scope inside the current one.
    pub fn open(&mut self) {
        self.open_scopes.push(Vec::new());
    }

    /// Closes the innermost scope, and forgets the locals that it declared.
    pub fn close(&mut self) {
        for name in self.open_scopes.pop().unwrap_or_default() {
            if let Some(count) = self.declaration_counts.get_mut(name) {
                *count -= 1;
            }
        }
    }

    /// Declares a local in the innermost scope.
    pub fn declare(&mut self, name: &'a str) {
        if let Some(innermost) = self.open_scopes.last_mut() {
            innermost.push(name);
            *self.declaration_counts.entry(name).or_default() += 1;
        }
    }

    /// Whether a local with this name is in scope.
    pub fn is_local(&self, name: &str) -> bool {
        let count = self.declaration_counts.get(name);
        count.is_some_and(|&count| count > 0)
    }
}
