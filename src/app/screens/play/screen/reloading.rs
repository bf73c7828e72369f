//! What the play screen does at each point of a reload.

use std::sync::Arc;

use super::{PlayScreen, session_message};
use crate::app::command::Command;
use crate::app::screen::Context;
use crate::app::screens::play::hints::HintPlayer;
use crate::app::screens::play::ids::ID;
use crate::app::screens::play::par_check::ParCheck;
use crate::app::screens::play::reload::ReloadEvent;
use crate::app::solvability::SolvabilityCheck;
use crate::puzzle::{BudgetKind, Puzzle};
use crate::session::{Session, has_same_layout};
use crate::tween::Time;

impl PlayScreen {
    /// Takes the reload one step further, if one of its tasks has finished.
    pub(super) fn update_reload(&mut self, context: &mut Context) {
        let reloader = self.reloader.as_mut();
        let event = reloader.and_then(|reloader| reloader.update(context));
        self.has_reloaded |= event.is_some();
        match event {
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
        self.run_and_save(context, |screen, context| {
            // A hook that fails here belongs to the script that is about to be replaced.
            screen.controller.end_drag(context.now).ok();
            Ok(None)
        });
        let current = self.session();
        if let Some(reloader) = &mut self.reloader {
            reloader.start_replay(puzzle, current, self.seeds.clone(), context);
        }
    }

    fn finish_reload(&mut self, session: Session, context: &mut Context) {
        if !self.game().is_untouched() && !has_same_layout(self.game().puzzle(), session.puzzle()) {
            self.stash_game(context.now);
        }
        context.clear_messages();
        if let Some(message) = session_message(&session) {
            context.show_toast(message);
        }
        self.layout = self.lay_out(session.puzzle(), context.env);
        self.solvability = Some(SolvabilityCheck::start(
            session.puzzle(),
            session.game.start(),
            context,
        ));
        self.par_check = ParCheck::default();
        self.autosave = session.autosave;

        let _budget = session.game.puzzle().rules.budget.open(BudgetKind::Input);
        self.controller.replace_game(session.game, context.now);
        self.save_game();
    }

    /// Stops the game and hands it to the reloader, which brings it back if its layout returns.
    fn stash_game(&mut self, now: Time) {
        self.controller.game_mut().pause(now);
        self.save_game();
        let session = self.session();
        if let Some(reloader) = &mut self.reloader {
            reloader.stash(session);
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
