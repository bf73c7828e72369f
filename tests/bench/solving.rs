//! Proofs and hints on the boards in `boards`, and loading one layout after another.

use divan::Bencher;
use slidebox::library::{FileDeps, Library, Request};
use slidebox::puzzle::Puzzle;
use slidebox::solver::{Limits, Progress, SearchOutcome, SearchRequest};

use super::load;

/// A board, and the length of its shortest solution.
struct Proof {
    board: &'static str,
    length: u32,
}

impl std::fmt::Display for Proof {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.board)
    }
}

const fn proof(board: &'static str, length: u32) -> Proof {
    Proof { board, length }
}

const PROOFS: &[Proof] = &[
    proof("huarong-dao", 81),
    proof("huarong-dao-in-lua.lua", 81),
    proof("climb-12.lua", 59),
    proof("robots.lua", 12),
    proof("robots-by-hand.lua", 12),
    proof("night-shift", 146),
    proof("crates.lua", 69),
];

/// Loads a file in `boards`, or a bundled puzzle.
fn load_board(name: &str) -> Puzzle {
    if !name.ends_with(".lua") {
        return load(name);
    }
    load(&format!(
        "{}/tests/bench/boards/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
}

/// Building the tables and tracing the solution are part of the work. Loading the script is not.
#[divan::bench(args = PROOFS, max_time = 5)]
fn prove(bencher: Bencher, proof: &Proof) {
    let puzzle = load_board(proof.board);
    let limits = Limits {
        threads: 2,
        ..Limits::default()
    };
    bencher.bench_local(|| {
        let result = SearchRequest::new(&puzzle, &puzzle.start).solve(limits, &Progress::default());
        assert!(matches!(
            result.outcome,
            SearchOutcome::Solved { optimal: true, .. }
        ));
        assert_eq!(result.length(puzzle.metadata.metric), Some(proof.length));
    });
}

/// Each board is too large to prove, so a second goes on trying that, and another on shortening.
#[divan::bench(args = ["yard.lua", "busy-yard.lua", "molecule.lua"], sample_count = 3)]
fn hint(bencher: Bencher, board: &str) {
    let puzzle = load_board(board);
    let request = SearchRequest {
        prove: false,
        ..SearchRequest::new(&puzzle, &puzzle.start)
    };
    bencher.bench_local(|| {
        let result = request.solve(Limits::default(), &Progress::default());
        assert!(!result.steps().is_empty());
    });
}

/// Each of `levels` gets a Lua state of its own. Looks are not read, just as in `slidebox solve`.
#[divan::bench]
fn load_another_layout(bencher: Bencher) {
    let library = Library::new(Vec::new());
    let pack = library.open(&Request::new("forty-cars"), &FileDeps::default());
    let pack = pack.unwrap();
    let mut indices = pack.indices().cycle();
    bencher.bench_local(|| pack.bare_puzzle(indices.next().unwrap()).unwrap());
}
