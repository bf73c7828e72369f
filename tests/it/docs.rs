//! Checks that the scripts and the other examples in the documentation are real puzzles.

use std::collections::{HashSet, VecDeque};

use slidebox::game::Gesture;
use slidebox::library::FileDeps;
use slidebox::puzzle::{Outcome, Puzzle};

use crate::support::Folder;

const README: &str = include_str!("../../README.md");
const TUTORIAL: &str = include_str!("../../docs/scripting/tutorial.md");
const REFERENCE: &str = include_str!("../../docs/scripting/reference.md");
const RECIPES: &str = include_str!("../../docs/scripting/recipes.md");
const GENERATING: &str = include_str!("../../docs/generating.md");
const FORMATS_GUIDE: &str = include_str!("../../docs/formats.md");

/// Every run of text that follows `opening`, up to the next `closing`.
fn texts_between<'a>(page: &'a str, opening: &str, closing: &str) -> Vec<&'a str> {
    let after_openings = page.split(opening).skip(1);
    after_openings
        .map(|rest| rest.split_once(closing).unwrap().0)
        .collect()
}

/// The contents of every Lua code block in the README and the pages on scripting.
fn documented_scripts() -> Vec<&'static str> {
    let pages = [README, TUTORIAL, REFERENCE, RECIPES, GENERATING].into_iter();
    pages
        .flat_map(|page| texts_between(page, "```lua", "```"))
        .collect()
}

/// The fewest steps that win, found by breadth-first search. `None` if there is no solution.
fn steps_to_win(puzzle: &Puzzle) -> Option<usize> {
    let mut queue = VecDeque::from([(puzzle.deal(0).unwrap(), 0)]);
    let mut seen = HashSet::new();
    while let Some((position, steps)) = queue.pop_front() {
        if puzzle.rules.outcome(&position).unwrap() == Outcome::Won {
            return Some(steps);
        }
        for step in puzzle.rules.candidates(&position) {
            let mut gesture = Gesture::from(position.clone());
            let is_legal = gesture.follow(&puzzle.rules, [step]).unwrap().is_ok();
            if is_legal && seen.insert(gesture.position().clone()) {
                queue.push_back((gesture.position().clone(), steps + 1));
            }
        }
    }
    None
}

#[test]
fn every_lua_block_in_the_docs_is_a_puzzle_that_can_be_won() {
    let scripts = documented_scripts();
    assert!(scripts.len() >= 5);
    for script in scripts {
        let folder = Folder::new();
        folder.write("a.lua", script);
        let source = folder
            .library()
            .open(&folder.request("a.lua"), &FileDeps::default())
            .unwrap();
        for index in source.indices() {
            let steps = steps_to_win(&source.puzzle(index).unwrap());
            assert!(steps.is_some_and(|steps| steps > 1), "{script}");
        }
    }
}

#[test]
fn the_moves_in_the_tutorial_win_its_puzzle() {
    let scripts = documented_scripts();
    let script = scripts.iter().find(|script| script.contains("On Ice"));
    let moves = texts_between(TUTORIAL, "replay mine.lua --moves \"", "\"")[0];

    let folder = Folder::new();
    folder.write("mine.lua", script.unwrap());
    let ran = folder.run(&["replay", "mine.lua", "--moves", moves, "--json"]);
    assert_eq!(ran.json()[0]["won"], true);
}

/// Asserts that `check` has nothing to say about a file with this name and text.
#[track_caller]
fn assert_checks_cleanly(folder: &Folder, name: &str, text: &str) {
    folder.write(name, text);
    let ran = folder.run(&["check", name]);
    assert_eq!(ran.err, "no errors in 1 file\n", "{text}");
}

#[test]
fn every_example_of_a_format_opens_with_no_warning() {
    let mut examples = texts_between(FORMATS_GUIDE, "```text\n", "```");
    for table in texts_between(FORMATS_GUIDE, "| form | example |", "\n\n") {
        examples.extend(texts_between(table, "| `", "` |"));
    }
    assert!(examples.len() >= 14);
    let folder = Folder::new();
    for example in examples {
        assert_checks_cleanly(&folder, "a.txt", example);
    }
    let ini = texts_between(FORMATS_GUIDE, "```ini\n", "```")[0];
    assert_checks_cleanly(&folder, "a.ini", ini);
}

#[test]
fn the_example_of_find_puzzles_makes_a_pack() {
    let folder = Folder::new();
    let format = texts_between(FORMATS_GUIDE, "```lua\n", "```")[1];
    folder.write("scripts/formats/rooms.lua", format);
    folder.write("a.rooms", "A_\n__\n\n\nA+\nB_");
    let results = folder.run(&["solve", "a.rooms", "--json"]).out;
    assert_eq!(results.lines().count(), 2, "{results}");
    assert_checks_cleanly(&folder, "b.rooms", "A_\n__\n");
}

#[test]
fn the_rules_of_the_readme_and_the_tutorial_give_packs() {
    for title in ["Skating", "On Ice"] {
        let scripts = documented_scripts();
        let script = scripts.iter().find(|script| script.contains(title));
        let folder = Folder::new();
        folder.write("mine.lua", script.unwrap());
        let command =
            "generate mine.lua -o pack.lua --count 4 --length 2..3 --time-limit 100000 --json";
        let arguments: Vec<&str> = command.split(' ').collect();
        assert_eq!(folder.run(&arguments).json().len(), 4, "{title}");
    }
}

#[test]
fn a_rule_whose_fuel_runs_out_at_the_win_can_be_analyzed() {
    let scripts = documented_scripts();
    let script = scripts.iter().find(|script| script.contains("On Ice"));
    let folder = Folder::new();
    folder.write("mine.lua", script.unwrap());
    let analysis = folder.run(&["analyze", "mine.lua", "--json"]).json();
    assert_eq!(analysis[0]["steps"], 2);
}
