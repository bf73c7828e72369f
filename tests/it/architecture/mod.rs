//! Checks the rules of `docs/architecture.md` that can be read off the source.

mod cycles;
mod doc_comments;
mod imports;
mod paths;
mod source_tree;

use std::collections::BTreeSet;

use crate::support::{bundled, bundled_names};
use imports::ImportResolver;
use source_tree::SourceTree;

/// The top-level modules. Each may import only from those that come before it.
const MODULE_ORDER: [&str; 20] = [
    "lock", "panics", "geometry", "board", "tween", "puzzle", "script", "game", "solver",
    "picture", "render", "store", "library", "session", "edit", "generate", "ui", "app", "shell",
    "cli",
];

/// Libraries that only one top-level module may use, each with that module.
const RESTRICTED_LIBRARIES: [(&str, &str); 16] = [
    ("cosmic_text", "render"),
    ("arboard", "shell"),
    ("ashpd", "shell"),
    ("mlua", "script"),
    ("full_moon", "script"),
    ("winit", "shell"),
    ("pixels", "shell"),
    ("softbuffer", "shell"),
    ("notify", "shell"),
    ("rfd", "shell"),
    ("pulseaudio", "shell"),
    ("cpal", "shell"),
    ("clap", "cli"),
    ("indicatif", "cli"),
    ("zip", "library"),
    ("similar", "edit"),
];

/// Well-known puzzles that are not the exact title of a bundled one.
const FAMOUS_PUZZLES: [&str; 4] = ["Rush Hour", "Klotski", "Sokoban", "SHIMA"];

/// Fails with a list of all the problems, if there are any.
#[track_caller]
fn assert_no_problems(problems: impl IntoIterator<Item = String>) {
    let problems: Vec<String> = problems.into_iter().collect();
    assert!(
        problems.is_empty(),
        "{} found:\n{}",
        problems.len(),
        problems.join("\n")
    );
}

/// The place of a top-level module in [`MODULE_ORDER`].
fn rank(module: &str) -> usize {
    let rank = MODULE_ORDER.iter().position(|name| *name == module);
    rank.unwrap_or_else(|| panic!("`{module}` is missing from MODULE_ORDER"))
}

#[test]
fn a_top_level_module_imports_only_from_those_before_it() {
    let modules = SourceTree::of_this_crate().modules();
    let resolver = ImportResolver::new(&modules);
    let mut problems = BTreeSet::new();
    let mut imports_checked = 0;
    for module in &modules {
        let Some(importer) = module.path.first() else {
            continue;
        };
        let importer_rank = rank(importer);
        for imported in resolver.top_level_modules_named_by(module) {
            imports_checked += 1;
            if rank(&imported) > importer_rank {
                problems.insert(format!("{} imports from `{imported}`", module.file));
            }
        }
    }
    assert!(imports_checked > 0);
    assert_no_problems(problems);
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let modules = SourceTree::of_this_crate().modules();
    let graph = ImportResolver::new(&modules).file_graph();
    assert!(!graph.is_empty());
    assert_no_problems(cycles::describe_cycles(&graph));
}

#[test]
fn a_restricted_library_is_used_by_its_own_module_only() {
    let modules = SourceTree::of_this_crate().modules();
    let resolver = ImportResolver::new(&modules);
    let mut problems = BTreeSet::new();
    for (library, owner) in RESTRICTED_LIBRARIES {
        for module in &modules {
            let is_owner = module.path.first().is_some_and(|name| name == owner);
            if !is_owner && resolver.uses_library(module, library) {
                problems.insert(format!("{} uses {library}", module.file));
            }
        }
    }
    let mlua_is_seen = modules
        .iter()
        .any(|module| resolver.uses_library(module, "mlua"));
    assert!(mlua_is_seen);
    assert_no_problems(problems);
}

#[test]
fn every_source_file_has_a_module_doc() {
    let tree = SourceTree::of_this_crate();
    assert_no_problems(doc_comments::files_without_a_module_doc(&tree));
}

#[test]
fn every_public_item_has_a_doc_comment() {
    let modules = SourceTree::of_this_crate().modules();
    assert_no_problems(modules.iter().flat_map(doc_comments::undocumented_items));
}

#[test]
fn no_puzzle_is_named_in_rust() {
    let mut names = Vec::from(FAMOUS_PUZZLES.map(String::from));
    for id in bundled_names() {
        names.push(bundled(&id).metadata.title);
        names.push(format!("\"{id}\""));
    }
    assert!(names.len() > FAMOUS_PUZZLES.len());

    let mut problems = Vec::new();
    for (file, text) in SourceTree::of_this_crate().files() {
        if file.ends_with("tests.rs") {
            continue;
        }
        let before_tests = match text.split_once("#[cfg(test)]\nmod tests {") {
            Some((before, _)) => before,
            None => text,
        };
        for name in &names {
            if before_tests.contains(name) {
                problems.push(format!("{file} names {name}"));
            }
        }
    }
    assert_no_problems(problems);
}
