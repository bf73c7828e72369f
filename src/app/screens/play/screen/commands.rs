//! The play screen's commands that are not moves on the board.

use super::PlayScreen;
use crate::app::command::{Command, ScreenId};
use crate::app::effect::Effect;
use crate::app::input_queue::Blocking;
use crate::app::screen::{Context, OpenTarget};
use crate::app::screens::play::controller::ActionResult;
use crate::app::task::{TaskError, flatten};
use crate::board::Position;
use crate::game::PlayedMoves;
use crate::library::Request;
use crate::puzzle::Diagnostic;
use crate::session::Share;
use crate::store::Setting;
use crate::tween::Time;

const SHUFFLING: Blocking = Blocking {
    name: "shuffle",
    message: "Shuffling…",
    is_cancellable: true,
};

impl PlayScreen {
    /// Runs any of the screen's commands.
    pub(super) fn run_command(&mut self, command: Command, context: &mut Context) -> ActionResult {
        if command == Command::Cancel {
            return self.board_input().cancel(context);
        }
        self.controller.end_drag(context.now)?;
        if matches!(command, Command::NextPuzzle | Command::Again) {
            // The second half of a double click must not land on Hint or Solve in the new game.
            context.env.forget_pointer();
        }
        match command {
            Command::Shuffle => self.start_shuffle(context),
            Command::Again if self.game().puzzle().deals_vary() => self.start_shuffle(context),
            Command::Again => self.board_input().command(Command::Restart, context),
            Command::Share
            | Command::SharePuzzle
            | Command::Starter
            | Command::Numbers
            | Command::Reload
            | Command::NextPuzzle
            | Command::ChangeParam { .. }
            | Command::Back => {
                self.run_app_command(command, context);
                Ok(None)
            }
            _ => self.board_input().command(command, context),
        }
    }

    /// Runs a command that acts on the app, and leaves the position as it is.
    fn run_app_command(&mut self, command: Command, context: &mut Context) {
        match (command, &mut self.reloader) {
            (Command::Share, _) => self.share(true, context),
            (Command::SharePuzzle, _) => self.share(false, context),
            (Command::Starter, _) => {
                if let Some(starter) = &self.starter {
                    context.open(OpenTarget::Request(Request::new(starter)));
                }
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
                if let Some(param) = self.controller.game().puzzle().params.get(index)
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

    /// Copies the puzzle as text, with the moves so far or as it was dealt.
    fn share(&self, includes_moves: bool, context: &mut Context) {
        let moves = if includes_moves {
            self.game().played_moves()
        } else {
            PlayedMoves {
                start: self.game().dealt_position().clone(),
                steps: Vec::new(),
            }
        };
        context.effect(Effect::Copy(Share::text(self.game().puzzle(), &moves)));
        let commands = context.env.commands;
        let paste = commands.shortcut_text(ScreenId::EVERYWHERE, Command::Paste);
        let what = if includes_moves { "game" } else { "puzzle" };
        context.show_toast(format!(
            "The {what} is copied as text. {paste} opens such a text."
        ));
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

    /// Begins a new attempt from the deal that a shuffle has made.
    pub(super) fn finish_shuffle(
        &mut self,
        result: Result<Result<Position, Diagnostic>, TaskError>,
        now: Time,
    ) -> ActionResult {
        if matches!(result, Err(TaskError::Cancelled)) {
            return Ok(None);
        }
        let dealt = flatten(result, &self.game().puzzle().metadata.file)?;
        self.controller
            .change_game(now, |game| Some(game.redeal(dealt, now)))
    }
}
