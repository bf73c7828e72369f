//! Brings a level's `par`, `proven` and `solution` up to date.

use std::collections::HashMap;

use super::text::{FieldOwner, Refusal, ScriptText, Written};
use crate::puzzle::{Metadata, Puzzle};
use crate::script::FieldKey;
use crate::solver::{SearchOutcome, SearchResult};

/// The fields that say how a level is solved.
pub const SOLUTION_FIELDS: [&str; 3] = ["par", "proven", "solution"];

/// The length of the shortest solution that a search has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Par {
    /// The length, in the puzzle's own metric.
    pub length: u32,
    /// Whether no solution is shorter.
    pub is_proven: bool,
}

/// What searches have found, by the `rules_hash` of each level. `None` is a level that has no par.
pub type Pars = HashMap<u64, Option<Par>>;

impl Par {
    /// Returns the par that a search from a puzzle's usual deal shows it to have. There is none if
    /// it takes no move, if its deals vary, or if the player has changed one of its params.
    pub fn of(puzzle: &Puzzle, result: &SearchResult) -> Option<Self> {
        let SearchOutcome::Solved { optimal, .. } = result.outcome else {
            return None;
        };
        let length = result.length(puzzle.metadata.metric)?;
        let is_usual = !puzzle.deals_vary() && puzzle.params.iter().all(|param| param.is_default);
        (is_usual && length > 0).then_some(Self {
            length,
            is_proven: optimal,
        })
    }

    /// Returns whether this says more than the par that an unchanged level has already.
    pub fn improves_on(self, metadata: &Metadata) -> bool {
        match metadata.par {
            Some(par) if self.is_proven => par != self.length || !metadata.proven,
            Some(par) => self.length < par,
            None => true,
        }
    }
}

/// Returns `script` with `par` as that of a level, or with none. `metadata` is what the level loads
/// with now. It is an error if the script computes its par.
pub fn with_par(
    script: &ScriptText,
    level: usize,
    par: Option<Par>,
    metadata: &Metadata,
) -> Result<ScriptText, Refusal> {
    let owner = FieldOwner::Level(level);
    let par_path = FieldKey::parse_path("par");
    match script.written(owner, &par_path) {
        Written::Computed => return Err(Refusal::Computed),
        Written::Absent if metadata.par.is_some() => return Err(Refusal::Computed),
        Written::Absent | Written::Literal(_) => {}
    }
    let Some(par) = par else {
        return without_solution_field(
            &without_solution_field(script, level, "par")?,
            level,
            "proven",
        );
    };
    let script = script.with_value(owner, &par_path, &par.length.to_string())?;
    if par.is_proven == metadata.proven {
        return Ok(script);
    }
    script.with_value(
        owner,
        &FieldKey::parse_path("proven"),
        &par.is_proven.to_string(),
    )
}

/// Returns `script` with a level that lacks one of the [`SOLUTION_FIELDS`]. If the level would get
/// that from the fields that all levels share, it says `false` for it.
pub fn without_solution_field(
    script: &ScriptText,
    level: usize,
    name: &str,
) -> Result<ScriptText, Refusal> {
    let owner = FieldOwner::Level(level);
    let path = FieldKey::parse_path(name);
    let script = script.without(owner, &path)?;
    match script.written(owner, &path) {
        Written::Absent | Written::Literal("false") => Ok(script),
        Written::Literal(_) | Written::Computed => script.with_value(owner, &path, "false"),
    }
}
