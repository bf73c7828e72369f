//! Checks the commands `solve` and `analyze`, and what `check` says about a stored solution.

use serde_json::{Value, json};
use slidebox::board::Metric;

use super::helpers::shortest_by_plain_search;
use crate::support::{Folder, Ran, blocks, load};

/// A time limit of a year, so that a slow machine cannot change an answer.
const NO_TIME_LIMIT: &str = "--time-limit=31536000";

/// Runs a command that searches, with no time limit that matters.
fn run_search(folder: &Folder, args: &[&str]) -> Ran {
    let mut args = args.to_vec();
    args.push(NO_TIME_LIMIT);
    folder.run(&args)
}

fn parse_json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn solve_answers_for_each_puzzle_in_order_with_the_status_of_the_worst() {
    let folder = Folder::new();
    folder.write("pack.txt", "1 2/0 3\n2 1/3 0\n0 1/3 2\n");
    let ran = run_search(&folder, &["solve", "pack.txt", "baby-steps", "--json"]);
    assert_eq!(ran.status, Some(1));
    let reports = parse_json_lines(&ran.out);
    let lengths: Vec<&Value> = reports.iter().map(|report| &report["length"]).collect();
    assert_eq!(json!(lengths), json!([1, null, 2, 3]));
    assert_eq!(reports[1]["status"], "unsolvable");
    assert_eq!(reports[2]["solution"], json!(["1:L", "2:U"]));
}

#[test]
fn solve_exits_with_status_3_when_it_runs_out_of_memory() {
    let args = ["solve", "neo-black-and-white", "--memory", "1"];
    let ran = run_search(&Folder::new(), &args);
    assert_eq!(ran.status, Some(3));
    assert!(ran.out.contains("unknown: out of memory"), "{ran:?}");
}

#[test]
fn solve_reports_a_hook_that_fails() {
    let folder = Folder::new();
    let rule = "move = function() error 'no good' end";
    folder.write("bad.lua", blocks("A__", "..A", rule));
    run_search(&folder, &["solve", "bad.lua"]).assert_fails(2, "bad.lua:2: no good");
}

#[test]
fn check_reports_a_stored_solution_that_does_not_win() {
    let folder = Folder::new();
    folder.write("bad.lua", blocks("A__", "..A", "solution = 'A:R'"));
    let ran = folder.run(&["check", "bad.lua"]);
    let expected = "bad.lua:2: solution does not win";
    assert!(ran.err.starts_with(expected), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_search_with_what_is_known() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    folder.write("endless.lua", super::helpers::endless_script());
    let mut child = folder
        .command(&["solve", "baby-steps", "endless.lua", "--json"])
        .args(["--metric=steps", NO_TIME_LIMIT])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();

    // The script prints this line from its hook, so the second search is running by then.
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(messages.any(|line| line.unwrap() == "searching"));
    let kill = format!("kill -INT {}", child.id());
    let kill_status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(kill_status.success());

    let ran = Ran::from(child.wait_with_output().unwrap());
    let reports = parse_json_lines(&ran.out);
    let statuses: Vec<&Value> = reports.iter().map(|report| &report["status"]).collect();
    assert_eq!(json!(statuses), json!(["solved", "unknown"]));
    assert_eq!(ran.status, Some(3));
}

#[test]
fn analyze_counts_the_positions_and_gives_the_shortest_length_in_each_metric() {
    let reports = run_search(&Folder::new(), &["analyze", "huarong-dao", "--json"]).json();
    assert_eq!(reports[0]["positions"], 25_955);
    assert_eq!(reports[0]["moves"], 81);
    assert_eq!(reports[0]["slides"], 90);
    assert_eq!(reports[0]["steps"], 116);
}

#[test]
fn the_hardest_start_that_analyze_prints_is_as_hard_as_it_says() {
    let folder = Folder::new();
    let finish = ".../..A";
    let reversible = "";
    let irreversible = "move = function(board, piece, way) while board:step(piece, way) do end end";
    for rule in [reversible, irreversible] {
        folder.write("a.lua", blocks("AB_/CD_", finish, rule));
        let text = run_search(&folder, &["analyze", "a.lua"]).out;
        let (_, hardest) = text.split_once("hardest start: ").unwrap();
        let (length, grid) = hardest.split_once(" moves\n").unwrap();
        let length: u32 = length.parse().unwrap();

        let pasted = load(&blocks(&grid.replace('\n', "/"), finish, rule));
        let shortest = shortest_by_plain_search(&pasted, Metric::Moves);
        assert_eq!(shortest, Some(length), "{text}");
    }
}

#[test]
fn the_hardest_start_is_one_that_a_grid_alone_can_give() {
    // After a step to the left the piece rests for three turns, which no grid can say.
    let rests = "metric = 'steps', variables = { tired = 0 },
      move = function(board, piece, way)
        local tired = board:variable 'tired'
        if tired > 0 then board:set_variable('tired', tired - 1) return end
        if board:step(piece, way) and way == 'L' then board:set_variable('tired', 3) end
      end";
    let folder = Folder::new();
    folder.write("a.lua", blocks("_A___", "....A", rests));
    let hardest = &folder.run(&["analyze", "a.lua", "--json"]).json()[0]["hardest"];
    assert_eq!(hardest["length"], 4);
    assert_eq!(hardest["board"][0][0], "A");
}

#[test]
fn check_reports_an_estimate_or_a_notation_that_fails() {
    let folder = Folder::new();
    for hook in ["estimate", "notation"] {
        let broken = format!("{hook} = function() error 'typo' end");
        folder.write("a.lua", blocks("A_", ".A", &broken));
        let ran = folder.run(&["check", "a.lua"]);
        assert_eq!(ran.status, Some(1), "{hook}");
        assert!(ran.err.starts_with("a.lua:2: typo"), "{ran:?}");
    }
}
