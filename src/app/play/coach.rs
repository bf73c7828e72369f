//! Hints, and solutions to watch. A solution is kept for as long as the game stays on it, so that one hint
//! leads to the next and the last to a win.

use std::time::Duration;

use super::Command;
use super::table::{Done, Setback, Table};
use crate::app::inquiry::{Found, Inquiry, Reply};
use crate::app::{Order, Wake};
use crate::board::{Counts, Step};
use crate::game::Game;
use crate::puzzle::Outcome;
use crate::solver::{SearchOutcome, StopReason, format_count};
use crate::tween::Time;

/// Between the end of one move's animation and the start of the next.
const BREATH: Duration = Duration::from_millis(260);
/// A search that is over sooner than this is not mentioned, and its count is renewed as often.
const GLANCE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Hint,
    Step,
    Watch,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Searching(Inquiry, Wish, Time),
    /// A move, by its steps.
    Hinting(Vec<Step>),
    /// When the next move is due.
    Watching(Time),
    /// The same for the player's own moves.
    Rerunning(Time),
}

#[derive(Default)]
pub struct Coach {
    state: State,
    /// The fingerprint of the position that the state is about.
    metadata: u64,
    /// Each step of a solution, after the fingerprint of the position that it is taken from.
    plan: Vec<(u64, Step)>,
}

impl Coach {
    pub fn is_watching(&self) -> bool {
        matches!(
            self.state,
            State::Watching(_) | State::Rerunning(_) | State::Searching(_, Wish::Watch, _)
        )
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    pub fn hint(&self) -> &[Step] {
        if let State::Hinting(steps) = &self.state {
            steps
        } else {
            &[]
        }
    }

    pub fn rest(&mut self) {
        self.state = State::Idle;
    }

    pub fn pause(&mut self) {
        if self.is_watching() {
            self.rest();
        }
    }

    /// Drops whatever was meant for another position.
    pub fn follow(&mut self, table: &Table) {
        if !self.is_idle()
            && (table.position().fingerprint() != self.metadata
                || table.game().outcome() != Outcome::Open)
        {
            self.rest();
        }
    }

    pub fn grant(
        &mut self,
        wish: Wish,
        table: &mut Table,
        orders: &mut Vec<Order>,
        now: Time,
    ) -> Done {
        let (state, game) = (std::mem::take(&mut self.state), table.game());
        self.metadata = game.position().fingerprint();
        match (wish, state, self.next_move(game)) {
            _ if game.outcome() != Outcome::Open => {}
            (
                Wish::Watch,
                State::Watching(_) | State::Rerunning(_) | State::Searching(_, Wish::Watch, _),
                _,
            ) => {}
            (_, State::Searching(inquiry, _, since), _) => {
                self.state = State::Searching(inquiry, wish, since)
            }
            (_, _, None) => {
                let (inquiry, order) = Inquiry::way_on(game);
                self.state = State::Searching(inquiry, wish, now);
                orders.push(order);
            }
            (Wish::Hint, State::Hinting(_), Some(steps)) => table.follow(&steps, now)?,
            (Wish::Hint, _, Some(steps)) => {
                table.record_hint(now);
                self.state = State::Hinting(steps);
            }
            (Wish::Step | Wish::Watch, _, Some(steps)) => {
                table.record_hint(now);
                table.follow(&steps, now)?;
                if wish == Wish::Watch {
                    // A long solution is played more briskly.
                    let breath = BREATH.div_f32((self.plan.len() as f32 / 300.0).max(1.0));
                    (self.metadata, self.state) = (
                        table.position().fingerprint(),
                        State::Watching(table.at_rest_from().max(now) + breath),
                    );
                }
            }
        }
        Ok(())
    }

    /// Plays the game so far again, from its start.
    pub fn rerun(&mut self, table: &mut Table, now: Time) -> Done {
        self.rerun_with(Command::Seek(0), table, now)
    }

    fn rerun_with(&mut self, command: Command, table: &mut Table, now: Time) -> Done {
        self.rest();
        table.obey(command, now)?;
        if table.game().turns_done() < table.game().turn_count() {
            (self.metadata, self.state) = (
                table.position().fingerprint(),
                State::Rerunning(table.at_rest_from().max(now) + BREATH),
            );
        }
        Ok(())
    }

    pub fn tick(&mut self, table: &mut Table, orders: &mut Vec<Order>, now: Time) -> Done {
        if matches!(self.state, State::Rerunning(due) if due <= now) {
            return self.rerun_with(Command::Skip(1), table, now);
        }
        if !matches!(self.state, State::Watching(due) if due <= now) {
            return Ok(());
        }
        self.rest();
        self.grant(Wish::Watch, table, orders, now)
    }

    pub fn awaits(&self, reply: &Reply) -> bool {
        matches!(&self.state, State::Searching(inquiry, ..) if inquiry.is_answered_by(reply))
    }

    pub fn receive(
        &mut self,
        reply: &Reply,
        table: &mut Table,
        orders: &mut Vec<Order>,
        now: Time,
    ) -> Done {
        let (State::Searching(_, wish, _), Found::SearchResult(answer, marks)) =
            (&self.state, &reply.found)
        else {
            return Ok(());
        };

        let wish = *wish;
        self.rest();
        Err(Setback::Hint(match &answer.outcome {
            SearchOutcome::Solved { steps, .. } if steps.is_empty() => {
                "This is a winning position already.".into()
            }
            SearchOutcome::Solved { steps, .. } => {
                self.plan = marks.iter().copied().zip(steps.iter().copied()).collect();
                return self.grant(wish, table, orders, now);
            }
            SearchOutcome::Unsolvable(_) if table.game().counts().steps == 0 => {
                "This puzzle cannot be solved.".into()
            }
            SearchOutcome::Unsolvable(_) => {
                "There is no winning from here. Undo, or restart.".into()
            }
            SearchOutcome::Unknown(StopReason::Script(diagnostic)) => {
                return Err(diagnostic.clone().into());
            }
            SearchOutcome::Unknown(stop) => {
                format!(
                    "No solution in {} positions: {stop}.",
                    format_count(answer.positions)
                )
            }
        }))
    }

    /// What to tell the player.
    pub fn remark(&self, game: &Game, now: Time) -> Option<String> {
        let left = || {
            let rest = self
                .ahead(game)
                .iter()
                .map(|&(_, step)| step)
                .fold(Default::default(), Counts::after);
            game.puzzle()
                .metadata
                .metric
                .phrase(rest.get(game.puzzle().metadata.metric))
        };
        match &self.state {
            State::Searching(inquiry, _, since) if now >= *since + GLANCE => Some(format!(
                "Searching: {} positions. Escape stops.",
                format_count(inquiry.positions())
            )),
            State::Hinting(_) => Some(format!("{} to go. H again makes this move.", left())),
            State::Watching(_) => Some(format!(
                "{} to go. P pauses; comma and full stop step.",
                left()
            )),
            State::Idle | State::Searching(..) | State::Rerunning(_) => None,
        }
    }

    pub fn wake(&self, now: Time) -> Wake {
        match self.state {
            State::Searching(..) => Wake::At(now + GLANCE),
            State::Watching(due) | State::Rerunning(due) => Wake::At(due),
            State::Idle | State::Hinting(_) => Wake::Never,
        }
    }

    /// The last time that the plan passes through this position, and all after it.
    fn ahead(&self, game: &Game) -> &[(u64, Step)] {
        let here = game.position().fingerprint();
        self.plan
            .iter()
            .rposition(|&(mark, _)| mark == here)
            .map_or(&[], |index| &self.plan[index..])
    }

    /// Under a `move` hook, steps in a row may do anything, and so are shown one by one.
    fn next_move(&self, game: &Game) -> Option<Vec<Step>> {
        let same_move = |(_, step): &(u64, Step), (_, next): &(u64, Step)| {
            game.puzzle().rules.is_plain() && step.goes_on_with(next)
        };
        Some(
            self.ahead(game)
                .chunk_by(same_move)
                .next()?
                .iter()
                .map(|&(_, step)| step)
                .collect(),
        )
    }
}
