//! Checks that the committed output of cargo-about covers what the binary is built from.

use std::collections::BTreeSet;

use toml_edit::{DocumentMut, Item};

use crate::support::Folder;

fn licences() -> String {
    Folder::new().run(&["licences"]).out
}

/// The crates that are named in headings such as `==== mlua 0.12.3, mlua-sys 0.13.0`.
fn crates_with_a_licence(licences: &str) -> BTreeSet<&str> {
    licences
        .lines()
        .filter_map(|line| line.strip_prefix("==== "))
        .flat_map(|heading| heading.split(", "))
        .filter_map(|name_and_version| name_and_version.split(' ').next())
        .collect()
}

/// The crates that `Cargo.toml` builds into the binary, on any platform.
fn direct_dependencies() -> Vec<String> {
    let manifest: DocumentMut = include_str!("../../../Cargo.toml").parse().unwrap();
    let mut names = dependencies_in(manifest.as_item());
    for (_, platform) in manifest["target"].as_table().unwrap() {
        names.extend(dependencies_in(platform));
    }
    names
}

/// The crates in the `dependencies` table of one section of the manifest.
fn dependencies_in(section: &Item) -> Vec<String> {
    let Some(table) = section.get("dependencies").and_then(Item::as_table) else {
        return Vec::new();
    };
    let mut names = Vec::new();
    for (key, dependency) in table {
        let real_name = dependency.get("package").and_then(Item::as_str);
        names.push(real_name.unwrap_or(key).to_owned());
    }
    names
}

#[test]
fn every_direct_dependency_has_its_licence() {
    let licences = licences();
    let covered = crates_with_a_licence(&licences);
    let mut missing = direct_dependencies();
    assert!(missing.iter().any(|name| name == "mlua"));
    missing.retain(|name| !covered.contains(name.as_str()));
    assert!(
        missing.is_empty(),
        "{missing:?} have no licence: run the command in src/cli/licences/mod.rs"
    );
}

#[test]
fn the_licences_cover_slidebox_the_fonts_and_lua() {
    let licences = licences();
    for text in [
        "==== slidebox",
        "Bitstream Vera",
        "PUC-Rio",
        "Apache License",
    ] {
        assert!(licences.contains(text), "{text}");
    }
}

#[test]
fn the_licences_name_no_path_from_the_machine_that_made_them() {
    let licences = licences();
    assert!(!licences.is_empty());
    for text in [".cargo", "registry/src", "registry+"] {
        assert!(!licences.contains(text), "{text}");
    }
}
