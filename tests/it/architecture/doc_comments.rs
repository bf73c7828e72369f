//! Finds files and public items that have no doc comment.

use syn::{Attribute, ImplItem, Item, TraitItem};

use super::source_tree::{
    Module, SourceTree, attributes_of, definition_of, is_public, is_test_only,
};

/// The names of the files that do not start with a `//!` comment.
pub fn files_without_a_module_doc(tree: &SourceTree) -> Vec<String> {
    let files = tree.files().keys();
    files
        .filter(|file| !has_doc(&tree.parse(file).attrs))
        .cloned()
        .collect()
}

/// Describes each public item of a module that has no doc comment.
///
/// Public fields and methods count, as do the variants of a public enum and the members of a
/// public trait. Unnamed fields, and the fields of a variant, are described by their owner's doc.
pub fn undocumented_items(module: &Module) -> Vec<String> {
    let mut problems = Vec::new();
    for item in &module.items {
        for (name, attributes) in public_parts(item) {
            if !has_doc(attributes) && !is_test_only(attributes) {
                problems.push(format!("{}: {name}", module.file));
            }
        }
    }
    problems
}

fn has_doc(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        // `#[doc(hidden)]` is a list, whereas a comment is `#[doc = "..."]`.
        attribute.path().is_ident("doc") && attribute.meta.require_name_value().is_ok()
    })
}

/// The name and attributes of an item if it is public, and those of each of its public members.
fn public_parts(item: &Item) -> Vec<(String, &[Attribute])> {
    if let Item::Impl(block) = item {
        return block.items.iter().filter_map(public_impl_member).collect();
    }
    let Some((name, visibility)) = definition_of(item) else {
        return Vec::new();
    };
    if !is_public(visibility) {
        return Vec::new();
    }
    let mut parts = vec![(name.to_string(), attributes_of(item))];
    for (member, attributes) in public_members(item) {
        parts.push((format!("{name}::{member}"), attributes));
    }
    parts
}

fn public_impl_member(member: &ImplItem) -> Option<(String, &[Attribute])> {
    match member {
        ImplItem::Fn(function) if is_public(&function.vis) => {
            Some((function.sig.ident.to_string(), &function.attrs))
        }
        ImplItem::Const(constant) if is_public(&constant.vis) => {
            Some((constant.ident.to_string(), &constant.attrs))
        }
        _ => None,
    }
}

/// The named public fields of a struct, the variants of an enum, or the members of a trait.
fn public_members(item: &Item) -> Vec<(&syn::Ident, &[Attribute])> {
    let mut members: Vec<(&syn::Ident, &[Attribute])> = Vec::new();
    match item {
        Item::Struct(item) => {
            for field in item.fields.iter().filter(|field| is_public(&field.vis)) {
                if let Some(name) = &field.ident {
                    members.push((name, &field.attrs));
                }
            }
        }
        Item::Enum(item) => {
            for variant in &item.variants {
                members.push((&variant.ident, &variant.attrs));
            }
        }
        Item::Trait(item) => {
            for member in &item.items {
                match member {
                    TraitItem::Fn(function) => members.push((&function.sig.ident, &function.attrs)),
                    TraitItem::Const(constant) => members.push((&constant.ident, &constant.attrs)),
                    TraitItem::Type(alias) => members.push((&alias.ident, &alias.attrs)),
                    _ => {}
                }
            }
        }
        _ => {}
    }
    members
}

#[test]
fn missing_docs_are_found_on_files_items_and_members() {
    let library = "
        //! A crate.
        mod a;
        /// A point.
        pub struct Point { pub x: u8, /** Down. */ pub y: u8, private: u8 }
        impl Point { pub(crate) fn new() {} fn private() {} }
        #[doc(hidden)]
        pub enum Side { Left, /** Right. */ Right }
        /// A shape.
        pub trait Shape { fn area(); }
        fn private() {}
    ";
    let tree = SourceTree::from_files(&[("lib.rs", library), ("a.rs", "// Not a doc.")]);
    assert_eq!(files_without_a_module_doc(&tree), ["a.rs"]);

    let problems: Vec<String> = tree.modules().iter().flat_map(undocumented_items).collect();
    let expected = [
        "lib.rs: Point::x",
        "lib.rs: new",
        "lib.rs: Side",
        "lib.rs: Side::Left",
        "lib.rs: Shape::area",
    ];
    assert_eq!(problems, expected);
}
