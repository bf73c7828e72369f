//! The rule plugins whose puzzles show their state: robots, atoms, graph, merge and doors.

use serde_json::json;

use crate::support::{Folder, Player, after, diagnostics, load, script};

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

/// The JSON that `replay` prints after some moves.
fn replayed(plugin: &str, fields: &str, moves: &str) -> serde_json::Value {
    let folder = Folder::new();
    folder.write("test.lua", script(plugin, fields));
    folder
        .run(&["replay", "test.lua", "--moves", moves, "--json"])
        .json()
        .remove(0)
}

/// The values of the tiles in the first row of a merging puzzle, with 0 for no tile.
fn first_row_values(replayed: &serde_json::Value) -> Vec<i64> {
    let ids = replayed["board"][0].as_array().unwrap().iter();
    let values = ids.map(|id| &replayed["properties"][id.as_str().unwrap()]["value"]);
    values.map(|value| value.as_i64().unwrap_or(0)).collect()
}

#[test]
fn equal_tiles_merge_once_a_move_and_score_their_sum() {
    let cases = [
        ("start = '2222'", "*:L", [4, 4, 0, 0], 8),
        ("start = '2222'", "*:LR", [0, 0, 0, 8], 16),
        ("start = '2 2 4 16'", "*:L", [4, 4, 16, 0], 4),
        ("start = '222_'", "*:R", [0, 0, 2, 4], 4),
        ("start = '2__2', fences = '|...'", "*:L", [2, 2, 0, 0], 0),
    ];
    for (fields, moves, values, score) in cases {
        let game = replayed("merge", &format!("new_tiles = {{}}, {fields}"), moves);
        assert_eq!(first_row_values(&game), values, "{fields}");
        assert_eq!(game["variables"]["score"], score, "{fields}");
    }
}

#[test]
fn a_new_tile_follows_each_move_and_a_full_board_is_lost() {
    let game = replayed("merge", "start = '2_', new_tiles = { 4 }", "*:R");
    assert_eq!(first_row_values(&game), [4, 2]);
    assert_eq!(game["lost"], true);
    let stuck = script("merge", "start = '2+2/___'");
    assert_eq!(after(&stuck, "*:L"), "No tile can slide that way.");
    assert_refused("merge", "start = '2 3'", "start has");
}

#[test]
fn a_key_opens_one_door_of_its_shape() {
    let one_key = "start = 'P____', items = '.aAA.', finish = '....P'";
    let game = replayed("doors", one_key, "P:RR");
    let used = json!({ "r1c2": { "used": 1 }, "r1c3": { "used": 1 } });
    assert_eq!(game["cell_properties"], used);
    assert_eq!(
        after(&script("doors", one_key), "P:RRR"),
        "This door needs a round key."
    );
    assert_eq!(
        shortest("doors", "start = 'P___', items = '.aA.', finish = '...P'"),
        Some(3)
    );
    assert_eq!(
        shortest(
            "doors",
            "start = 'P____', items = '.aB.b', finish = '...P.'"
        ),
        None
    );
}

#[test]
fn a_gate_is_open_only_while_its_plate_is_pressed() {
    let no_crate = script(
        "doors",
        "start = 'P____', items = '.x.X.', finish = '....P'",
    );
    let reason = "This gate opens while something stands on a triangle plate.";
    assert_eq!(after(&no_crate, "P:RRR"), reason);
    let with_crate = script(
        "doors",
        "start = 'PC_/___', items = '..x/.X.', finish = '.../..P'",
    );
    assert_eq!(after(&with_crate, "P:RDR"), "__C/__P");
}

#[test]
fn hints_win_each_puzzle_with_no_look_failing_on_the_way() {
    for id in [
        "no-brakes",
        "formic-acid",
        "tricky-six",
        "cellars",
        "double-up",
    ] {
        let mut player = Player::bundled(id);
        for _ in 0..1000 {
            assert!(!player.title().contains("error"), "{}", player.text());
            if player.keys(".").title().ends_with("solved") {
                break;
            }
        }
        assert!(
            player.title().ends_with("solved"),
            "{id}: {}",
            player.text()
        );
    }
}

#[test]
fn any_crate_may_stand_where_finish_names_one() {
    let layout = "start = 'PC_/___/D__', finish = '..D/.../...'";
    assert_eq!(shortest("doors", layout), Some(1));
}

#[test]
fn a_door_has_no_key_unless_the_walker_starts_with_at_least_one() {
    let warning_count = |keys: u32| {
        let fields = format!(
            "start = 'P__', items = '.A.', finish = '..P', variables = {{ keys_a = {keys} }}"
        );
        load(&script("doors", &fields)).warnings.len()
    };
    assert_eq!(warning_count(0), 1);
    assert_eq!(warning_count(1), 0);
}

#[test]
fn a_script_s_variables_are_added_to_those_of_the_gems() {
    let game = replayed("gems", "start = 'R__R', variables = { fuel = 7 }", "");
    assert_eq!(game["variables"], json!({ "fuel": 7, "gems": 2 }));
}

#[test]
fn a_script_s_floors_leave_the_targets_of_a_tilting_board_tinted() {
    let floors_of = |fields: &str| {
        let layout = format!("start = 'A__', finish = '..A', {fields}");
        load(&script("tilt", &layout))
            .start_appearance()
            .floors
            .clone()
    };
    assert!(floors_of("floors = { ice = { color = 'white' } }") == floors_of(""));
}

#[test]
fn a_graph_may_have_a_target_on_each_of_a_hundred_vertices() {
    let script = "local vertices, tokens = {}, {}
        for number = 1, 100 do
          vertices[number] = { id = 'v' .. number, x = number % 10, y = number // 10 }
          tokens[number] = number
        end
        local layout = table.concat(tokens, ' ')
        return require 'rules.graph' {
          title = 'Many', vertices = vertices, edges = 'v1-v2', start = layout, finish = layout,
        }";
    assert_eq!(load(script).board.cells().count(), 100);
}
