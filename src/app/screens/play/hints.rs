//! Hints, and playing a solution or the player's own game move by move.
//!
//! A solution is remembered for as long as the game stays on it, so that one hint leads to the next
//! and the last to a win.

use std::sync::Arc;
use std::time::Duration;

use super::controller::{ActionResult, BoardController};
use super::hint_marks::HintMarks;
use super::hint_search::{self, Hint, HintSearchResult, PlannedStep};
use crate::app::command::Command;
use crate::app::effect::Wake;
use crate::app::screen::Context;
use crate::app::task::{Task, flatten};
use crate::app::view_context::ViewContext;
use crate::board::{Counts, Step};
use crate::game::Game;
use crate::puzzle::Diagnostic;
use crate::solver::{Progress, WrongPar, format_positions};
use crate::tween::Time;

/// The pause between the end of one move's animation and the start of the next.
const PAUSE_BETWEEN_MOVES: Duration = Duration::from_millis(260);
/// A solution with more steps than this is played with shorter pauses.
const LONG_SOLUTION: f32 = 300.0;
/// How often a search's count is shown afresh. A search that ends sooner is never mentioned.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// What the player wants done with a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintRequest {
    /// Show its next move, or make that move if it is shown already.
    Hint,
    /// Make its next move.
    Step,
    /// Play it to the end, or pause.
    AutoPlay,
}

struct Search {
    task: Task<Result<HintSearchResult, Diagnostic>>,
    progress: Arc<Progress>,
    /// What to do once there is a solution.
    request: HintRequest,
    started: Time,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Searching(Search),
    ShowingHint(HintMarks),
    PlayingSolution {
        next_move_at: Time,
    },
    PlayingBackGame {
        next_move_at: Time,
    },
}

/// Finds solutions, shows hints, and makes moves on the player's behalf.
#[derive(Default)]
pub struct HintPlayer {
    state: State,
    /// The fingerprint of the position that `state` is meant for.
    position_fingerprint: u64,
    solution: Vec<PlannedStep>,
    wrong_par: Option<WrongPar>,
}

impl HintPlayer {
    /// Whether nothing is being searched for, shown or played.
    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    /// Whether moves are being played, or will be as soon as a search ends.
    pub fn is_playing(&self) -> bool {
        match &self.state {
            State::PlayingSolution { .. } | State::PlayingBackGame { .. } => true,
            State::Searching(search) => search.request == HintRequest::AutoPlay,
            State::Idle | State::ShowingHint(_) => false,
        }
    }

    /// The marks of the hint that is on show, if one is.
    pub fn marks(&self) -> Option<&HintMarks> {
        match &self.state {
            State::ShowingHint(marks) => Some(marks),
            _ => None,
        }
    }

    /// How the last search contradicted the puzzle's par, if it did.
    pub fn wrong_par(&self) -> Option<WrongPar> {
        self.wrong_par
    }

    /// Cancels any search, hides any hint, and stops playing.
    pub fn stop(&mut self) {
        self.state = State::Idle;
    }

    /// Stops anything that would make a move. A hint, or a search for one, stays.
    pub fn pause(&mut self) {
        let will_step =
            matches!(&self.state, State::Searching(search) if search.request == HintRequest::Step);
        if self.is_playing() || will_step {
            self.stop();
        }
    }

    /// Stops if the game is over, or has left the position that the hint or search was for.
    pub fn stop_if_outdated(&mut self, controller: &BoardController) {
        if !self.is_idle()
            && (controller.is_over()
                || controller.position().fingerprint() != self.position_fingerprint)
        {
            self.stop();
        }
    }

    /// Carries out a request, at once if a solution is known and otherwise after a search.
    pub fn request(
        &mut self,
        request: HintRequest,
        controller: &mut BoardController,
        context: &mut Context,
    ) -> ActionResult {
        if controller.is_over() || (request == HintRequest::AutoPlay && self.is_playing()) {
            self.stop();
            return Ok(None);
        }
        if let State::Searching(search) = &mut self.state {
            search.request = request;
            return Ok(None);
        }
        let is_hint_shown = matches!(self.state, State::ShowingHint(_));
        self.stop();
        self.position_fingerprint = controller.game().position().fingerprint();
        let Some(steps) = self.next_move(controller.game()) else {
            self.start_search(request, controller.game(), context);
            return Ok(None);
        };

        let now = context.now;
        if request == HintRequest::Hint && is_hint_shown {
            return controller.play_steps(&steps, now);
        }
        controller.record_hint(now);
        match request {
            HintRequest::Hint => {
                self.state = State::ShowingHint(HintMarks::new(controller.game(), &steps)?);
                Ok(None)
            }
            HintRequest::Step => controller.play_steps(&steps, now),
            HintRequest::AutoPlay => self.play_and_continue(&steps, controller, now),
        }
    }

    /// Plays the game so far again from its start.
    pub fn play_back_game(&mut self, controller: &mut BoardController, now: Time) -> ActionResult {
        self.play_back_to(0, controller, now)
    }

    /// Plays the turns that can be redone, beginning a short pause after `from`.
    pub fn continue_game(&mut self, controller: &BoardController, from: Time) {
        self.position_fingerprint = controller.position().fingerprint();
        self.state = State::PlayingBackGame {
            next_move_at: from + PAUSE_BETWEEN_MOVES,
        };
    }

    /// Takes the result of a search, and makes the next move if one is due.
    pub fn update(
        &mut self,
        controller: &mut BoardController,
        context: &mut Context,
    ) -> ActionResult {
        let now = context.now;
        match &self.state {
            State::Searching(search) => {
                let request = search.request;
                let Some(result) = search.task.poll() else {
                    return Ok(None);
                };
                self.stop();
                let file = &controller.game().puzzle().metadata.file;
                let found = flatten(result, file)?;
                self.wrong_par = found.wrong_par;
                match found.hint {
                    Hint::NoSolution(reason) => Ok(Some(reason)),
                    Hint::Solution(solution) => {
                        self.solution = solution;
                        controller.end_drag(now)?;
                        self.request(request, controller, context)
                    }
                }
            }
            _ if controller.is_dragging() => Ok(None),
            State::PlayingSolution { next_move_at } if *next_move_at <= now => {
                self.stop();
                self.request(HintRequest::AutoPlay, controller, context)
            }
            State::PlayingBackGame { next_move_at } if *next_move_at <= now => {
                self.play_back_to(controller.game().turns_done() + 1, controller, now)
            }
            _ => Ok(None),
        }
    }

    /// What to tell the player about the search, the hint or the solution.
    pub fn status(&self, game: &Game, view: &ViewContext) -> Option<String> {
        let key = |command| view.shortcut_text(command);
        match &self.state {
            State::Searching(search) if view.now >= search.started + PROGRESS_INTERVAL => {
                let positions = format_positions(search.progress.positions());
                Some(format!(
                    "Searching: {positions}. {} stops.",
                    key(Command::Cancel)
                ))
            }
            State::ShowingHint(marks) => {
                let left = self.length_left(game);
                let hint = key(Command::Hint);
                Some(match &marks.input {
                    Some(input) => format!("{left} to go. {hint} again makes this move: {input}."),
                    None => format!("{left} to go. {hint} again makes this move."),
                })
            }
            State::PlayingSolution { .. } => Some(format!(
                "{} to go. {} pauses; {} and {} step.",
                self.length_left(game),
                key(Command::AutoPlay),
                key(Command::StepBack).to_lowercase(),
                key(Command::StepSolution).to_lowercase(),
            )),
            State::Idle | State::Searching(_) | State::PlayingBackGame { .. } => None,
        }
    }

    /// When the next move is due, or the search's count should be shown afresh.
    pub fn wake(&self, now: Time) -> Wake {
        match self.state {
            State::Searching(_) => Wake::At(now + PROGRESS_INTERVAL),
            State::PlayingSolution { next_move_at } | State::PlayingBackGame { next_move_at } => {
                Wake::At(next_move_at)
            }
            State::Idle | State::ShowingHint(_) => Wake::Never,
        }
    }

    fn start_search(&mut self, request: HintRequest, game: &Game, context: &mut Context) {
        let game = game.clone();
        let limits = context.env.search_limits;
        let progress = Arc::new(Progress::default());
        let shared_progress = progress.clone();
        let task = context.spawn("hint", move || {
            hint_search::search(&game, limits, &shared_progress)
        });
        self.state = State::Searching(Search {
            task,
            progress,
            request,
            started: context.now,
        });
    }

    /// Makes one move of the solution, and sets the time of the next.
    fn play_and_continue(
        &mut self,
        steps: &[Step],
        controller: &mut BoardController,
        now: Time,
    ) -> ActionResult {
        if let Some(refusal) = controller.play_steps(steps, now)? {
            return Ok(Some(refusal));
        }
        let speed_up = (self.solution.len() as f32 / LONG_SOLUTION).max(1.0);
        let next_move_at =
            controller.pieces_moving_until().max(now) + PAUSE_BETWEEN_MOVES.div_f32(speed_up);
        self.position_fingerprint = controller.position().fingerprint();
        self.state = State::PlayingSolution { next_move_at };
        Ok(None)
    }

    /// Goes to where `turn` turns of the game are done, and sets the time of the next if there is
    /// one.
    fn play_back_to(
        &mut self,
        turn: usize,
        controller: &mut BoardController,
        now: Time,
    ) -> ActionResult {
        self.stop();
        controller.change_game(now, |game| game.seek(turn, now))?;
        if controller.game().turns_done() < controller.game().turn_count() {
            self.continue_game(controller, controller.pieces_moving_until().max(now));
        }
        Ok(None)
    }

    /// The rest of the solution, from the last time that it passes through the game's position.
    fn steps_left(&self, game: &Game) -> &[PlannedStep] {
        let here = game.position().fingerprint();
        match self
            .solution
            .iter()
            .rposition(|planned| planned.from == here)
        {
            Some(index) => &self.solution[index..],
            None => &[],
        }
    }

    /// The length of the rest of the solution in words, such as "12 moves".
    fn length_left(&self, game: &Game) -> String {
        let metric = game.puzzle().metadata.metric;
        let steps = self.steps_left(game).iter().map(|planned| planned.step);
        metric.phrase(steps.fold(Counts::default(), Counts::after).get(metric))
    }

    /// The steps of the solution's next move. Under a `move` hook, steps in a row may do anything,
    /// and so each is a move of its own.
    fn next_move(&self, game: &Game) -> Option<Vec<Step>> {
        let rules = &game.puzzle().rules;
        let same_move = |first: &PlannedStep, second: &PlannedStep| {
            rules.is_same_turn(&first.step, &second.step)
        };
        let next_move = self.steps_left(game).chunk_by(same_move).next()?;
        Some(next_move.iter().map(|planned| planned.step).collect())
    }
}
