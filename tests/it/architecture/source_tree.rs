//! Reads a crate's source files and parses them into modules.

use std::collections::BTreeMap;
use std::path::Path;

use syn::{Attribute, Item, Meta};
use walkdir::WalkDir;

/// The text of every Rust file of a crate, by its path below `src/`.
pub struct SourceTree {
    files: BTreeMap<String, String>,
}

/// One module of the library, without its test code.
pub struct Module {
    /// The names that lead to this module from the crate root. Empty for the root itself.
    pub path: Vec<String>,
    /// The file that holds the module, such as `solver/mod.rs`.
    pub file: String,
    /// The module's items, other than its child modules.
    pub items: Vec<Item>,
}

impl SourceTree {
    /// Reads Slidebox's own `src` folder.
    pub fn of_this_crate() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(&root) {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                let relative = path.strip_prefix(&root).unwrap().to_str().unwrap();
                let text = std::fs::read_to_string(&path).unwrap();
                files.insert(relative.replace('\\', "/"), text);
            }
        }
        assert!(files.contains_key("lib.rs"));
        Self { files }
    }

    /// Makes up a crate from pairs of a file name and its text.
    pub fn from_files(files: &[(&str, &str)]) -> Self {
        let files = files
            .iter()
            .map(|(name, text)| (name.to_string(), text.to_string()))
            .collect();
        Self { files }
    }

    /// The text of every file, by its name.
    pub fn files(&self) -> &BTreeMap<String, String> {
        &self.files
    }

    /// Parses the file with the given name.
    pub fn parse(&self, file: &str) -> syn::File {
        syn::parse_file(&self.files[file]).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    /// Every module that `lib.rs` leads to, except test modules.
    pub fn modules(&self) -> Vec<Module> {
        let mut modules = Vec::new();
        self.add_module(&[], "lib.rs", self.parse("lib.rs").items, &mut modules);
        modules
    }

    /// Adds a module and all the modules inside it to `modules`.
    fn add_module(&self, path: &[String], file: &str, items: Vec<Item>, modules: &mut Vec<Module>) {
        let mut own_items = Vec::new();
        for item in items {
            if is_test_only(attributes_of(&item)) {
                continue;
            }
            let Item::Mod(child) = item else {
                own_items.push(item);
                continue;
            };
            let mut child_path = path.to_vec();
            child_path.push(child.ident.to_string());
            if let Some((_, inline_items)) = child.content {
                self.add_module(&child_path, file, inline_items, modules);
            } else {
                let child_file = self.file_of(&child_path);
                let child_items = self.parse(&child_file).items;
                self.add_module(&child_path, &child_file, child_items, modules);
            }
        }
        modules.push(Module {
            path: path.to_vec(),
            file: file.to_owned(),
            items: own_items,
        });
    }

    /// The file that a `mod name;` declaration refers to.
    fn file_of(&self, module_path: &[String]) -> String {
        let stem = module_path.join("/");
        let plain_file = format!("{stem}.rs");
        if self.files.contains_key(&plain_file) {
            plain_file
        } else {
            format!("{stem}/mod.rs")
        }
    }
}

/// Whether the attributes include `#[cfg(test)]`.
pub fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(list) => list.path.is_ident("cfg") && list.tokens.to_string() == "test",
        _ => false,
    })
}

/// The attributes of an item, which include its doc comment.
pub fn attributes_of(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}

/// The name and visibility of what an item defines. `None` for an `impl`, a `use` or a macro.
pub fn definition_of(item: &Item) -> Option<(&syn::Ident, &syn::Visibility)> {
    match item {
        Item::Const(item) => Some((&item.ident, &item.vis)),
        Item::Enum(item) => Some((&item.ident, &item.vis)),
        Item::Fn(item) => Some((&item.sig.ident, &item.vis)),
        Item::Static(item) => Some((&item.ident, &item.vis)),
        Item::Struct(item) => Some((&item.ident, &item.vis)),
        Item::Trait(item) => Some((&item.ident, &item.vis)),
        Item::Type(item) => Some((&item.ident, &item.vis)),
        _ => None,
    }
}

/// Whether a visibility is any form of `pub`, such as `pub(super)`.
pub fn is_public(visibility: &syn::Visibility) -> bool {
    !matches!(visibility, syn::Visibility::Inherited)
}
