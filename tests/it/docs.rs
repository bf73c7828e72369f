//! The scripts in the manual are real puzzles.

use std::collections::{HashSet, VecDeque};

use slidebox::game::Gesture;
use slidebox::puzzle::{Outcome, Puzzle};

use crate::support::{Folder, load};

/// The fewest steps that win, by a plain search of every position.
fn steps_to_win(puzzle: &Puzzle) -> Option<usize> {
    let mut queue = VecDeque::from([(puzzle.deal(0).unwrap(), 0)]);
    let mut seen = HashSet::new();
    while let Some((position, steps)) = queue.pop_front() {
        if puzzle.rules.outcome(&position).unwrap() == Outcome::Won {
            return Some(steps);
        }
        for step in puzzle.rules.candidates(&position) {
            let mut gesture = Gesture::from(position.clone());
            if gesture.follow(&puzzle.rules, [step]).unwrap().is_ok()
                && seen.insert(gesture.position().clone())
            {
                queue.push_back((gesture.position().clone(), steps + 1));
            }
        }
    }
    None
}

#[test]
fn every_lua_block_in_the_docs_is_a_puzzle_that_can_be_won() {
    let pages = [
        include_str!("../../README.md"),
        include_str!("../../docs/scripting.md"),
    ];
    let blocks = pages.iter().flat_map(|page| page.split("```lua").skip(1));
    let scripts: Vec<&str> = blocks
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(scripts.len() >= 5);
    let folder = Folder::new();
    folder.write(
        "mine.lua",
        scripts
            .iter()
            .find(|script| script.contains("On Ice"))
            .unwrap(),
    );
    let moves = pages[1]
        .split("replay mine.lua --moves \"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    assert_eq!(
        folder
            .run(&["replay", "mine.lua", "--moves", moves, "--json"])
            .json()[0]["won"],
        true
    );
    for script in scripts {
        assert!(
            steps_to_win(&load(script)).is_some_and(|steps| steps > 1),
            "{script}"
        );
    }
}
