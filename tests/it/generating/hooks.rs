//! What a script decides about the levels that are generated for it.

use serde_json::Value;
use slidebox::library::FileDeps;

use super::{ICE, generate_from, run_generate};
use crate::support::{Folder, blocks, diagnostics, load, script};

const MUD: &str = "tags = { mud = '..../m.../..m.' },
  can_step = function(piece, _, cells) return piece.id ~= 'A' or not cells[1].tags.mud end,";

fn muddy(fields: &str) -> String {
    blocks(
        "AB__/_CC_/D___",
        "..../..../...A",
        &format!("{MUD} {fields}"),
    )
}

/// The grid of one layer in each level of `pack.lua`.
fn grids(folder: &Folder, field: &str) -> Vec<String> {
    let pack = folder
        .library()
        .open(&folder.request("pack.lua"), &FileDeps::default());
    let pack = pack.unwrap();
    let grid_of = |index| {
        let mut layers = pack.preview(index).unwrap().layers.list.into_iter();
        layers
            .find(|layer| layer.field == field)
            .unwrap()
            .text
            .unwrap()
    };
    pack.indices().map(grid_of).collect()
}

fn has_in_top_row(report: &Value, id: &str) -> bool {
    report["board"][0].as_array().unwrap().contains(&id.into())
}

#[test]
fn a_script_s_tags_and_finish_stay_unless_it_says_otherwise() {
    let folder = Folder::new();
    generate_from(&folder, &muddy(""), "--count 3 --length 3..6");
    assert_eq!(grids(&folder, "tags.mud"), ["..../m.../..m."; 3]);
    assert_eq!(grids(&folder, "finish"), ["..../..../...A"; 3]);
    assert!(!grids(&folder, "start").concat().contains('+'));

    let layers =
        "layers = { { field = 'tags.mud', vary = true }, { field = 'finish', vary = true } }";
    generate_from(&folder, &muddy(layers), "--force --count 3 --length 3..6");
    assert_ne!(grids(&folder, "tags.mud"), ["..../m.../..m."; 3]);
    assert_ne!(grids(&folder, "finish"), ["..../..../...A"; 3]);
}

#[test]
fn a_piece_that_the_script_names_is_in_every_level() {
    let folder = Folder::new();
    generate_from(&folder, ICE, "--count 4 --length 1..4");
    assert!(
        grids(&folder, "start")
            .iter()
            .all(|start| start.contains('A'))
    );
}

#[test]
fn every_level_passes_accept() {
    let accept = "generator = { accept = function(board)
      return board:where(board:piece 'A')[1].row == 1 end }";
    let reports = generate_from(&Folder::new(), &muddy(accept), "--count 4 --length 2..6");
    assert!(reports.iter().all(|report| has_in_top_row(report, "A")));
}

#[test]
fn accept_may_fail_on_a_layout_that_lacks_its_piece() {
    let accept = "generator = { accept = function(board)
      return board:where(board:piece 'B')[1].row == 1 end }";
    let reports = generate_from(&Folder::new(), &muddy(accept), "--count 2 --length 2..6");
    assert!(reports.iter().all(|report| has_in_top_row(report, "B")));
}

#[test]
fn a_run_that_makes_nothing_says_what_stood_in_its_way() {
    for (fields, message) in [
        (
            "generator = { accept = function() end }",
            "accept refused every layout",
        ),
        (
            "tags = { mud = '.m.' }, layers = { { field = 'tags.mud', vary = true } }",
            "nothing on the layer tags.mud made any difference",
        ),
    ] {
        let folder = Folder::new();
        folder.write("a.lua", blocks("A__", "..A", fields));
        run_generate(&folder, "a.lua", "--count 1 --length 1").assert_fails(3, message);
    }
}

#[test]
fn change_replaces_the_generator_s_own_changes() {
    let only_walls = "metric = 'steps', generator = { change = function(grids, random)
      local row = grids.start[random(#grids.start)]
      local column = random(#row)
      if row[column] ~= 'A' then row[column] = row[column] == '+' and '_' or '+' end
    end }";
    let folder = Folder::new();
    let model = blocks("A___/_+__/____/____", "..../..../..../...A", only_walls);
    generate_from(&folder, &model, "--count 2 --length 7..12");
    for start in grids(&folder, "start") {
        assert_eq!(start.replace(['_', '+', '/'], ""), "A");
    }
}

#[test]
fn gems_begin_at_rest() {
    let model = script("gems", "start = 'R___B/+___+/_B_R_'");
    for report in generate_from(&Folder::new(), &model, "--count 4 --length 2..4") {
        let rows: Vec<Vec<String>> = serde_json::from_value(report["board"].clone()).unwrap();
        for pair in rows.windows(2) {
            let is_falling = |(above, below): (&String, &String)| above.len() > 1 && below == "_";
            assert!(!pair[0].iter().zip(&pair[1]).any(is_falling), "{rows:?}");
        }
    }
}

#[test]
fn a_plugin_s_test_of_a_start_holds_beside_the_script_s() {
    let accepts = |plugin: &str, fields: &str| {
        let puzzle = load(&script(plugin, fields));
        puzzle.accepts_start(&puzzle.start).unwrap()
    };
    let gates =
        "start = 'AB_', finish = '..A', generator = { accept = function() return true end }";
    assert!(accepts(
        "gates",
        &format!("{gates}, tags = {{ gate = '.B.' }}")
    ));
    assert!(!accepts(
        "gates",
        &format!("{gates}, tags = {{ gate = '.A.' }}")
    ));
    assert!(accepts(
        "doors",
        "start = 'P__', finish = '..P', items = '.a.'"
    ));
    assert!(!accepts(
        "doors",
        "start = 'P__', finish = '..P', items = '..a'"
    ));
    assert!(!accepts(
        "gems",
        "start = 'R_R', generator = { accept = function() end }"
    ));
}

#[test]
fn a_faulty_hook_is_reported_at_its_line() {
    for (hook, message) in [
        ("accept = function() error 'no' end", "a.lua:2: no"),
        (
            "change = function(grids) grids.start[1] = {} end",
            "a.lua:2: change must leave the grid start",
        ),
        (
            "change = function() while true do end end",
            "a.lua:2: the script ran past its limit",
        ),
    ] {
        let folder = Folder::new();
        folder.write(
            "a.lua",
            blocks("AB_/___", "..A/...", &format!("generator = {{ {hook} }}")),
        );
        let ran = run_generate(&folder, "a.lua", "--length 2..9");
        assert!(
            ran.status == Some(2) && ran.err.contains(message),
            "{ran:?}"
        );
    }
    let folder = Folder::new();
    folder.write(
        "a.lua",
        blocks(
            "A_",
            ".A",
            "generator = { accept = function() error 'no' end }",
        ),
    );
    assert!(
        folder
            .run(&["check", "a.lua"])
            .err
            .starts_with("a.lua:2: no")
    );
    let misspelt = diagnostics(blocks("A_", ".A", "generator = { acept = print }"));
    assert!(misspelt.contains("accept"), "{misspelt}");
}

#[test]
fn a_script_may_have_a_field_of_its_own_called_generator() {
    let own = "start = 'R_R', fields = { 'generator' }, generator = 7";
    assert!(load(&script("gems", own)).generator.accept.is_none());
}
