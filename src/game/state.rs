//! The `Game` type, and everything that a player can do to a game.

use std::sync::Arc;
use std::time::Duration;

use super::attempt::Attempt;
use super::{
    EarlyStop, GameEvent, Gesture, HistoryEntry, Motion, NewWin, Origin, PlayedMoves, snapshot,
};
use crate::board::{Counts, Position, Step};
use crate::puzzle::{Diagnostic, Outcome, Puzzle};
use crate::tween::Time;

/// A game in progress, with its whole history for undo and redo. It never reads a clock, so methods
/// that depend on the time take it as `now`.
#[derive(Clone)]
pub struct Game {
    puzzle: Arc<Puzzle>,
    position: Position,
    /// There is always at least one attempt, and the first one's origin is never `Revealed`.
    attempts: Vec<Attempt>,
    /// The index of the attempt that is being played. Later attempts can be reached by redo.
    current: usize,
    /// What has happened since the last call of `take_pending_events`.
    pending_events: Vec<HistoryEntry>,
    /// The win that a move has made since the last call of `take_new_win`.
    new_win: Option<NewWin>,
}

/// A game whose history has been played again, under rules that may have changed.
pub struct ReplayedGame {
    /// The game, as far as the rules allow it.
    pub game: Game,
    /// Why the current attempt had to stop. `None` means that it got back to where it was.
    pub stop: Option<EarlyStop>,
}

impl Game {
    /// Deals a new game with the given seed.
    pub fn new(puzzle: Arc<Puzzle>, seed: u64) -> Result<Self, Diagnostic> {
        let dealt = puzzle.deal(seed)?;
        Ok(Self::starting_from(dealt, Origin::Dealt, puzzle))
    }

    /// A new game that begins from `position`. `origin` must not be `Revealed`.
    pub fn starting_from(position: Position, origin: Origin, puzzle: Arc<Puzzle>) -> Self {
        let mut game = Self {
            puzzle,
            position: position.clone(),
            attempts: vec![Attempt::new(origin, position.clone())],
            current: 0,
            pending_events: Vec::new(),
            new_win: None,
        };
        game.log_event(GameEvent::Deal(origin, position), Time::ZERO);
        game
    }

    /// Builds a game by replaying `attempts`, whose gestures are all suspended, under the rules of
    /// `puzzle`. `current` is the index of the attempt to continue.
    pub(super) fn from_attempts(
        puzzle: Arc<Puzzle>,
        mut attempts: Vec<Attempt>,
        current: usize,
    ) -> ReplayedGame {
        let stop = attempts[current].replay(&puzzle);

        // A hook that fails may use its whole time limit to do so. After one failure, the attempts
        // that are farther from the current one therefore stay suspended.
        let mut has_failed = matches!(stop, Some(EarlyStop::Failed(_)));
        let mut others: Vec<usize> = (0..attempts.len()).collect();
        others.remove(current);
        others.sort_by_key(|index| index.abs_diff(current));
        for index in others {
            if has_failed {
                break;
            }
            let stop = attempts[index].replay(&puzzle);
            has_failed = matches!(stop, Some(EarlyStop::Failed(_)));
        }

        let game = Self {
            puzzle,
            position: attempts[current].position(),
            attempts,
            current,
            pending_events: Vec::new(),
            new_win: None,
        };
        ReplayedGame { game, stop }
    }

    /// This game with its whole history replayed under the rules of `puzzle`, whose board must have
    /// the same parts. Pending events are not carried over.
    pub fn replayed(&self, puzzle: Arc<Puzzle>, now: Time) -> ReplayedGame {
        let mut attempts = Vec::with_capacity(self.attempts.len());
        for attempt in &self.attempts {
            let dealt = self.puzzle.dealt_variables(&attempt.start);
            let start = attempt.start.with_values(puzzle.values_with(&dealt));
            attempts.push(attempt.suspended_from(start));
        }
        let mut replayed = Self::from_attempts(puzzle, attempts, self.current);
        if self.clock_is_running() {
            replayed.game.update_clock(now);
        }
        replayed
    }

    /// History entries from which the whole game, as it stands, can be built again.
    pub fn snapshot(&self, now: Time) -> Vec<HistoryEntry> {
        snapshot::game_entries(&self.attempts, self.current, now)
    }

    /// Removes and returns the win that a move has made since the last call, for the records.
    pub fn take_new_win(&mut self) -> Option<NewWin> {
        self.new_win.take()
    }

    /// Removes and returns the history entries that were logged since the last call, for saving.
    pub fn take_pending_events(&mut self) -> Vec<HistoryEntry> {
        std::mem::take(&mut self.pending_events)
    }

    /// The puzzle that is being played.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position from which the current attempt began.
    pub fn start(&self) -> &Position {
        &self.attempt().start
    }

    /// The position that was last dealt or shared. It is `start` unless the board was revealed.
    pub fn dealt_position(&self) -> &Position {
        &self.attempts[self.last_dealt_attempt()].start
    }

    /// The steps that lead from the start of the current attempt to the current position.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.attempt().done_steps()
    }

    /// The start of the current attempt, with the steps that lead to the current position.
    pub fn played_moves(&self) -> PlayedMoves {
        self.attempt().played_moves()
    }

    /// The moves of the latest attempt that stands won, and whose counts and time pass `test`.
    pub fn find_win(&self, test: impl Fn(Counts, Duration) -> bool) -> Option<PlayedMoves> {
        let passes = |attempt: &&Attempt| {
            let elapsed = attempt.clock.read(Time::ZERO);
            attempt.outcome() == Outcome::Won && test(attempt.counts(), elapsed)
        };
        self.attempts
            .iter()
            .rfind(passes)
            .map(Attempt::played_moves)
    }

    /// The length of the current attempt in every metric, not counting undone turns.
    pub fn counts(&self) -> Counts {
        self.attempt().counts()
    }

    /// Where the current attempt's starting position came from.
    pub fn origin(&self) -> Origin {
        self.attempt().origin
    }

    /// Whether the player's moves have won or lost the game. A board that is solved before the
    /// first move is not a win.
    pub fn outcome(&self) -> Outcome {
        self.attempt().outcome()
    }

    /// How many hints the player has been shown in the current attempt.
    pub fn hints(&self) -> u32 {
        self.attempt().hints
    }

    /// Whether the player was shown a hint, or is finishing somebody else's game.
    pub fn is_helped(&self) -> bool {
        self.hints() > 0 || self.origin() == Origin::Shared
    }

    /// How many turns of the current attempt have been played and not undone.
    pub fn turns_done(&self) -> usize {
        self.attempt().turns_done
    }

    /// How many turns the current attempt has, including those that can be redone.
    pub fn turn_count(&self) -> usize {
        self.attempt().turns.len()
    }

    /// The time on the current attempt's clock.
    pub fn elapsed(&self, now: Time) -> Duration {
        self.attempt().clock.read(now)
    }

    /// Whether the current attempt's clock is running.
    pub fn clock_is_running(&self) -> bool {
        self.attempt().clock.is_running()
    }

    /// Whether the current attempt's clock has run, and has stopped short of a win.
    pub fn clock_is_paused(&self) -> bool {
        let has_run = !self.elapsed(Time::ZERO).is_zero();
        has_run && !self.clock_is_running() && !self.attempt().was_won
    }

    /// Whether no move has been made, and no other attempt begun, since the first deal.
    pub fn is_untouched(&self) -> bool {
        self.attempts.len() == 1 && self.attempt().is_untouched()
    }

    /// Whether any attempt has moves that were made from `start`.
    pub fn has_played_from(&self, start: &Position) -> bool {
        let mut attempts = self.attempts.iter();
        attempts.any(|attempt| attempt.start == *start && !attempt.is_untouched())
    }

    /// The length, in the puzzle's metric, of the shortest attempt that began from `start` and
    /// stands won.
    pub fn shortest_win_from(&self, start: &Position) -> Option<u32> {
        let attempts = self.attempts.iter();
        attempts
            .filter(|attempt| attempt.outcome() == Outcome::Won && attempt.start == *start)
            .map(|attempt| attempt.counts().get(self.puzzle.metadata.metric))
            .min()
    }

    /// Whether there is a turn to undo, or an earlier attempt to go back to.
    pub fn can_undo(&self) -> bool {
        self.turns_done() > 0 || self.current > 0
    }

    /// Whether there is a turn to redo, or a later attempt to go on to.
    pub fn can_redo(&self) -> bool {
        self.turns_done() < self.turn_count() || self.has_later_attempt()
    }

    /// Whether the current attempt is won, or would be if its undone turns were redone.
    pub fn ends_in_win(&self) -> bool {
        let last_turn = self.attempt().turns.last();
        last_turn.is_some_and(|turn| turn.outcome == Outcome::Won)
    }

    /// Whether `restart` would change the board or the clock.
    pub fn can_restart(&self) -> bool {
        self.turns_done() > 0 || self.origin() == Origin::Revealed || self.clock_is_running()
    }

    /// Stops the clock until the next move, undo, redo or `resume`. Returns whether it was running.
    pub fn pause(&mut self, now: Time) -> bool {
        let was_running = self.clock_is_running();
        if was_running {
            self.attempt_mut().clock.stop(now);
            self.log_event(GameEvent::Clock, now);
        }
        was_running
    }

    /// Starts the clock again after `pause`, if the attempt has begun and is not won.
    pub fn resume(&mut self, now: Time) {
        self.update_clock(now);
    }

    /// Counts one hint as shown to the player in the current attempt.
    pub fn record_hint(&mut self, now: Time) {
        self.attempt_mut().hints += 1;
        self.log_event(GameEvent::Hint, now);
    }

    /// An empty gesture that begins from the current position.
    pub fn gesture(&self) -> Gesture {
        Gesture::from(self.position.clone())
    }

    /// Adds `gesture`, which must begin from the current position, to the game as one turn. Nothing
    /// can be redone afterwards. If the gesture is empty or a hook fails, the game is unchanged.
    pub fn commit(&mut self, gesture: Gesture, now: Time) -> Result<Motion, Diagnostic> {
        let motion = gesture.step_log().motion();
        if gesture.step_log().is_empty() {
            return Ok(motion);
        }
        let steps = gesture.step_log().steps().collect();
        if self.attempt().has_suspended_moves() {
            self.commit_in_new_attempt(gesture, now)?;
        } else {
            let attempt = &mut self.attempts[self.current];
            self.position = attempt.add_turn(&self.puzzle, gesture)?;
            self.attempts.truncate(self.current + 1);
        }
        self.update_clock(now);
        self.log_event(GameEvent::Steps(steps), now);
        if self.outcome() == Outcome::Won {
            self.new_win = Some(NewWin {
                attempt: self.current,
                counts: self.counts(),
                elapsed: self.elapsed(now),
                is_helped: self.is_helped(),
                is_practice: self.origin() == Origin::Practice || self.attempt().was_won,
                moves: self.played_moves(),
            });
            self.attempt_mut().was_won = true;
        }
        Ok(motion)
    }

    /// Adds `gesture` to a copy of the current attempt, and logs all of the copy but that gesture.
    /// The attempt itself keeps its suspended moves, so undo leads back to them once the rules are
    /// fixed.
    fn commit_in_new_attempt(&mut self, gesture: Gesture, now: Time) -> Result<(), Diagnostic> {
        let mut copy = self.attempt().up_to_done_turns();
        let entries = snapshot::attempt_entries(&copy, self.current + 1, now);
        let position = copy.add_turn(&self.puzzle, gesture)?;

        self.leave_attempt(now);
        self.pending_events.extend(entries);
        self.attempts.push(copy);
        self.current += 1;
        self.position = position;
        Ok(())
    }

    /// Undoes the last turn or, at the start of an attempt, goes back to the previous attempt.
    /// Returns `None` if there is nothing to undo.
    pub fn undo(&mut self, now: Time) -> Option<Motion> {
        if self.turns_done() > 0 {
            let motion = self.seek(self.turns_done() - 1, now);
            self.update_clock(now);
            motion
        } else if self.current > 0 {
            Some(self.switch_attempt(self.current - 1, GameEvent::Undo, now))
        } else {
            None
        }
    }

    /// Redoes the next turn or, at the end of an attempt, goes on to the next attempt. Returns
    /// `None` if there is nothing to redo.
    pub fn redo(&mut self, now: Time) -> Option<Motion> {
        if self.turns_done() < self.turn_count() {
            let motion = self.seek(self.turns_done() + 1, now);
            self.update_clock(now);
            motion
        } else if self.has_later_attempt() {
            Some(self.switch_attempt(self.current + 1, GameEvent::Redo, now))
        } else {
            None
        }
    }

    /// Undoes or redoes turns of the current attempt until `target` turns are done, or all of them
    /// if there are fewer. Returns `None` if the game is there already. Unlike `undo` and `redo`,
    /// this does not start the clock, so that a player can look through a game.
    pub fn seek(&mut self, target: usize, now: Time) -> Option<Motion> {
        let target = target.min(self.turn_count());
        let turns_done = self.turns_done();
        if target == turns_done {
            return None;
        }

        let attempt = &mut self.attempts[self.current];
        let motion;
        let event;
        if target > turns_done {
            motion = attempt.redo_to(target, &mut self.position);
            event = GameEvent::Redo;
        } else {
            motion = attempt.undo_to(target, &mut self.position);
            event = GameEvent::Undo;
        }
        if self.outcome() == Outcome::Won {
            self.attempt_mut().clock.stop(now);
        }
        self.log_event(event, now);
        Some(motion)
    }

    /// Begins a new attempt from a position that the puzzle has dealt.
    pub fn redeal(&mut self, dealt: Position, now: Time) -> Motion {
        self.begin_attempt(Origin::Dealt, dealt, now)
    }

    /// Begins a new attempt from the position that was last dealt or shared. From the solved
    /// board, it goes back to the game that was in progress instead. Returns `None` if there is
    /// nothing to restart.
    pub fn restart(&mut self, now: Time) -> Option<Motion> {
        if !self.can_restart() {
            return None;
        }
        let index = self.last_dealt_attempt();
        let original = &self.attempts[index];
        if index != self.current && original.outcome() != Outcome::Won {
            return Some(self.switch_attempt(index, GameEvent::Undo, now));
        }

        let deals_vary = self.puzzle.deals_vary();
        // A shared game that began from the puzzle's usual start becomes the player's own.
        let is_usual_start = !deals_vary && original.start == self.puzzle.start;
        let origin = match original.origin {
            Origin::Shared if !is_usual_start => Origin::Shared,
            _ if deals_vary => Origin::Practice,
            _ => Origin::Dealt,
        };
        let start = original.start.clone();
        Some(self.begin_attempt(origin, start, now))
    }

    /// Begins a new attempt that shows the solved position. Returns `None` if the puzzle has no
    /// such position, or if it is on the board already.
    pub fn reveal(&mut self, now: Time) -> Option<Motion> {
        let solved = self.puzzle.solved()?;
        if solved == self.position {
            return None;
        }
        Some(self.begin_attempt(Origin::Revealed, solved, now))
    }

    /// Begins a new attempt from `start`, and discards everything that could be redone.
    pub fn begin_attempt(&mut self, origin: Origin, start: Position, now: Time) -> Motion {
        self.leave_attempt(now);
        self.attempts.push(Attempt::new(origin, start.clone()));
        self.switch_attempt(self.current + 1, GameEvent::Deal(origin, start), now)
    }

    /// Makes the current attempt the last one, with nothing to redo, so that another can follow.
    fn leave_attempt(&mut self, now: Time) {
        if self.attempt().has_suspended_moves() {
            // The player cannot redo suspended moves, so they are kept even if they were undone.
            self.seek(self.turn_count(), now);
            self.attempt_mut().suspended.redo_all();
            self.log_event(GameEvent::Redo, now);
        }
        self.pause(now);
        self.attempts.truncate(self.current + 1);
        self.attempt_mut().discard_undone_moves();
    }

    /// The index of the current attempt or, on a revealed board, of the one before that.
    fn last_dealt_attempt(&self) -> usize {
        let mut so_far = self.attempts[..=self.current].iter();
        let index = so_far.rposition(|attempt| attempt.origin != Origin::Revealed);
        index.unwrap_or(0)
    }

    fn attempt(&self) -> &Attempt {
        &self.attempts[self.current]
    }

    fn attempt_mut(&mut self) -> &mut Attempt {
        &mut self.attempts[self.current]
    }

    fn has_later_attempt(&self) -> bool {
        self.current + 1 < self.attempts.len()
    }

    /// Pauses the current attempt, continues the one at `index`, and logs `event` as the cause.
    fn switch_attempt(&mut self, index: usize, event: GameEvent, now: Time) -> Motion {
        self.pause(now);
        self.current = index;
        self.position = self.attempt().position();
        self.update_clock(now);
        self.log_event(event, now);
        Motion::Jump
    }

    fn log_event(&mut self, event: GameEvent, now: Time) {
        let entry = snapshot::entry(event, self.attempt(), self.current, now);
        self.pending_events.push(entry);
    }

    /// Starts or stops the clock. It runs from an attempt's first move until the attempt is won,
    /// and never on a revealed board.
    fn update_clock(&mut self, now: Time) {
        let has_begun = self.origin() != Origin::Revealed && self.turn_count() > 0;
        if has_begun && self.outcome() != Outcome::Won {
            self.attempt_mut().clock.start(now);
        } else {
            self.attempt_mut().clock.stop(now);
        }
    }
}
