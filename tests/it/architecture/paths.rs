//! Collects the paths that a module mentions, as they are written.

use std::collections::BTreeSet;

use syn::UseTree;
use syn::buffer::{Cursor, TokenBuffer};
use syn::visit::{self, Visit};

use super::source_tree::{Module, is_public, is_test_only};

/// One leaf of a `use` item.
pub struct UseLeaf {
    /// The path that is imported. For a glob, this is the path before the `*`.
    pub path: Vec<String>,
    /// The name that the import brings into scope. `None` for a glob.
    pub name: Option<String>,
    /// Whether the item is a `pub use`.
    pub is_reexport: bool,
}

/// All the paths in one module.
#[derive(Default)]
pub struct ModulePaths {
    /// The leaves of the module's `use` items, including those inside functions.
    pub uses: Vec<UseLeaf>,
    /// The paths in types, expressions, patterns, attributes and macro calls.
    pub in_code: BTreeSet<Vec<String>>,
    /// The names of variables and fields, which could be mistaken for functions.
    variables: BTreeSet<String>,
}

impl ModulePaths {
    /// Collects the paths of a module.
    pub fn of(module: &Module) -> Self {
        let mut paths = Self::default();
        for item in &module.items {
            paths.visit_item(item);
        }
        for variable in &paths.variables {
            paths.in_code.remove(std::slice::from_ref(variable));
        }
        paths
    }

    /// The path of every `use` leaf, followed by every path in code.
    pub fn all(&self) -> impl Iterator<Item = &Vec<String>> {
        self.uses.iter().map(|leaf| &leaf.path).chain(&self.in_code)
    }

    /// Records each leaf of a `use` tree. `path` holds the segments that come before the tree.
    fn add_use_tree(&mut self, tree: &UseTree, mut path: Vec<String>, is_reexport: bool) {
        let name = match tree {
            UseTree::Path(branch) => {
                path.push(branch.ident.to_string());
                return self.add_use_tree(&branch.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.add_use_tree(branch, path.clone(), is_reexport);
                }
                return;
            }
            UseTree::Name(leaf) if leaf.ident == "self" => {
                let name = path.last().cloned();
                path.push("self".to_owned());
                name
            }
            UseTree::Name(leaf) => {
                path.push(leaf.ident.to_string());
                Some(leaf.ident.to_string())
            }
            UseTree::Rename(leaf) => {
                path.push(leaf.ident.to_string());
                Some(leaf.rename.to_string())
            }
            UseTree::Glob(_) => None,
        };
        self.uses.push(UseLeaf {
            path,
            name,
            is_reexport,
        });
    }

    /// Records the paths among the tokens of a macro call or an attribute, which `syn` leaves
    /// unparsed.
    fn add_token_paths(&mut self, mut cursor: Cursor) {
        let mut follows_dot = false;
        while let Some((token, after_token)) = cursor.token_tree() {
            if let Some((inside, ..)) = cursor.any_group() {
                self.add_token_paths(inside);
            }
            let (path, after_path) = read_path(cursor);
            if path.is_empty() {
                cursor = after_token;
            } else {
                let is_method_or_field = follows_dot && path.len() == 1;
                if !is_method_or_field {
                    self.in_code.insert(path);
                }
                cursor = after_path;
            }
            follows_dot = token.to_string() == ".";
        }
    }
}

/// Reads identifiers separated by `::`, and returns them with the place after them.
fn read_path(mut cursor: Cursor) -> (Vec<String>, Cursor) {
    let mut path = Vec::new();
    while let Some((identifier, rest)) = cursor.ident() {
        path.push(identifier.to_string());
        match skip_colon(rest).and_then(skip_colon) {
            Some(after_separator) => cursor = after_separator,
            None => return (path, rest),
        }
    }
    (path, cursor)
}

/// The place after a colon, or `None` if the next token is something else.
fn skip_colon(cursor: Cursor) -> Option<Cursor> {
    let (punctuation, rest) = cursor.punct()?;
    (punctuation.as_char() == ':').then_some(rest)
}

impl Visit<'_> for ModulePaths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(&item.tree, Vec::new(), is_public(&item.vis));
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        if !is_test_only(&function.attrs) {
            visit::visit_impl_item_fn(self, function);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|part| part.ident.to_string());
        self.in_code.insert(names.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_token_paths(TokenBuffer::new2(call.tokens.clone()).begin());
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.add_token_paths(TokenBuffer::new2(list.tokens.clone()).begin());
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.variables.insert(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        if let Some(name) = &field.ident {
            self.variables.insert(name.to_string());
        }
        visit::visit_field(self, field);
    }

    /// The path in `pub(super)` or `pub(in path)` imports nothing.
    fn visit_vis_restricted(&mut self, _: &syn::VisRestricted) {}
}
