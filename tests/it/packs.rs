//! The bundled packs whose levels were generated.

use std::time::Duration;

use slidebox::generate::Difficulty;
use slidebox::library::{FileDeps, Library, PuzzleSource, Request};
use slidebox::solver::{Finding, Limits, Progress, SearchOutcome, SearchRequest, SurveyLimits};

use crate::generating::quality::{assert_everything_matters, assert_no_near_copies};
use crate::support::GENERATED_PACKS;

/// No pack has more levels than this that teach its rule.
const TEACHING_LEVELS: usize = 3;

fn open(id: &str) -> PuzzleSource {
    let library = Library::new(Vec::new());
    library
        .open(&Request::new(id), &FileDeps::default())
        .unwrap()
}

fn pars(pack: &PuzzleSource) -> Vec<u32> {
    let par_of = |index| pack.bare_puzzle(index).unwrap().metadata.par.unwrap();
    pack.indices().map(par_of).collect()
}

#[test]
fn each_pack_has_twenty_levels_that_begin_tiny_and_rise_with_no_cliff() {
    for id in GENERATED_PACKS {
        let pack = open(id);
        let pars = pars(&pack);
        assert!(pars.len() >= 20 && pars.is_sorted(), "{id}: {pars:?}");
        for pair in pars.windows(2) {
            assert!(pair[1] <= pair[0] + pair[0] / 4 + 4, "{id}: {pars:?}");
        }
        assert!(
            pack.bare_puzzle(1).unwrap().board.cells().len() <= 16,
            "{id}"
        );
        assert!(
            pack.script()
                .unwrap()
                .source()
                .text
                .contains("were generated"),
            "{id}"
        );
        assert!(pack.has_endless(), "{id}");
        assert_no_near_copies(&pack, TEACHING_LEVELS);
    }
    assert!(pars(&open("block-by-block")).last() >= Some(&81));
}

#[test]
#[ignore = "searches every level, and is run by CI"]
fn every_par_is_proven_by_a_small_search_and_everything_in_each_level_matters() {
    // The solver takes a few seconds for this many positions, under the slowest of these rules.
    let limits = Limits {
        positions: 3_000_000,
        time: Duration::MAX,
        ..Limits::DEFAULT
    };
    for id in GENERATED_PACKS {
        let pack = open(id);
        for index in pack.indices() {
            let name = pack.name_of(index);
            let puzzle = pack.bare_puzzle(index).unwrap();
            let request = SearchRequest::new(&puzzle, &puzzle.start);
            let result = request.solve(limits, &Progress::default());
            let is_proven = matches!(result.outcome, SearchOutcome::Solved { optimal: true, .. });
            assert!(is_proven && puzzle.metadata.proven, "{name}");
            assert_eq!(
                result.length(puzzle.metadata.metric),
                puzzle.metadata.par,
                "{name}"
            );
            if index >= TEACHING_LEVELS {
                assert_everything_matters(&pack, index);
            }
        }
    }
}

#[test]
#[ignore = "searches every level, and is run by CI"]
fn every_generated_level_has_the_stars_that_it_measures() {
    let survey_limits = SurveyLimits {
        max_length: u32::MAX,
        work: u64::MAX,
        work_once_solved: 0,
    };
    let limits = Limits {
        time: Duration::MAX,
        ..Limits::DEFAULT
    };
    let mut wrong = Vec::new();
    for id in GENERATED_PACKS {
        let pack = open(id);
        for index in pack.indices().skip(TEACHING_LEVELS) {
            let puzzle = pack.bare_puzzle(index).unwrap();
            let request = SearchRequest::new(&puzzle, &puzzle.start);
            let survey = request.measure(survey_limits, limits, &Progress::default());
            let Finding::Solved(measurement) = survey.unwrap().finding else {
                panic!("{} has no solution", pack.name_of(index));
            };
            let stars = Difficulty::of(&measurement, &puzzle.rules).rating();
            if puzzle.metadata.difficulty.map(u32::from) != Some(stars) {
                wrong.push(format!("{} measures {stars}", pack.name_of(index)));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
