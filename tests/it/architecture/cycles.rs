//! Finds cycles in the graph of imports between files.

use std::collections::{BTreeSet, VecDeque};

use super::imports::FileGraph;

/// Describes the shortest cycle through each import that lies on one, with the names that cause it.
pub fn describe_cycles(graph: &FileGraph) -> Vec<String> {
    let mut cycles = BTreeSet::new();
    for (importer, imports) in graph {
        for imported in imports.keys() {
            if let Some(cycle) = shortest_path(graph, imported, importer) {
                cycles.insert(start_at_first_file(cycle));
            }
        }
    }
    cycles.iter().map(|cycle| describe(graph, cycle)).collect()
}

/// The files on a shortest chain of imports, both ends included. `None` if there is no such chain.
fn shortest_path<'a>(graph: &'a FileGraph, from: &'a str, to: &str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::from([from]);
    let mut queue = VecDeque::from([vec![from]]);
    while let Some(path) = queue.pop_front() {
        let last = path[path.len() - 1];
        if last == to {
            return Some(path);
        }
        let Some(imports) = graph.get(last) else {
            continue;
        };
        for next in imports.keys() {
            if seen.insert(next) {
                let mut longer = path.clone();
                longer.push(next);
                queue.push_back(longer);
            }
        }
    }
    None
}

/// Rotates a cycle to start at its alphabetically first file, so that equal cycles compare equal.
fn start_at_first_file(mut cycle: Vec<&str>) -> Vec<&str> {
    let first = (0..cycle.len()).min_by_key(|&index| cycle[index]).unwrap();
    cycle.rotate_left(first);
    cycle
}

/// Writes a cycle as `a.rs -[B]-> b.rs -[A, make_a]-> a.rs`.
fn describe(graph: &FileGraph, cycle: &[&str]) -> String {
    let mut text = cycle[0].to_owned();
    for (index, &importer) in cycle.iter().enumerate() {
        let imported = cycle[(index + 1) % cycle.len()];
        let names = Vec::from_iter(graph[importer][imported].iter().cloned());
        text += &format!(" -[{}]-> {imported}", names.join(", "));
    }
    text
}

mod tests {
    use super::super::imports::ImportResolver;
    use super::super::source_tree::SourceTree;
    use super::describe_cycles;

    /// The cycles of a crate that has one folder, `x`, with the files `mod.rs`, `a.rs` and `b.rs`.
    fn cycles_in(mod_rs: &str, a_rs: &str, b_rs: &str) -> Vec<String> {
        let tree = SourceTree::from_files(&[
            ("lib.rs", "mod x;"),
            ("x/mod.rs", &format!("mod a; mod b; {mod_rs}")),
            ("x/a.rs", a_rs),
            ("x/b.rs", b_rs),
        ]);
        describe_cycles(&ImportResolver::new(&tree.modules()).file_graph())
    }

    #[test]
    fn a_cycle_is_found_however_the_import_is_written() {
        let ways_to_import_a = [
            "use super::a::A;",
            "use crate::x::{a::{A as Other}};",
            "use super::A;",
            "use super::Renamed;",
            "use super::*; fn f(_: A) {}",
            "use super::a::{self}; fn f(_: a::A) {}",
            "fn f() { use super::a::A; }",
            "fn f() { crate::x::A::new(); }",
            "fn f(_: Vec<super::a::A>) {}",
            "fn f() { vec![(1, super::A::new())]; }",
        ];
        for import in ways_to_import_a {
            let cycles = cycles_in(
                "pub use a::{A, A as Renamed};",
                "use super::b::B; pub struct A;",
                &format!("pub struct B; {import}"),
            );
            assert_eq!(cycles, ["x/a.rs -[B]-> x/b.rs -[A]-> x/a.rs"], "{import}");
        }
    }

    #[test]
    fn declaring_and_reexporting_a_child_does_not_import_it() {
        let cycles = cycles_in(
            "pub use a::A; pub struct Shared;",
            "use super::Shared; pub struct A;",
            "use super::{A, Shared};",
        );
        assert_eq!(cycles, [""; 0]);
    }

    #[test]
    fn a_parent_that_uses_a_child_which_uses_it_is_a_cycle() {
        for call in ["a::a()", "a()", "self::a()"] {
            let cycles = cycles_in(
                &format!("pub use a::a; pub struct Shared; fn f() {{ {call}; }}"),
                "use super::Shared; pub fn a() {}",
                "",
            );
            let expected = "x/a.rs -[Shared]-> x/mod.rs -[a]-> x/a.rs";
            assert_eq!(cycles, [expected], "{call}");
        }
    }

    #[test]
    fn a_variable_is_not_mistaken_for_a_reexported_function() {
        let cycles = cycles_in(
            "pub use a::count; pub struct Shared; fn f(count: u8) -> u8 { count }",
            "use super::Shared; pub fn count() {}",
            "",
        );
        assert_eq!(cycles, [""; 0]);
    }

    #[test]
    fn test_modules_and_comments_import_nothing() {
        let cycles = cycles_in(
            "",
            "use super::b::B; pub struct A;",
            "/** See [`super::a::A`]. */ pub struct B; #[cfg(test)] mod tests { use crate::x::a::A; }",
        );
        assert_eq!(cycles, [""; 0]);
    }

    #[test]
    fn overlapping_cycles_are_each_reported_once() {
        let cycles = cycles_in(
            "use a::A; pub struct Shared;",
            "use super::b::B; pub struct A;",
            "use super::{Shared, a::A}; index_type!(B);",
        );
        let expected = [
            "x/a.rs -[B]-> x/b.rs -[A]-> x/a.rs",
            "x/a.rs -[B]-> x/b.rs -[Shared]-> x/mod.rs -[A]-> x/a.rs",
        ];
        assert_eq!(cycles, expected);
    }
}
