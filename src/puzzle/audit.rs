//! Tries a puzzle's hooks in seeded play, to find those that fail or that remember something between calls.

use std::time::{Duration, Instant};

use super::{BudgetKind, Diagnostic, Location, Outcome, Puzzle, Random, Rules};
use crate::board::{Position, notation};

const POSITIONS: usize = 200;
/// A puzzle whose hooks are slow is tried in fewer positions.
const PATIENCE: Duration = Duration::from_millis(500);

/// The first fault of each part of the puzzle that has one.
pub fn audit(puzzle: &Puzzle) -> Vec<Diagnostic> {
    let start = deal_twice(puzzle);
    let played = play(&puzzle.rules, start.as_ref().unwrap_or(&puzzle.start));
    [
        start.err(),
        played.err(),
        ask_can_step_again(&puzzle.rules).err(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn fickle(location: &Location, hook: &str, question: &str) -> Diagnostic {
    let advice = "a hook must keep nothing between calls, other than in the board's variables";
    location.diagnostic(format!(
        "{hook} answers differently when asked twice about {question}: {advice}"
    ))
}

fn deal_twice(puzzle: &Puzzle) -> Result<Position, Diagnostic> {
    let seed = puzzle.seed(None, 0);
    let dealt = puzzle.deal(seed)?;
    match &puzzle.shuffle {
        Some(shuffle) if puzzle.deal(seed)? != dealt => {
            Err(fickle(&shuffle.location, "shuffle", "one seed"))
        }
        _ => Ok(dealt),
    }
}

fn ask_can_step_again(rules: &Rules) -> Result<(), Diagnostic> {
    let _budget = rules.budget.open(BudgetKind::Load);
    let changed = rules
        .stepper
        .find_changed_answer()?
        .map(|piece| format!("piece {}", rules.board()[piece].id));
    changed.map_or(Ok(()), |piece| {
        Err(fickle(&rules.locations.can_step, "can_step", &piece))
    })
}

fn play(rules: &Rules, start: &Position) -> Result<(), Diagnostic> {
    let (deadline, mut random) = (Instant::now() + PATIENCE, Random::new(0));
    let (mut position, mut asked) = (start.clone(), Vec::new());
    for _ in (0..POSITIONS).take_while(|_| Instant::now() < deadline) {
        let answers = ask(rules, &position, deadline)?;
        compare(rules, &position, &answers, deadline)?;
        let onward: Vec<&Position> = answers.steps.iter().flatten().collect();
        let next = onward
            .get(random.below(onward.len() as u64) as usize)
            .copied();
        let next = next
            .filter(|_| rules.outcome(&position) != Ok(Outcome::Lost))
            .unwrap_or(start)
            .clone();
        asked.push((std::mem::replace(&mut position, next), answers));
    }
    // What a hook has counted may show only after many calls.
    asked.first().map_or(Ok(()), |(position, answers)| {
        compare(rules, position, answers, Instant::now() + PATIENCE)
    })
}

struct Answers {
    /// What `won` and `lost` say.
    tests: [Option<bool>; 2],
    /// Where each candidate step leads.
    steps: Vec<Option<Position>>,
}

fn ask(rules: &Rules, position: &Position, deadline: Instant) -> Result<Answers, Diagnostic> {
    let [won, lost] = [&rules.won_hook, &rules.lost_hook].map(|hook| {
        hook.as_ref()
            .map(|hook| hook(rules.draft(position)))
            .transpose()
    });
    let in_time = rules
        .candidates(position)
        .into_iter()
        .take_while(|_| Instant::now() < deadline);
    Ok(Answers {
        tests: [won?, lost?],
        steps: in_time
            .map(|step| rules.after(position, step))
            .collect::<Result<_, _>>()?,
    })
}

fn compare(
    rules: &Rules,
    position: &Position,
    first: &Answers,
    deadline: Instant,
) -> Result<(), Diagnostic> {
    let (second, locations) = (ask(rules, position, deadline)?, &rules.locations);
    for (index, (location, hook)) in [(&locations.won, "won"), (&locations.lost, "lost")]
        .into_iter()
        .enumerate()
    {
        if first.tests[index] != second.tests[index] {
            return Err(fickle(location, hook, "one position"));
        }
    }
    match first
        .steps
        .iter()
        .zip(&second.steps)
        .position(|(first, second)| first != second)
    {
        Some(index) => Err(fickle(
            &locations.moves,
            "move",
            &notation::write(rules.board(), rules.candidates(position)[index]),
        )),
        None => Ok(()),
    }
}
