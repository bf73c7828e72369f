//! Gathers the licences of the dependencies for `slidebox licences`, and rebuilds when a bundled file is added or
//! removed, which `include_dir!` cannot notice.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    for input in ["assets", "puzzles", "scripts", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("licences.txt"),
        licences(),
    )
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

/// Each text once, after the crates that carry it. They are read from the sources that Cargo has unpacked.
fn licences() -> String {
    let home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or(env::home_dir().map(|home| home.join(".cargo")));
    let registries = children(&home.unwrap_or_default().join("registry/src"));
    let unpacked: Vec<PathBuf> = registries
        .flat_map(|registry| children(&registry))
        .collect();
    let (lock, mut texts) = (
        fs::read_to_string("Cargo.lock").unwrap_or_default(),
        BTreeMap::<_, (String, BTreeSet<_>)>::new(),
    );
    for name in lock
        .lines()
        .filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"'))
    {
        let version = |folder: &Path| {
            Some(
                folder
                    .file_name()?
                    .to_str()?
                    .strip_prefix(name)?
                    .strip_prefix('-')?
                    .to_owned(),
            )
        };
        let is_its_folder =
            |folder: &&PathBuf| version(folder).is_some_and(|it| it.starts_with(char::is_numeric));
        for text in unpacked
            .iter()
            .filter(is_its_folder)
            .flat_map(|folder| notices(folder, 2))
        {
            let words: String = text.split_whitespace().collect();
            texts
                .entry(words)
                .or_insert((text, BTreeSet::new()))
                .1
                .insert(name);
        }
    }
    if texts.is_empty() {
        println!(
            "cargo::warning=the dependencies' licences were not found, and must be shipped beside this binary"
        );
    }
    let section = |(text, names): (String, BTreeSet<&str>)| {
        format!(
            "\n==== {}\n\n{}\n",
            Vec::from_iter(names).join(", "),
            text.trim()
        )
    };
    texts.into_values().map(section).collect()
}

/// A font, or a library in C, has its licence a folder or two down.
fn notices(folder: &Path, depth: usize) -> Vec<String> {
    let within = |path: PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_uppercase();
        match path.is_dir() {
            true if depth > 0 => notices(&path, depth - 1),
            _ if name == "LUA.H" => Vec::from_iter(
                fs::read_to_string(path)
                    .ok()
                    .and_then(|it| Some(it[it.rfind("* Copyright (C)")?..].into())),
            ),
            _ if ["LICEN", "COPYING", "NOTICE"]
                .iter()
                .any(|start| name.starts_with(start)) =>
            {
                Vec::from_iter(fs::read_to_string(path))
            }
            _ => Vec::new(),
        }
    };
    children(folder).flat_map(within).collect()
}
