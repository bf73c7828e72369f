//! The solver: its fast paths against a plain search, its limits, and its commands.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use slidebox::board::{Counts, Metric, Position, Step, notation};
use slidebox::game::Game;
use slidebox::puzzle::{Outcome, Puzzle, Random};
use slidebox::solver::{Limits, Progress, SearchOutcome, SearchRequest, StopReason};

use crate::support::{Folder, blocks, bundled, bundled_names, load, tiles, try_load};

/// The best count, from single steps on whole positions. A step that costs nothing goes to the queue's front.
fn plain_search(puzzle: &Puzzle, metric: Metric) -> Option<u32> {
    let (mut queue, mut seen) = (
        VecDeque::from([(puzzle.start.clone(), Counts::default(), None)]),
        HashSet::new(),
    );
    while let Some((position, counts, last)) = queue.pop_front() {
        if !seen.insert((position.clone(), last)) {
            continue;
        }
        match puzzle.rules.outcome(&position).unwrap() {
            Outcome::Won => return Some(counts.get(metric)),
            Outcome::Lost => continue,
            Outcome::Open => {}
        }
        for step in puzzle.rules.candidates(&position) {
            let Some(next) = puzzle.rules.after(&position, step).unwrap() else {
                continue;
            };
            let entry = (next, counts.after(step), Some(step));
            if entry.1.get(metric) == counts.get(metric) {
                queue.push_front(entry)
            } else {
                queue.push_back(entry)
            }
        }
    }
    None
}

/// Through the game, by way of the notation.
#[track_caller]
fn assert_wins(puzzle: &Arc<Puzzle>, steps: &[Step]) {
    let mut game = Game::new(puzzle.clone(), 0).unwrap();
    game.play_text(&notation::write_moves(&puzzle.board, steps).join(" "))
        .unwrap();
    assert_eq!(puzzle.rules.outcome(game.position()), Ok(Outcome::Won));
}

fn solve(puzzle: &Puzzle, start: &Position, limits: Limits) -> SearchOutcome {
    SearchRequest::new(puzzle, start)
        .solve(limits, &Progress::default())
        .outcome
}

/// A start with a few blocks and perhaps a wall, and a finish for `A`.
fn random_layout(random: &mut Random) -> [String; 2] {
    let mut below = |bound: usize| random.below(bound as u64) as usize;
    let (columns, rows) = (3 + below(2), 2 + below(2));
    let (mut start, mut finish) = (
        vec![vec!['_'; columns]; rows],
        vec![vec!['.'; columns]; rows],
    );
    for letter in ['A', 'B', 'C', 'D', if below(2) == 0 { '+' } else { 'E' }] {
        let shape = [
            &[(0, 0)][..],
            &[(0, 0), (1, 0)],
            &[(0, 0), (0, 1)],
            &[(0, 0), (1, 0), (0, 1)],
        ][below(4)];
        let mut stamp = |grid: &mut Vec<Vec<char>>, blank| {
            let (x, y) = (below(columns), below(rows));
            if shape
                .iter()
                .all(|(dx, dy)| grid.get(y + dy).and_then(|row| row.get(x + dx)) == Some(&blank))
            {
                shape
                    .iter()
                    .for_each(|(dx, dy)| grid[y + dy][x + dx] = letter);
            }
        };
        stamp(&mut start, '_');
        if letter == 'A' {
            stamp(&mut finish, '.');
        }
    }
    finish[0][0] = if below(5) == 0 { '_' } else { finish[0][0] };
    [start, finish].map(|grid| {
        grid.iter()
            .map(String::from_iter)
            .collect::<Vec<_>>()
            .join("/")
    })
}

#[test]
fn every_kind_of_rule_gets_the_length_that_a_plain_search_finds_in_every_metric() {
    let rules = [
        "",
        "can_step = function(piece, way) return piece.width == 1 or way ~= 'L' end, kinds = 'shape'",
        "move = function(board, piece, way) board:step(piece, way) end, kinds = 'shape'",
        "move = function(board, piece, way) while board:step(piece, way) do end end",
        "lost = function(board) return board:at(board.cells[2]) == board:piece 'A' end",
        "variables = { n = 0 }, won = function(board) return board:variable 'n' == 1 end, move = function(board, piece, way)
           if board:step(piece, way) and way == 'U' then board:set_variable('n', 1 - board:variable 'n') end end",
    ];
    let (mut random, mut outcomes) = (Random::new(5), [0; 2]);
    for rule in rules.iter().cycle().take(700) {
        let [start, finish] = random_layout(&mut random);
        let Ok(puzzle) = try_load(&blocks(&start, &finish, rule)).map(Arc::new) else {
            continue;
        };
        for metric in Metric::ALL {
            let limits = Limits {
                threads: 2,
                ..Limits::default()
            };
            let answer = SearchRequest {
                metric,
                ..SearchRequest::new(&puzzle, &puzzle.start)
            }
            .solve(limits, &Progress::default());
            assert_eq!(
                answer.length(metric),
                plain_search(&puzzle, metric),
                "{start} {finish} {rule} {metric:?}"
            );
            match &answer.outcome {
                SearchOutcome::Solved {
                    steps,
                    optimal: true,
                } => assert_wins(&puzzle, steps),
                other => assert!(matches!(other, SearchOutcome::Unsolvable(_))),
            }
            outcomes[usize::from(answer.steps().is_empty())] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn tiles_go_by_parity_only_while_they_are_distinct_and_free() {
    for (script, solvable) in [
        (blocks("BAC/DE_", "ABC/DE_", ""), false),
        (blocks("CAB/D_E", "_AB/CDE", ""), true),
        (
            blocks("BAC/DE_", "ABC/DE_", "kinds = { C = 'twin', D = 'twin' }"),
            true,
        ),
        (blocks("BAC/DE_", "AB./...", ""), true),
        (
            blocks(
                "ABC/D_E",
                "ABC/DE_",
                "can_step = function(piece) return piece.id ~= 'E' end",
            ),
            false,
        ),
    ] {
        let puzzle = Arc::new(load(&script));
        let answer = SearchRequest::new(&puzzle, &puzzle.start)
            .solve(Limits::default(), &Progress::default());
        assert_eq!(
            answer.length(Metric::Moves),
            plain_search(&puzzle, Metric::Moves),
            "{script}"
        );
        assert_eq!(
            !matches!(answer.outcome, SearchOutcome::Unsolvable(_)),
            solvable,
            "{script}"
        );
    }
    let large = Arc::new(load(&tiles(12, 9, "")));
    let SearchOutcome::Solved {
        steps,
        optimal: false,
    } = solve(&large, &large.deal(0).unwrap(), Limits::default())
    else {
        panic!()
    };
    assert_wins(&large, &steps);
}

#[test]
fn a_board_of_more_than_64_cells_is_solved_whatever_the_width_of_its_keys() {
    for side in [9, 20, 40] {
        let row = |head: &str, filler: &str| format!("{head}{}/", filler.repeat(side - head.len()));
        let start =
            row("AB_", "+") + &row("_C_", "+") + &row("", "+").repeat(side - 3) + &row("D", "_");
        let puzzle = load(&blocks(
            &start,
            &(row("", ".") + &row("..A", ".") + &row("", ".").repeat(side - 2)),
            "",
        ));
        let answer = SearchRequest::new(&puzzle, &puzzle.start)
            .solve(Limits::default(), &Progress::default());
        assert_eq!(answer.length(Metric::Moves), Some(2));
    }
}

#[test]
fn each_proven_par_is_the_solver_s_and_each_carried_solution_is_as_short_as_par() {
    hold_pars_to_the_solver(false);
}

#[test]
#[ignore = "takes many minutes and up to 16 GiB"]
fn so_is_the_proven_par_of_each_puzzle_that_is_large_enough_to_carry_a_solution() {
    hold_pars_to_the_solver(true);
}

fn hold_pars_to_the_solver(large: bool) {
    for name in bundled_names() {
        let puzzle = Arc::new(bundled(&name));
        let (metadata, carried) = (
            &puzzle.metadata,
            Game::with_stored_solution(&puzzle).unwrap(),
        );
        assert!(
            carried
                .as_ref()
                .is_none_or(|game| Some(game.counts().get(metadata.metric)) == metadata.par),
            "{name}"
        );
        if metadata.proven && carried.is_some() == large {
            let limits = Limits {
                time: Duration::from_secs(3600),
                threads: 2,
                memory: 16 << 30,
                ..Limits::default()
            };
            let answer =
                SearchRequest::new(&puzzle, &puzzle.start).solve(limits, &Progress::default());
            assert!(
                matches!(answer.outcome, SearchOutcome::Solved { optimal: true, .. }),
                "{name}"
            );
            assert_eq!(answer.length(metadata.metric), metadata.par, "{name}");
            assert_wins(&puzzle, answer.steps());
        }
    }
}

#[test]
fn a_search_that_is_cut_short_is_unknown_and_one_that_is_too_large_to_prove_still_finds_a_way() {
    let puzzle = bundled("neo-black-and-white");
    assert_eq!(
        solve(
            &puzzle,
            &puzzle.start,
            Limits {
                memory: 1 << 20,
                ..Limits::default()
            }
        ),
        SearchOutcome::Unknown(StopReason::Memory)
    );
    assert_eq!(
        solve(
            &puzzle,
            &puzzle.start,
            Limits {
                time: Duration::ZERO,
                ..Limits::default()
            }
        ),
        SearchOutcome::Unknown(StopReason::Time)
    );

    for (id, memory) in [("traffic-jam-11", 4 << 20), ("sixteen", 32 << 20)] {
        let puzzle = Arc::new(bundled(id));
        let outcome = solve(
            &puzzle,
            &puzzle.deal(0).unwrap(),
            Limits {
                memory,
                ..Limits::default()
            },
        );
        let SearchOutcome::Solved {
            steps,
            optimal: false,
        } = outcome
        else {
            panic!("{id}: {outcome:?}")
        };
        assert_wins(&puzzle, &steps);
    }
}

#[test]
fn boards_that_wrap_or_turn_are_sorted_even_with_no_memory_to_search_them() {
    let sizes = [
        ("torus", 6, 6),
        ("torus", 7, 5),
        ("torus", 12, 2),
        ("twiddle", 6, 6),
        ("twiddle", 9, 2),
    ];
    let fields = sizes.map(|(rules, columns, rows)| {
        format!("'rules.{rules}' {{ title = '', columns = {columns}, rows = {rows} }}")
    });
    let scripts = fields.map(|it| load(&format!("return require {it}")));
    for puzzle in scripts
        .into_iter()
        .chain([bundled("two-rings")])
        .map(Arc::new)
    {
        for start in (0..3).map(|seed| puzzle.deal(seed).unwrap()) {
            let outcome = solve(
                &puzzle,
                &start,
                Limits {
                    memory: 1 << 16,
                    ..Limits::default()
                },
            );
            let SearchOutcome::Solved {
                steps,
                optimal: false,
            } = outcome
            else {
                panic!("{outcome:?}")
            };
            let positions = puzzle
                .rules
                .positions(&start, steps.iter().copied())
                .unwrap();
            assert_eq!(
                puzzle.rules.outcome(&positions[steps.len()]),
                Ok(Outcome::Won)
            );
        }
    }
}

#[test]
fn solve_answers_for_each_puzzle_in_order_with_the_status_of_the_worst() {
    let folder = Folder::new();
    folder.write("pack.txt", "1 2/0 3\n2 1/3 0\n0 1/3 2\n");
    let ran = folder.run(&["solve", "pack.txt", "baby-steps", "--json"]);
    let rows: Vec<serde_json::Value> = ran
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        (
            ran.status,
            json!(rows.iter().map(|row| &row["length"]).collect::<Vec<_>>())
        ),
        (Some(1), json!([1, null, 2, 3]))
    );
    assert_eq!(
        (&rows[1]["status"], &rows[2]["solution"]),
        (&json!("unsolvable"), &json!(["1:L", "2:U"]))
    );
    assert_eq!(
        folder
            .run(&["solve", "neo-black-and-white", "--memory", "1"])
            .status,
        Some(3)
    );
    folder.write(
        "bad.lua",
        blocks("A__", "..A", "move = function() error 'no good' end"),
    );
    folder
        .run(&["solve", "bad.lua"])
        .assert_fails(2, "bad.lua:2: no good");
    folder.write("bad.lua", blocks("A__", "..A", "solution = 'A:R'"));
    assert!(
        folder
            .run(&["check", "bad.lua"])
            .err
            .starts_with("bad.lua:2: solution does not win")
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_search_with_what_is_known() {
    use std::io::BufRead;
    let folder = Folder::new();
    let mut command = folder.command(&["solve", "baby-steps", "neo-black-and-white", "--json"]);
    let mut child = command
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = std::io::BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("\"solved\""));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert!(lines.all(|line| line.unwrap().contains("\"unknown\"")));
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn analyze_counts_the_positions_and_its_hardest_start_is_as_hard_as_it_says() {
    let folder = Folder::new();
    let report = &folder.run(&["analyze", "huarong-dao", "--json"]).json()[0];
    assert_eq!(
        json!(["positions", "moves", "slides", "steps"].map(|key| &report[key])),
        json!([25955, 81, 90, 116])
    );
    for rule in [
        "",
        "move = function(board, piece, way) while board:step(piece, way) do end end",
    ] {
        folder.write("a.lua", blocks("AB_/CD_", ".../..A", rule));
        let text = folder.run(&["analyze", "a.lua"]).out;
        let (length, grid) = text
            .split_once("hardest start: ")
            .unwrap()
            .1
            .split_once(" moves\n")
            .unwrap();
        let pasted = load(&blocks(&grid.replace('\n', "/"), ".../..A", rule));
        assert_eq!(plain_search(&pasted, Metric::Moves), length.parse().ok());
    }
}
