//! Works out which file defines each name that a module mentions.

use std::collections::{BTreeMap, BTreeSet};

use super::paths::ModulePaths;
use super::source_tree::{Module, definition_of};

/// For each file, the other files that it imports from, with the names that it imports.
pub type FileGraph = BTreeMap<String, BTreeMap<String, BTreeSet<String>>>;

/// Follows paths through the modules of a crate.
pub struct ImportResolver<'a> {
    scopes: BTreeMap<&'a [String], Scope<'a>>,
}

/// A module with the paths that it mentions.
struct Scope<'a> {
    module: &'a Module,
    paths: ModulePaths,
}

/// What a path refers to.
enum Target<'a> {
    Module(&'a Module),
    Item { module: &'a Module, name: String },
}

/// The look-ups that are under way, as pairs of a module and a name. Meeting one again means that
/// the search is going in a circle, as it does for `use shuffle::shuffle` or for two globs.
type Pending = Vec<(Vec<String>, String)>;

impl<'a> ImportResolver<'a> {
    /// Prepares to resolve the paths of the given modules.
    pub fn new(modules: &'a [Module]) -> Self {
        let mut scopes = BTreeMap::new();
        for module in modules {
            let paths = ModulePaths::of(module);
            scopes.insert(module.path.as_slice(), Scope { module, paths });
        }
        Self { scopes }
    }

    /// Which files import from which.
    ///
    /// A re-exported name counts as an import from the file that defines it. A `mod` or `pub use`
    /// line is not an import, and neither is the name of a module: the items that are then reached
    /// through them are.
    pub fn file_graph(&self) -> FileGraph {
        let mut graph = FileGraph::new();
        for scope in self.scopes.values() {
            let imports = scope.paths.uses.iter().filter(|leaf| !leaf.is_reexport);
            for path in imports.map(|leaf| &leaf.path).chain(&scope.paths.in_code) {
                let target = self.resolve(scope.module, path, &mut Pending::new());
                if let Some(Target::Item { module, name }) = target
                    && module.file != scope.module.file
                {
                    let edges = graph.entry(scope.module.file.clone()).or_default();
                    edges.entry(module.file.clone()).or_default().insert(name);
                }
            }
        }
        graph
    }

    /// The top-level modules that a module's `crate::` and `super::` paths go through, including
    /// those of its re-exports.
    pub fn top_level_modules_named_by(&self, module: &Module) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for path in self.scopes[module.path.as_slice()].paths.all() {
            let levels_up = path.iter().take_while(|name| *name == "super").count();
            let first_name = if path[0] == "crate" {
                path.get(1)
            } else if levels_up == module.path.len() {
                path.get(levels_up)
            } else {
                None
            };
            if let Some(name) = first_name {
                names.insert(name.clone());
            }
        }
        names
    }

    /// Whether a module mentions a path that starts with the name of an outside library.
    pub fn uses_library(&self, module: &'a Module, library: &str) -> bool {
        let mut paths = self.scopes[module.path.as_slice()].paths.all();
        let is_mentioned = paths.any(|path| path.len() > 1 && path[0] == library);
        let local_meaning = self.resolve(module, &[library.to_owned()], &mut Pending::new());
        is_mentioned && !matches!(local_meaning, Some(Target::Module(_)))
    }

    /// What a path means inside the module `from`. `None` if it is not part of this crate.
    fn resolve(
        &self,
        from: &'a Module,
        path: &[String],
        pending: &mut Pending,
    ) -> Option<Target<'a>> {
        let mut module = from;
        for (index, name) in path.iter().enumerate() {
            let is_last = index + 1 == path.len();
            let target = match name.as_str() {
                "crate" => self.module_at(&[])?,
                "super" => self.module_at(module.path.split_last()?.1)?,
                "self" => Target::Module(module),
                // A function may share its name with a module. Only the module can be followed
                // by `::`.
                _ if is_last => self
                    .look_up(module, name, pending)
                    .or_else(|| self.child_module(module, name))?,
                _ => self
                    .child_module(module, name)
                    .or_else(|| self.look_up(module, name, pending))?,
            };
            match target {
                Target::Module(next) => module = next,
                Target::Item { .. } => return Some(target),
            }
        }
        Some(Target::Module(module))
    }

    fn module_at(&self, path: &[String]) -> Option<Target<'a>> {
        Some(Target::Module(self.scopes.get(path)?.module))
    }

    fn child_module(&self, parent: &Module, name: &str) -> Option<Target<'a>> {
        let mut path = parent.path.clone();
        path.push(name.to_owned());
        self.module_at(&path)
    }

    /// Finds a name among the definitions and imports of a module.
    fn look_up(&self, module: &'a Module, name: &str, pending: &mut Pending) -> Option<Target<'a>> {
        if defines(module, name) {
            let name = name.to_owned();
            return Some(Target::Item { module, name });
        }
        let key = (module.path.clone(), name.to_owned());
        if pending.contains(&key) {
            return None;
        }
        pending.push(key);
        let target = self.look_up_import(module, name, pending);
        pending.pop();
        target
    }

    /// Finds a name among the `use` items of a module. A named import wins over a glob.
    fn look_up_import(
        &self,
        module: &'a Module,
        name: &str,
        pending: &mut Pending,
    ) -> Option<Target<'a>> {
        let uses = &self.scopes[module.path.as_slice()].paths.uses;
        if let Some(leaf) = uses.iter().find(|leaf| leaf.name.as_deref() == Some(name)) {
            return self.resolve(module, &leaf.path, pending);
        }
        for glob in uses.iter().filter(|leaf| leaf.name.is_none()) {
            if let Some(Target::Module(source)) = self.resolve(module, &glob.path, pending)
                && let Some(target) = self.look_up(source, name, pending)
            {
                return Some(target);
            }
        }
        None
    }
}

/// Whether a module defines an item with the given name. A macro call whose arguments include the
/// name, as in `index_type!(Cell)`, is taken to define it.
fn defines(module: &Module, name: &str) -> bool {
    module.items.iter().any(|item| match item {
        syn::Item::Macro(item) => match &item.ident {
            Some(macro_name) => macro_name == name,
            None => {
                let mut arguments = item.mac.tokens.clone().into_iter();
                arguments.any(|token| token.to_string() == name)
            }
        },
        _ => definition_of(item).is_some_and(|(defined, _)| defined == name),
    })
}
