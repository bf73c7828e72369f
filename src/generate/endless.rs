//! One more level for a pack, about as long as those of one part of it.

use std::ops::Range;

use super::error::ModelError;
use super::grading::Wanted;
use super::level::Level;
use super::model::Model;
use super::run::{Interruption, Run, RunLimits, RunStatus};
use crate::library::{FileDeps, GeneratedLevel, Library, PuzzleSource, Request};
use crate::puzzle::{Location, Puzzle, Random};
use crate::script::{Diagnostics, FieldValue};
use crate::solver::{Limits, Progress, SearchRequest};

/// How many positions are searched for the length of a level that has no par.
const POSITIONS_FOR_PAR: u64 = 500_000;

/// How hard a new level is to be, compared with those of its pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// Like the pack's early levels, after those that teach its rule.
    Easy,
    /// Like the levels in the middle of the pack.
    Medium,
    /// Like the pack's late levels.
    Hard,
}

impl Grade {
    /// Every grade, from the easiest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The grade of the level at `index` in a pack of `count` levels.
    pub fn of_level(index: usize, count: usize) -> Self {
        let mut grades = Self::ALL.into_iter().rev();
        let grade = grades.find(|grade| index >= grade.levels(count).start);
        grade.unwrap_or(Self::Easy)
    }

    /// Of how many levels of about the right length the most difficult is taken.
    fn choices(self) -> usize {
        match self {
            Self::Easy | Self::Medium => 1,
            Self::Hard => 4,
        }
    }

    /// The indices of the levels that serve as models, in a pack of `count` levels.
    pub fn levels(self, count: usize) -> Range<usize> {
        let percentages = match self {
            Self::Easy => 15..35,
            Self::Medium => 40..60,
            Self::Hard => 70..90,
        };
        let start = count * percentages.start / 100;
        start..(count * percentages.end / 100).max(start + 1)
    }
}

/// The levels of one grade that can be made for one pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// The name that opens the pack.
    pub pack_name: String,
    /// How hard the levels are.
    pub grade: Grade,
}

impl Series {
    /// The series of the generated level that `name` opens.
    pub fn of_level(library: &Library, name: &str) -> Result<Self, Diagnostics> {
        let source = open_silently(library, name)?;
        Ok(Self {
            grade: Grade::of_level(source.indices().start, source.puzzle_count()),
            pack_name: source.name,
        })
    }

    /// Makes a level, and returns the name that opens it.
    pub fn new_level(
        &self,
        library: &Library,
        seed: u64,
        limits: RunLimits,
    ) -> Result<String, Diagnostics> {
        let pack = open_silently(library, &self.pack_name)?;
        let mut random = Random::new(seed);
        let indices = self.grade.levels(pack.puzzle_count());
        let index = indices.start + random.below(indices.len() as u64) as usize;
        let model = Model::of(&pack, index).map_err(|error| self.explain(error))?;
        let length = usual_length(&pack, index)?;

        let progress = Progress::default();
        let status = RunStatus::default();
        let run = Run::new(&model, limits, &progress, &status);
        let levels = run.graded_levels(Wanted {
            count: 1,
            min_length: length.map(|length| length - length / 4),
            max_length: length.map(|length| length.saturating_add(length / 4 + 1)),
            fallback_length: length.map(|length| length.div_ceil(2)),
            choices: self.grade.choices(),
            seed: random.bits(),
        });
        match (levels.first(), run.interruption()) {
            (Some(level), _) => Ok(describe(&model, level).name_in(&self.pack_name, index)),
            (None, Some(Interruption::Failed(error))) => Err(self.explain(error.clone())),
            (None, _) => Err(self.error("no new level was found in time; try an easier one")),
        }
    }

    fn explain(&self, error: ModelError) -> Diagnostics {
        match error {
            ModelError::Script(diagnostics) => diagnostics,
            other => self.error(&other.to_string()),
        }
    }

    fn error(&self, message: &str) -> Diagnostics {
        let location = Location::whole_file(&self.pack_name);
        location.diagnostic(message).into()
    }
}

fn open_silently(library: &Library, name: &str) -> Result<PuzzleSource, Diagnostics> {
    library
        .silenced()
        .open(&Request::new(name), &FileDeps::default())
}

/// The par of a pack's level or, if it has none, the length of a solution that is found quickly.
fn usual_length(pack: &PuzzleSource, index: usize) -> Result<Option<u32>, Diagnostics> {
    let puzzle = pack.bare_puzzle(index)?;
    let length = puzzle.metadata.par.or_else(|| solution_length(&puzzle));
    Ok(length.filter(|&length| length > 0))
}

fn solution_length(puzzle: &Puzzle) -> Option<u32> {
    let start = puzzle.usual_start()?;
    let limits = Limits {
        positions: POSITIONS_FOR_PAR,
        ..Limits::DEFAULT
    };
    let result = SearchRequest::new(puzzle, &start).solve(limits, &Progress::default());
    result.length(puzzle.metadata.metric)
}

fn describe(model: &Model, level: &Level) -> GeneratedLevel {
    let mut described = GeneratedLevel {
        par: Some(level.length()),
        difficulty: Some(level.difficulty.rating()),
        ..GeneratedLevel::default()
    };
    for (field, value) in model.overrides(&level.grids) {
        if let FieldValue::Text(grid) = value {
            described.grids.insert(field, grid);
        }
    }
    described
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_models_of_a_grade_have_that_grade_in_a_pack_of_any_size() {
        for count in 3..100 {
            for grade in Grade::ALL {
                for index in grade.levels(count) {
                    assert!(index < count);
                    assert_eq!(Grade::of_level(index, count), grade, "{index} of {count}");
                }
            }
        }
    }
}
