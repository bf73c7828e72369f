//! `PlayScreen`: takes the play screen's input, and keeps its game saved and up to date.

mod commands;
mod reloading;

use std::sync::Arc;

use super::board_input::BoardInput;
use super::controller::{ActionResult, BoardController};
use super::controls::{self, HISTORY_SLIDER, PARAM_STEPPER};
use super::hints::HintPlayer;
use super::ids::{ID, TEST_ID, TEST_WIN_PANEL_ID, WIN_PANEL_ID};
use super::layout::PlayLayout;
use super::own_inputs;
use super::par_check::ParCheck;
use super::reload::Reloader;
use super::view::PlayView;
use crate::app::command::{Command, ScreenId};
use crate::app::effect::{Cursor, Wake};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, ExtraKeys, Screen};
use crate::app::solvability::SolvabilityCheck;
use crate::app::task::Task;
use crate::app::view_context::ViewContext;
use crate::board::Position;
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::library::{FileDeps, Request};
use crate::puzzle::{BudgetKind, Diagnostic, Puzzle};
use crate::render::{BoardFrame, Item};
use crate::session::{Autosave, Seeds, Session};
use crate::store::Win;
use crate::tween::Time;
use crate::ui::widgets::{Action, Widget, WidgetEvent};
use crate::ui::{KeyPress, Viewport, error_banner};

/// The screen on which a puzzle is played.
pub struct PlayScreen {
    controller: BoardController,
    autosave: Autosave,
    seeds: Seeds,
    hints: HintPlayer,
    layout: PlayLayout,
    /// `None` in the editor's test play, whose layout is in no file.
    reloader: Option<Reloader>,
    /// The verdict on the script as it was last saved. There is none before the first reload.
    solvability: Option<SolvabilityCheck>,
    par_check: ParCheck,
    shuffle: Option<Task<Result<Position, Diagnostic>>>,
    /// Whether this screen gets input. The pointer also moves over a window that lacks the focus.
    is_active: bool,
    /// Whether the clock was stopped because this screen stopped getting input.
    is_clock_suspended: bool,
    /// Whether the game was resumed with its clock paused, and has had no input since.
    is_awaiting_input: bool,
    /// Whether the script has been saved or reloaded since the screen opened.
    has_reloaded: bool,
    /// Whether the clock shows tenths of a second, which is a copy of the setting.
    shows_tenths: bool,
    /// The name of an easier puzzle to offer, if the player is new.
    starter: Option<String>,
    /// What to tell the player when the screen opens.
    opening_message: Option<String>,
}

impl PlayScreen {
    /// The screen for a puzzle that `request` has loaded from `files`. It offers `starter`, if
    /// there is one, as an easier puzzle.
    pub(in crate::app) fn new(
        request: Request,
        files: FileDeps,
        session: Session,
        seeds: Seeds,
        starter: Option<String>,
        env: &Environment,
    ) -> Self {
        Self::build(
            Some(Reloader::new(request, files)),
            session,
            seeds,
            starter,
            env,
        )
    }

    /// The screen for trying the editor's layout. It leads nowhere but back to the editor.
    pub(in crate::app) fn test_play(session: Session, env: &Environment) -> Self {
        Self::build(None, session, env.seeds(None), None, env)
    }

    fn build(
        reloader: Option<Reloader>,
        session: Session,
        seeds: Seeds,
        starter: Option<String>,
        env: &Environment,
    ) -> Self {
        let id = if reloader.is_some() { ID } else { TEST_ID };
        Self {
            layout: PlayLayout::new(session.puzzle(), id, starter.is_some(), env),
            is_awaiting_input: session.game.clock_is_paused(),
            has_reloaded: false,
            shows_tenths: env.settings.shows_tenths,
            starter,
            opening_message: session_message(&session),
            controller: BoardController::new(session.game),
            autosave: session.autosave,
            seeds,
            hints: HintPlayer::default(),
            reloader,
            solvability: None,
            par_check: ParCheck::default(),
            shuffle: None,
            is_active: false,
            is_clock_suspended: false,
        }
    }

    /// The game in play.
    pub fn game(&self) -> &Game {
        self.controller.game()
    }

    /// Every win of the puzzle in play, oldest first.
    pub fn wins(&self) -> &[Win] {
        self.autosave.wins().all
    }

    /// What opens the puzzle in play. `None` in the editor's test play.
    pub fn request(&self) -> Option<&Request> {
        self.reloader.as_ref().map(Reloader::request)
    }

    /// The pieces and floors as they are shown at `now`.
    pub fn board_frame(&self, now: Time) -> BoardFrame {
        self.controller.frame(now)
    }

    /// Converts a rectangle from the board's units to pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.layout.board_view.on_screen(rect)
    }

    fn lay_out(&self, puzzle: &Arc<Puzzle>, env: &Environment) -> PlayLayout {
        PlayLayout::new(puzzle, self.id(), self.starter.is_some(), env)
    }

    fn view(&self) -> PlayView<'_> {
        let is_yet_to_return = self.is_awaiting_input && self.game().clock_is_paused();
        PlayView {
            controller: &self.controller,
            hints: &self.hints,
            layout: &self.layout,
            reloader: self.reloader.as_ref(),
            solvability: self.solvability.as_ref(),
            wrong_par: self.par_check.wrong_par(),
            wins: self.autosave.wins(),
            win_panel: self.active_panel(),
            is_player_away: self.is_clock_suspended || is_yet_to_return,
            is_being_edited: self.has_reloaded || self.reloader.is_none(),
            shows_tenths: self.shows_tenths,
        }
    }

    /// Runs something that may call the script, within the budget for one input. Then it shows the
    /// message or the error, plays the sounds, and saves whatever has happened to the game.
    fn run_and_save(
        &mut self,
        context: &mut Context,
        action: impl FnOnce(&mut Self, &mut Context) -> ActionResult,
    ) {
        let _budget = self.game().puzzle().rules.budget.open(BudgetKind::Input);
        let earlier_look_error = self.controller.look_error().cloned();
        let had_won = self.controller.shows_win();
        match action(self, context) {
            Ok(None) => {}
            Ok(Some(message)) => context.show_toast(message),
            Err(error) => {
                log_error(&error, context);
                context.show_errors(error);
            }
        }
        if let Some(error) = self.controller.look_error()
            && Some(error) != earlier_look_error.as_ref()
        {
            log_error(error, context);
        }
        if !had_won && self.controller.shows_win() {
            // One click too many on Hint must not land on a button of the win panel.
            context.env.forget_pointer();
        }
        for cue in self.controller.take_cues() {
            context.play_sound(cue.sound, cue.at);
        }
        self.hints.stop_if_outdated(&self.controller);
        self.save_game();
    }

    fn save_game(&mut self) {
        self.autosave.save(self.controller.game_mut());
    }

    fn board_input(&mut self) -> BoardInput<'_> {
        BoardInput {
            screen: self.id(),
            controller: &mut self.controller,
            hints: &mut self.hints,
        }
    }
}

impl Screen for PlayScreen {
    fn id(&self) -> ScreenId {
        if self.reloader.is_some() { ID } else { TEST_ID }
    }

    fn active_panel(&self) -> Option<ScreenId> {
        let panel = if self.reloader.is_some() {
            WIN_PANEL_ID
        } else {
            TEST_WIN_PANEL_ID
        };
        self.controller.shows_win().then_some(panel)
    }

    fn extra_keys(&self) -> Vec<ExtraKeys> {
        own_inputs::help(&self.game().puzzle().board)
    }

    fn title(&self) -> Option<String> {
        Some(self.view().title())
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        self.view().widgets(view)
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        self.view().draw(view)
    }

    fn draw_errors(&self, view: &ViewContext) -> Vec<Item> {
        self.view().draw_errors(view)
    }

    fn cursor(&self, view: &ViewContext) -> Cursor {
        self.view().cursor(view)
    }

    fn status(&self, view: &ViewContext) -> Option<String> {
        self.view().status(view)
    }

    fn toast_position(&self, _viewport: Viewport) -> Point {
        self.view().toast_position()
    }

    fn wake(&self, now: Time) -> Wake {
        self.view().wake(now)
    }

    fn on_open(&mut self, context: &mut Context) {
        if let Some(message) = self.opening_message.take() {
            context.show_toast(message);
        }
        self.par_check.start_search(self.controller.game(), context);
        self.save_game();
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(result) = Task::take_finished(&mut self.shuffle) {
            self.run_and_save(context, |screen, context| {
                screen.finish_shuffle(result, context.now)
            });
        }
        self.update_reload(context);
        if let Some(solvability) = &mut self.solvability {
            solvability.update();
        }
        self.controller
            .set_animation_speed(context.env.settings.animation);
        if self.layout.is_outdated(context.env) {
            self.layout = self.lay_out(self.game().puzzle(), context.env);
        }
        self.shows_tenths = context.env.settings.shows_tenths;
        // A blocking task may be using the game and its script.
        if !self.hints.is_idle() && !context.env.input.is_blocked() {
            self.run_and_save(context, |screen, context| {
                screen.hints.update(&mut screen.controller, context)
            });
        }
        self.par_check.note(self.hints.wrong_par());
        self.par_check
            .update(self.controller.game(), self.solvability.as_ref());
    }

    fn on_active_changed(&mut self, is_active: bool, context: &mut Context) {
        self.is_active = is_active;
        self.run_and_save(context, |screen, context| {
            let now = context.now;
            if is_active {
                if std::mem::take(&mut screen.is_clock_suspended) {
                    screen.controller.game_mut().resume(now);
                }
                return Ok(None);
            }
            screen.hints.pause();
            let ended = screen.controller.end_drag(now);
            screen.is_clock_suspended = screen.controller.game_mut().pause(now);
            ended.map(|()| None)
        });
    }

    /// A letter that the puzzle gives to a direction is the puzzle's, whatever the table says.
    fn on_key(&mut self, press: &KeyPress, context: &mut Context) -> bool {
        self.is_awaiting_input = false;
        let Some(direction) = self.board_input().direction_of_letter(press) else {
            return false;
        };
        context.clear_messages();
        self.run_and_save(context, |screen, context| {
            screen.board_input().move_in(direction, context)
        });
        true
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        self.is_awaiting_input = false;
        self.run_and_save(context, |screen, context| {
            screen.run_command(command, context)
        });
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        self.is_awaiting_input = false;
        match event.action {
            Action::Slid(share) if event.id == HISTORY_SLIDER => {
                let turn = controls::turn_at(share, self.game());
                self.run_and_save(context, |screen, context| {
                    screen.board_input().seek(turn, context.now)
                });
            }
            Action::Stepped { forward } if event.id.name == PARAM_STEPPER => {
                let index = event.id.index;
                self.on_command(Command::ChangeParam { index, forward }, context);
            }
            _ => {}
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        if !self.is_active && matches!(event, PointerEvent::Moved(_)) {
            return;
        }
        self.is_awaiting_input &= !event.is_press();
        let point = context
            .env
            .pointer
            .map(|pointer| self.layout.board_view.to_board(pointer));
        self.run_and_save(context, |screen, context| {
            screen.board_input().pointer(event, point, context)
        });
    }
}

/// Writes a script's error and its traceback to the terminal and the console.
fn log_error(error: &Diagnostic, context: &Context) {
    let log = &context.env.library.log;
    log(&error.to_string());
    for call in error.traceback_lines() {
        log(&call);
    }
}

/// What to tell the player about a game that has just been opened or reloaded.
fn session_message(session: &Session) -> Option<String> {
    let warning = || error_banner::one_line_summary(&session.puzzle().warnings);
    session.message.clone().or_else(warning)
}
