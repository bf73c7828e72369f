//! The rule plugins whose puzzles show their state: robots, atoms, graph, merge and doors.

use crate::support::{Folder, Player, after, diagnostics, script};

/// The length of the shortest solution, or `None` if the solver proves that there is none.
fn shortest(plugin: &str, fields: &str) -> Option<u64> {
    let folder = Folder::new();
    folder.write("test.lua", script(plugin, fields));
    let ran = folder.run(&["solve", "test.lua", "--json"]);
    let answer: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert!(answer["optimal"] == true || answer["status"] == "unsolvable");
    answer["length"].as_u64()
}

#[track_caller]
fn assert_refused(plugin: &str, fields: &str, expected: &str) {
    let message = diagnostics(script(plugin, fields));
    assert!(
        message.contains(&format!("test.lua:1: {expected}")),
        "{message}"
    );
    assert_eq!(message.lines().count(), 1, "{message}");
}

#[test]
fn a_robot_stops_only_at_the_edge_a_fence_or_a_robot_and_each_slide_is_a_step() {
    assert_eq!(shortest("robots", "start = 'A___', finish = '.A..'"), None);
    assert_eq!(
        shortest("robots", "start = 'A___', finish = '.A..', fences = '.|..'"),
        Some(1)
    );
    assert_eq!(
        shortest("robots", "start = 'A__B', finish = '..A.'"),
        Some(1)
    );
    assert_eq!(
        shortest("robots", "start = 'A__/___/B_C', finish = '.../.A./...'"),
        Some(4)
    );
    assert_refused(
        "robots",
        "start = 'A?', finish = '.A', fences = '..'",
        "start has a stray '?'",
    );
}

#[test]
fn atoms_form_their_molecule_anywhere_and_only_like_ones_are_interchangeable() {
    assert_eq!(
        shortest("atoms", "molecule = 'H-O-h', start = 'H_O_h'"),
        Some(2)
    );
    assert_eq!(
        shortest("atoms", "molecule = 'H-O-h', start = 'h_O_H'"),
        None
    );
    let chain = "molecule = 'H-a-b-O', elements = { a = 'C', b = 'C' }, start = 'Hba_O'";
    assert_eq!(shortest("atoms", chain), Some(1));
    assert_refused(
        "atoms",
        "molecule = 'H-O-', start = 'H_O'",
        "the bond '-' in molecule needs",
    );
    assert_refused(
        "atoms",
        "molecule = 'H-O', start = 'H__'",
        "atom O is in molecule but not",
    );
}

#[test]
fn tokens_follow_the_edges_of_their_graph() {
    let on = |edges: &str, rest: &str| {
        format!("vertices = {{ 'a', 'b', 'c' }}, edges = '{edges}', {rest}")
    };
    let one_token = "start = '1 _ _', finish = '_ _ 1'";
    assert_eq!(shortest("graph", &on("a-b-c-a", one_token)), Some(1));
    assert_eq!(shortest("graph", &on("a>b>c>a", one_token)), Some(2));
    assert_eq!(
        shortest("graph", &on("a-b-c", "start = '1 2 _', finish = '2 1 _'")),
        None
    );
    assert_refused(
        "graph",
        &on("a-x", one_token),
        "edges names x, which is not in vertices",
    );
}

#[test]
fn the_tricky_six_has_840_positions() {
    let ran = Folder::new().run(&["analyze", "tricky-six", "--json"]);
    assert_eq!(ran.json()[0]["positions"], 840);
}
