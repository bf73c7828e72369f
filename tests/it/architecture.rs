//! The rules of `docs/architecture.md` that can be read off the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::{bundled, bundled_names};

const LAYERS: [&[&str]; 11] = [
    &["geometry"],
    &["board", "tween"],
    &["puzzle"],
    &["script"],
    &["game", "solver", "picture", "render"],
    &["library", "store"],
    &["session", "edit"],
    &["ui"],
    &["app"],
    &["shell"],
    &["cli"],
];
const ONLY_USERS: [(&str, &str); 7] = [
    ("mlua", "script"),
    ("full_moon", "script"),
    ("winit", "shell"),
    ("pixels", "shell"),
    ("softbuffer", "shell"),
    ("notify", "shell"),
    ("clap", "cli"),
];

/// Each file's module, and its text up to its tests.
fn sources() -> Vec<(String, PathBuf, String)> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut unvisited, mut sources) = (vec![top.clone()], Vec::new());
    while let Some(path) = unvisited.pop() {
        if path.is_dir() {
            unvisited.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if !path.ends_with("tests.rs") {
            let module = path
                .strip_prefix(&top)
                .unwrap()
                .iter()
                .next()
                .unwrap()
                .to_str()
                .unwrap()
                .replace(".rs", "");
            let text = std::fs::read_to_string(&path).unwrap();
            sources.push((
                module,
                path,
                text.split("#[cfg(test)]\nmod tests {")
                    .next()
                    .unwrap()
                    .into(),
            ));
        }
    }
    sources
}

#[test]
fn imports_go_one_way_and_each_library_has_one_user() {
    let layer = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module));
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for (module, path, text) in sources()
        .into_iter()
        .filter(|(module, ..)| !["lib", "main", "build"].contains(&&**module))
    {
        let named = text
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|it: char| !it.is_alphabetic()).next().unwrap());
        for other in named.filter(|&other| other != module) {
            assert!(
                layer(other).is_some() && layer(other) <= layer(&module),
                "{path:?} imports {other:?}"
            );
            imports
                .entry(module.clone())
                .or_default()
                .insert(other.into());
        }
        for (library, user) in ONLY_USERS {
            assert!(
                module == user || !text.contains(&format!("{library}::")),
                "{path:?} uses {library}"
            );
        }
    }
    // With no cycle, modules can be taken away one by one, each importing none of those that are left.
    while !imports.is_empty() {
        let leaf = imports
            .iter()
            .find(|(_, others)| others.iter().all(|other| !imports.contains_key(other)));
        let leaf = leaf
            .unwrap_or_else(|| panic!("there is a cycle in {imports:?}"))
            .0
            .clone();
        imports.remove(&leaf);
    }
}

#[test]
fn no_puzzle_is_named_in_rust() {
    let names = bundled_names()
        .into_iter()
        .flat_map(|id| [bundled(&id).metadata.title, format!("\"{id}\"")]);
    let sources = sources();
    for name in names.chain(["Rush Hour", "Klotski", "Sokoban", "SHIMA"].map(String::from)) {
        assert_eq!(
            sources
                .iter()
                .find(|(.., text)| text.contains(&name))
                .map(|(_, path, _)| path),
            None,
            "{name}"
        );
    }
}
