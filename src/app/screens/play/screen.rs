//! `PlayScreen`: takes the play screen's input, and keeps its game saved and up to date.

use std::sync::Arc;

use super::controller::{ActionResult, BoardController};
use super::controls::{HISTORY_SLIDER, PARAM_STEPPER};
use super::hints::{HintPlayer, HintRequest};
use super::ids::{ID, TEST_ID, TEST_WIN_PANEL_ID, WIN_PANEL_ID};
use super::layout::PlayLayout;
use super::reload::{ReloadEvent, Reloader};
use super::view::PlayView;
use crate::app::command::{Command, ScreenId};
use crate::app::effect::{Cursor, Effect, Wake, WindowAction};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::input_queue::Blocking;
use crate::app::screen::{Context, OpenTarget, Screen};
use crate::app::solvability::SolvabilityCheck;
use crate::app::task::{Task, TaskError};
use crate::app::view_context::ViewContext;
use crate::board::{Direction, DirectionKey, Position};
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::library::{FileDeps, Request};
use crate::puzzle::{BudgetKind, Diagnostic, Outcome, Puzzle};
use crate::render::{Item, PieceSprite};
use crate::session::{Autosave, Seeds, Session, Share, has_same_layout};
use crate::store::Setting;
use crate::tween::Time;
use crate::ui::widgets::{Action, Widget, WidgetEvent};
use crate::ui::{Arrow, Key, KeyPress, Viewport, error_banner};

/// How many turns Page Up and Page Down go through the history.
const PAGE_TURNS: usize = 10;

const SHUFFLING: Blocking = Blocking {
    name: "shuffle",
    message: "Shuffling…",
    is_cancellable: true,
};

/// The screen on which a puzzle is played.
pub struct PlayScreen {
    board: BoardController,
    autosave: Autosave,
    seeds: Seeds,
    hints: HintPlayer,
    layout: PlayLayout,
    /// `None` in the editor's test play, whose layout is in no file.
    reloader: Option<Reloader>,
    /// The verdict on the script as it was last saved. There is none before the first reload.
    solvability: Option<SolvabilityCheck>,
    shuffle: Option<Task<Result<Position, Diagnostic>>>,
    /// Whether the clock was stopped because this screen stopped getting input.
    is_clock_suspended: bool,
    /// What to tell the player when the screen opens.
    opening_message: Option<String>,
}

impl PlayScreen {
    /// The screen for a puzzle that `request` has loaded from `files`.
    pub(in crate::app) fn new(
        request: Request,
        files: FileDeps,
        session: Session,
        seeds: Seeds,
        env: &Environment,
    ) -> Self {
        Self::with_reloader(Some(Reloader::new(request, files)), session, seeds, env)
    }

    /// The screen for trying the editor's layout. It leads nowhere but back to the editor.
    pub(in crate::app) fn test_play(session: Session, env: &Environment) -> Self {
        Self::with_reloader(None, session, env.seeds(None), env)
    }

    fn with_reloader(
        reloader: Option<Reloader>,
        session: Session,
        seeds: Seeds,
        env: &Environment,
    ) -> Self {
        let id = if reloader.is_some() { ID } else { TEST_ID };
        Self {
            layout: PlayLayout::new(session.puzzle(), id, env),
            opening_message: session_message(&session),
            board: BoardController::new(session.game),
            autosave: session.autosave,
            seeds,
            hints: HintPlayer::default(),
            reloader,
            solvability: None,
            shuffle: None,
            is_clock_suspended: false,
        }
    }

    /// The game in play.
    pub fn game(&self) -> &Game {
        self.board.game()
    }

    /// What opens the puzzle in play. `None` in the editor's test play.
    pub fn request(&self) -> Option<&Request> {
        self.reloader.as_ref().map(Reloader::request)
    }

    /// Every piece as it is shown at `now`.
    pub fn piece_sprites(&self, now: Time) -> Vec<PieceSprite> {
        self.board.piece_sprites(now)
    }

    /// Converts a rectangle from the board's units to pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.layout.board_view.on_screen(rect)
    }

    fn view(&self) -> PlayView<'_> {
        PlayView {
            board: &self.board,
            hints: &self.hints,
            layout: &self.layout,
            reloader: self.reloader.as_ref(),
            solvability: self.solvability.as_ref(),
            wins: &self.autosave.wins,
            win_panel: self.active_panel(),
        }
    }

    /// Runs something that may call the script, within the budget for one input. Then it shows the
    /// message or the error, and saves whatever has happened to the game.
    fn perform(
        &mut self,
        context: &mut Context,
        action: impl FnOnce(&mut Self, &mut Context) -> ActionResult,
    ) {
        let _budget = self.game().puzzle().rules.budget.open(BudgetKind::Input);
        match action(self, context) {
            Ok(None) => {}
            Ok(Some(message)) => context.show_toast(message),
            Err(error) => {
                let log = &context.env.library.log;
                log(&error.to_string());
                for call in error.traceback_lines() {
                    log(&call);
                }
                context.show_errors(error);
            }
        }
        self.hints.stop_if_outdated(&self.board);
        self.save_game();
    }

    fn save_game(&mut self) {
        let events = self.board.game_mut().take_pending_events();
        self.autosave.record(events, self.board.game());
    }

    fn run_command(&mut self, command: Command, context: &mut Context) -> ActionResult {
        let now = context.now;
        if command == Command::Cancel {
            return self.cancel(context);
        }
        self.board.end_drag(now)?;
        let board = &mut self.board;
        let turn = board.game().turns_done();
        match command {
            Command::Arrow(_)
            | Command::Activate
            | Command::SelectNext { .. }
            | Command::SelectToward(_)
                if board.is_over() =>
            {
                Ok(None)
            }
            Command::Arrow(arrow) => match self.direction_for(direction_key(arrow)) {
                Some(direction) => self.move_in(direction, context),
                None => Ok(None),
            },
            Command::Activate => board.activate_selection(now),
            Command::SelectNext { forward } => board.select_next(forward),
            Command::SelectToward(arrow) => board.select_toward(arrow.vector()),

            Command::Undo | Command::StepBack => board.change_game(now, |game| game.undo(now)),
            Command::Redo => board.change_game(now, |game| game.redo(now)),
            Command::First => self.seek(0, now),
            Command::Last => self.seek(usize::MAX, now),
            Command::Page { forward: true } => self.seek(turn + PAGE_TURNS, now),
            Command::Page { forward: false } => self.seek(turn.saturating_sub(PAGE_TURNS), now),
            Command::Restart => board.change_game(now, |game| game.restart(now)),
            Command::Reveal if board.game().puzzle().solved().is_none() => {
                Ok(Some("This goal has no one solved picture.".into()))
            }
            Command::Reveal => board.change_game(now, |game| game.reveal(now)),
            Command::Shuffle => self.start_shuffle(context),

            Command::Hint => self.hints.request(HintRequest::Hint, board, context),
            Command::StepSolution => self.hints.request(HintRequest::Step, board, context),
            Command::Watch if board.game().outcome() == Outcome::Won => {
                self.hints.replay_game(board, now)
            }
            Command::Watch => self.hints.request(HintRequest::Watch, board, context),
            _ => {
                self.run_command_off_the_board(command, context);
                Ok(None)
            }
        }
    }

    /// Runs a command that leaves the position as it is, and calls no script on this thread.
    fn run_command_off_the_board(&mut self, command: Command, context: &mut Context) {
        match (command, &mut self.reloader) {
            (Command::Share, _) => {
                context.effect(Effect::Copy(Share::text(self.board.game())));
                let paste = context
                    .env
                    .commands
                    .shortcut_text(ScreenId::EVERYWHERE, Command::Paste);
                context.show_toast(format!(
                    "The game is copied as text. {paste} opens such a text."
                ));
            }
            (Command::Numbers, _) => {
                context.env.settings.numbers = Some(!self.layout.board_view.shows_numbers);
                context.env.save_setting(Setting::Numbers);
            }
            (Command::Reload, Some(reloader)) => reloader.start_load(context),
            (Command::NextPuzzle, Some(reloader)) => {
                context.open(OpenTarget::PuzzleAfter(reloader.request().name.clone()));
            }
            (Command::ChangeParam { index, forward }, Some(reloader)) => {
                if let Some(param) = self.board.game().puzzle().params.get(index)
                    && let Some(value) = param.neighbour(forward)
                {
                    let mut request = reloader.request().clone();
                    request.params.insert(param.name.clone(), value);
                    context.open(OpenTarget::Request(request));
                }
            }
            (Command::Back, _) => context.pop(),
            _ => {}
        }
    }

    /// Abandons whatever is under way. If nothing is, it leaves full screen.
    fn cancel(&mut self, context: &mut Context) -> ActionResult {
        if self.board.is_idle() && self.hints.is_idle() {
            context.effect(Effect::Window(WindowAction::LeaveFullScreen));
        }
        self.hints.stop();
        self.board.cancel(context.now)?;
        Ok(None)
    }

    /// The direction that the puzzle gives to a key.
    fn direction_for(&self, key: DirectionKey) -> Option<Direction> {
        let board = &self.game().puzzle().board;
        board
            .directions()
            .find(|&direction| board[direction].key == Some(key))
    }

    fn move_in(&mut self, direction: Direction, context: &mut Context) -> ActionResult {
        self.board.end_drag(context.now)?;
        if self.board.is_over() {
            return Ok(None);
        }
        let select_key = context
            .env
            .commands
            .shortcut_text(self.id(), Command::SelectNext { forward: true });
        self.board.move_in(direction, select_key, context.now)
    }

    fn seek(&mut self, turn: usize, now: Time) -> ActionResult {
        self.board.change_game(now, |game| game.seek(turn, now))
    }

    fn handle_pointer(&mut self, event: PointerEvent, context: &mut Context) -> ActionResult {
        let now = context.now;
        let point = context
            .env
            .pointer
            .map(|pointer| self.layout.board_view.to_board(pointer));
        match (event, point) {
            (PointerEvent::Moved(_), Some(point)) => {
                self.board.drag_to(point, now)?;
                Ok(None)
            }
            (PointerEvent::Down, Some(point)) => {
                self.hints.pause();
                self.board.end_drag(now)?;
                self.board.press(point, now)
            }
            (PointerEvent::RightClick, Some(point)) => {
                self.board.end_drag(now)?;
                self.board.right_click(point, now)
            }
            (PointerEvent::Up, _) => self.board.release(now),
            _ => Ok(None),
        }
    }

    fn start_shuffle(&mut self, context: &mut Context) -> ActionResult {
        let puzzle = self.game().puzzle().clone();
        if !puzzle.deals_vary() {
            return Ok(Some("This puzzle always starts the same way.".into()));
        }
        let seed = self.seeds.for_shuffle();
        self.shuffle = Some(context.spawn_blocking(SHUFFLING, move || puzzle.deal(seed)));
        Ok(None)
    }

    fn finish_shuffle(
        &mut self,
        result: Result<Result<Position, Diagnostic>, TaskError>,
        now: Time,
    ) -> ActionResult {
        let dealt = match result {
            Ok(dealt) => dealt?,
            Err(TaskError::Cancelled) => return Ok(None),
            Err(error) => return Err(error.in_file(&self.game().puzzle().metadata.file)),
        };
        self.board
            .change_game(now, |game| Some(game.redeal(dealt, now)))
    }

    fn update_reload(&mut self, context: &mut Context) {
        match self
            .reloader
            .as_mut()
            .and_then(|reloader| reloader.update(context))
        {
            Some(ReloadEvent::Loaded(puzzle)) => self.start_replay(puzzle, context),
            Some(ReloadEvent::Replayed(session)) => self.finish_reload(*session, context),
            Some(ReloadEvent::Failed) => self.solvability = None,
            Some(ReloadEvent::Cancelled) => {
                let reload = context.env.commands.shortcut_text(ID, Command::Reload);
                context.show_toast(format!(
                    "The earlier script is still in play. {reload} reloads."
                ));
            }
            None => {}
        }
    }

    fn start_replay(&mut self, puzzle: Arc<Puzzle>, context: &mut Context) {
        self.hints = HintPlayer::default();
        self.perform(context, |screen, context| {
            // A hook that fails here belongs to the script that is about to be replaced.
            screen.board.end_drag(context.now).ok();
            Ok(None)
        });
        let current = self.session();
        if let Some(reloader) = &mut self.reloader {
            reloader.start_replay(puzzle, current, self.seeds.clone(), context);
        }
    }

    fn finish_reload(&mut self, session: Session, context: &mut Context) {
        if !self.game().is_untouched() && !has_same_layout(self.game().puzzle(), session.puzzle()) {
            self.park_game(context.now);
        }
        context.clear_messages();
        if let Some(message) = session_message(&session) {
            context.show_toast(message);
        }
        self.layout = PlayLayout::new(session.puzzle(), self.id(), context.env);
        self.solvability = Some(SolvabilityCheck::start(
            session.puzzle(),
            session.game.start(),
            context,
        ));
        self.autosave = session.autosave;

        let _budget = session.game.puzzle().rules.budget.open(BudgetKind::Input);
        self.board.replace_game(session.game, context.now);
        self.save_game();
    }

    /// Stops the game and hands it to the reloader, which brings it back if its layout returns.
    fn park_game(&mut self, now: Time) {
        self.board.game_mut().pause(now);
        self.save_game();
        let session = self.session();
        if let Some(reloader) = &mut self.reloader {
            reloader.park(session);
        }
    }

    fn session(&self) -> Session {
        Session {
            game: self.game().clone(),
            autosave: self.autosave.clone(),
            message: None,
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
        self.board.shows_win().then_some(panel)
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
        self.save_game();
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(result) = Task::take_finished(&mut self.shuffle) {
            self.perform(context, |screen, context| {
                screen.finish_shuffle(result, context.now)
            });
        }
        self.update_reload(context);
        if let Some(solvability) = &mut self.solvability {
            solvability.update();
        }
        self.board
            .set_animation_speed(context.env.settings.animation);
        if self.layout.is_outdated(context.env) {
            self.layout = PlayLayout::new(self.game().puzzle(), self.id(), context.env);
        }
        // A blocking task may be using the game and its script.
        if !self.hints.is_idle() && !context.env.input.is_blocked() {
            self.perform(context, |screen, context| {
                screen.hints.update(&mut screen.board, context)
            });
        }
    }

    fn on_active_changed(&mut self, is_active: bool, context: &mut Context) {
        self.perform(context, |screen, context| {
            let now = context.now;
            if is_active {
                if std::mem::take(&mut screen.is_clock_suspended) {
                    screen.board.game_mut().resume(now);
                }
                return Ok(None);
            }
            screen.hints.pause();
            let ended = screen.board.end_drag(now);
            screen.is_clock_suspended = screen.board.game_mut().pause(now);
            ended.map(|()| None)
        });
    }

    /// A letter that the puzzle gives to a direction is the puzzle's, whatever the table says.
    fn on_key(&mut self, press: &KeyPress, context: &mut Context) -> bool {
        if let Key::Character(character) = press.shortcut.key
            && !press.shortcut.modifiers.control
            && let Some(direction) = self.direction_for(DirectionKey::Character(character))
        {
            context.clear_messages();
            self.perform(context, |screen, context| {
                screen.move_in(direction, context)
            });
            return true;
        }
        false
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        self.perform(context, |screen, context| {
            screen.run_command(command, context)
        });
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        match event.action {
            Action::Slid(share) if event.id == HISTORY_SLIDER => {
                let turn = (share * self.game().turn_count() as f32).round() as usize;
                self.perform(context, |screen, context| screen.seek(turn, context.now));
            }
            Action::Stepped { forward } if event.id.name == PARAM_STEPPER => {
                let index = event.id.index;
                self.on_command(Command::ChangeParam { index, forward }, context);
            }
            _ => {}
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        self.perform(context, |screen, context| {
            screen.handle_pointer(event, context)
        });
    }
}

fn direction_key(arrow: Arrow) -> DirectionKey {
    match arrow {
        Arrow::Up => DirectionKey::Up,
        Arrow::Down => DirectionKey::Down,
        Arrow::Left => DirectionKey::Left,
        Arrow::Right => DirectionKey::Right,
    }
}

/// What to tell the player about a game that has just been opened or reloaded.
fn session_message(session: &Session) -> Option<String> {
    let warning = || error_banner::one_line_summary(&session.puzzle().warnings);
    session.message.clone().or_else(warning)
}
