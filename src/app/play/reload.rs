//! Carries a game over to a script that has been saved.

use std::sync::Arc;

use super::Play;
use super::coach::Coach;
use super::layout::Layout;
use crate::app::Order;
use crate::app::assessor::Assessor;
use crate::app::errand::{Errand, Report};
use crate::library::Loaded;
use crate::session::{Session, has_same_layout};
use crate::tween::Time;

const MOST_SHELVED: usize = 4;

impl Play {
    pub(super) fn reload(&mut self, Loaded { puzzle, deps }: Loaded, now: Time) {
        self.sources = deps;
        let puzzle = match puzzle {
            Ok(puzzle) => Arc::new(puzzle),
            Err(diagnostics) => {
                return (self.broken, self.assessor) = (Some(diagnostics), Assessor::default());
            }
        };
        // A hook of the old script's that fails now is about to be replaced.
        let _ = self.table.let_go(now);
        self.keep_news();
        self.coach = Coach::default();
        let own = Some(self.sitting()).filter(|it| !it.game.is_untouched());
        let sitting = own
            .into_iter()
            .chain(self.shelved.iter().cloned())
            .find(|it| has_same_layout(it.puzzle(), &puzzle));
        let (seeds, store) = (self.seeds.clone(), self.autosave.store().cloned());
        let work = move || {
            Report::CarriedOver(
                match sitting {
                    Some(sitting) => sitting.replayed(puzzle, now),
                    None => Session::begin(puzzle, store.as_ref(), &seeds, None),
                }
                .map(Box::new),
            )
        };
        self.orders
            .push(Order::Run(Errand::new("Reloading…", work)));
    }

    pub(super) fn adopt(
        &mut self,
        Session {
            game,
            autosave,
            note,
        }: Session,
        now: Time,
    ) {
        self.shelved
            .retain(|other| !has_same_layout(other.puzzle(), game.puzzle()));
        if !self.game().is_untouched() && !has_same_layout(self.game().puzzle(), game.puzzle()) {
            self.table.game_mut().pause(now);
            self.keep_news();
            self.shelved.insert(0, self.sitting());
            self.shelved.truncate(MOST_SHELVED);
        }
        (self.layout, self.autosave) = (Layout::new(game.puzzle(), self.layout.viewport), autosave);
        (self.broken, self.failures) = (None, Vec::new());
        self.orders.push(
            note.map(Order::Say)
                .or(Order::warn(&game.puzzle().warnings))
                .unwrap_or(Order::Hush),
        );
        self.orders
            .push(self.assessor.assess(game.puzzle(), game.start()));
        self.table.adopt(game, now);
    }

    fn sitting(&self) -> Session {
        Session {
            game: self.game().clone(),
            autosave: self.autosave.clone(),
            note: None,
        }
    }
}
