//! Tests a puzzle's hooks in seeded random play, to find those that fail or that keep state between
//! calls.

use std::time::{Duration, Instant};

use super::{BudgetKind, Changes, Diagnostic, Location, Outcome, Puzzle, Random, Rules, TestHook};
use crate::board::{Position, notation};

/// The most positions in which the hooks are tested.
const MAX_POSITIONS: usize = 200;

/// The most positions in which the hooks for looks are tested. A move may pass through several.
const MAX_VISITED: usize = 4 * MAX_POSITIONS;

/// How long random play may take. A puzzle with slow hooks is tested in fewer positions.
const TIME_LIMIT: Duration = Duration::from_millis(500);

/// The seed for random play, and for the deal if the script has no seed of its own.
const SEED: u64 = 0;

/// Words in several styles of notation, and one in none.
const SAMPLE_WORDS: [&str; 5] = ["A+1", "B-2", "7", "uL", "?"];

/// Tests the shuffle, the hooks that are called in play and in a search, the hooks for looks,
/// `can_step`, `notation` and the generator's `accept`. Returns the first problem that is found in
/// each of those six.
pub fn audit(puzzle: &Puzzle) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let start = match deal_twice(puzzle) {
        Ok(dealt) => dealt,
        Err(diagnostic) => {
            diagnostics.push(diagnostic);
            puzzle.start.clone()
        }
    };
    let mut visited = Vec::new();
    if let Err(diagnostic) = play_at_random(&puzzle.rules, &start, &mut visited) {
        diagnostics.push(diagnostic);
    }
    if let Err(diagnostic) = check_looks(puzzle, &visited) {
        diagnostics.push(diagnostic);
    }
    if let Err(diagnostic) = check_can_step(&puzzle.rules) {
        diagnostics.push(diagnostic);
    }
    if let Err(diagnostic) = check_notation(puzzle) {
        diagnostics.push(diagnostic);
    }
    if let Err(diagnostic) = puzzle.accepts_start(&start) {
        diagnostics.push(diagnostic);
    }
    diagnostics
}

/// Calls `look` and `floor` twice in each of `positions`, for as long as the time limit allows.
pub fn check_looks(puzzle: &Puzzle, positions: &[Position]) -> Result<(), Diagnostic> {
    if puzzle.looks.hooks.is_none() {
        return Ok(());
    }
    let deadline = Instant::now() + TIME_LIMIT;
    let locations = &puzzle.rules.locations;
    for position in positions {
        let first = puzzle.appearance(position);
        if let Some(error) = first.error {
            return Err(error);
        }
        let second = puzzle.appearance(position);
        if first.pieces != second.pieces {
            return Err(inconsistent_hook(&locations.look, "look", "one position"));
        }
        if first.floors != second.floors {
            return Err(inconsistent_hook(&locations.floor, "floor", "one position"));
        }
        if Instant::now() >= deadline {
            break;
        }
    }
    Ok(())
}

/// Gives the `notation` hook some words that a player might type.
fn check_notation(puzzle: &Puzzle) -> Result<(), Diagnostic> {
    let Some(translate) = &puzzle.notation else {
        return Ok(());
    };
    let _budget = puzzle.rules.budget.open(BudgetKind::Load);
    for word in SAMPLE_WORDS {
        translate(word)?;
    }
    Ok(())
}

/// The diagnostic for a hook that gave two different answers about `subject`.
fn inconsistent_hook(location: &Location, hook: &str, subject: &str) -> Diagnostic {
    let advice = "a hook must keep nothing between calls, other than in the board's variables";
    location.diagnostic(format!(
        "{hook} answers differently when asked twice about {subject}: {advice}"
    ))
}

/// Returns a deal, after checking that its seed gives the same deal a second time.
fn deal_twice(puzzle: &Puzzle) -> Result<Position, Diagnostic> {
    let seed = puzzle.seed(None, SEED);
    let dealt = puzzle.deal(seed)?;
    if let Some(shuffle) = &puzzle.shuffle
        && puzzle.deal(seed)? != dealt
    {
        return Err(inconsistent_hook(&shuffle.location, "shuffle", "one seed"));
    }
    Ok(dealt)
}

/// Checks that `can_step` still gives the answers that were cached.
fn check_can_step(rules: &Rules) -> Result<(), Diagnostic> {
    let _budget = rules.budget.open(BudgetKind::Load);
    let Some(piece) = rules.stepper.find_changed_answer()? else {
        return Ok(());
    };
    let subject = format!("piece {}", rules.board()[piece].id);
    let location = &rules.locations.can_step;
    Err(inconsistent_hook(location, "can_step", &subject))
}

/// Takes random steps from `start`, and calls the hooks twice in each position. After a loss or a
/// dead end, play begins again from `start`. Each position that a player would have seen is added
/// to `visited`, including those between the stages of a move.
fn play_at_random(
    rules: &Rules,
    start: &Position,
    visited: &mut Vec<Position>,
) -> Result<(), Diagnostic> {
    let deadline = Instant::now() + TIME_LIMIT;
    let mut random = Random::new(SEED);
    let mut position = start.clone();
    let mut answers_at_start = None;
    visited.push(start.clone());
    for _ in 0..MAX_POSITIONS {
        if Instant::now() >= deadline {
            break;
        }
        let answers = Answers::collect(rules, &position, deadline)?;
        answers.check_repeatable(rules, &position, deadline)?;
        rules.estimate(&position)?;
        match answers.random_legal_step(&mut random) {
            Some(changes) if rules.outcome(&position) != Ok(Outcome::Lost) => {
                for change in changes {
                    position.apply(change);
                    if visited.len() < MAX_VISITED {
                        visited.push(position.clone());
                    }
                }
            }
            _ => position = start.clone(),
        }
        if answers_at_start.is_none() {
            answers_at_start = Some(answers);
        }
    }

    // A hook that counts its calls may change its answer only after many of them.
    if let Some(answers) = answers_at_start {
        answers.check_repeatable(rules, start, Instant::now() + TIME_LIMIT)?;
    }
    Ok(())
}

/// What the hooks say about one position.
struct Answers {
    /// The answer of the `won` hook, or `None` if the script has none.
    won: Option<bool>,
    /// The answer of the `lost` hook, or `None` if the script has none.
    lost: Option<bool>,
    /// What each candidate step changes, with `None` for an illegal step. The list is cut short if
    /// time ran out.
    effects: Vec<Option<Changes>>,
}

impl Answers {
    fn collect(rules: &Rules, position: &Position, deadline: Instant) -> Result<Self, Diagnostic> {
        let won = call_test_hook(rules.won_hook.as_ref(), rules, position)?;
        let lost = call_test_hook(rules.lost_hook.as_ref(), rules, position)?;
        let mut effects = Vec::new();
        for step in rules.candidates(position) {
            if Instant::now() >= deadline {
                break;
            }
            effects.push(rules.judge(position, step)?.ok());
        }
        Ok(Self { won, lost, effects })
    }

    /// Calls the hooks again for `position`, and fails if any answer differs from these.
    fn check_repeatable(
        &self,
        rules: &Rules,
        position: &Position,
        deadline: Instant,
    ) -> Result<(), Diagnostic> {
        let again = Self::collect(rules, position, deadline)?;
        let locations = &rules.locations;
        if self.won != again.won {
            return Err(inconsistent_hook(&locations.won, "won", "one position"));
        }
        if self.lost != again.lost {
            return Err(inconsistent_hook(&locations.lost, "lost", "one position"));
        }
        let mut pairs = self.effects.iter().zip(&again.effects);
        if let Some(index) = pairs.position(|(first, second)| first != second) {
            let step = rules.candidates(position)[index];
            let subject = notation::write(rules.board(), step);
            return Err(inconsistent_hook(&locations.moves, "move", &subject));
        }
        Ok(())
    }

    /// What a random legal step changes, or `None` if no step is legal.
    fn random_legal_step(&self, random: &mut Random) -> Option<&Changes> {
        let legal: Vec<&Changes> = self.effects.iter().flatten().collect();
        let index = random.below(legal.len() as u64) as usize;
        legal.get(index).copied()
    }
}

/// The answer of a `won` or `lost` hook, or `None` if the script does not have the hook.
fn call_test_hook(
    hook: Option<&TestHook>,
    rules: &Rules,
    position: &Position,
) -> Result<Option<bool>, Diagnostic> {
    let Some(hook) = hook else {
        return Ok(None);
    };
    let answer = hook(rules.scratch_board(position))?;
    Ok(Some(answer))
}
