//! Carries a game over to a script that has been saved.

use std::sync::Arc;

use super::coach::Coach;
use super::layout::Layout;
use super::{Play, Sitting};
use crate::app::Order;
use crate::app::assessor::Assessor;
use crate::app::errand::{Errand, Report};
use crate::library::Loaded;
use crate::tween::Time;

const MOST_SHELVED: usize = 4;

impl Play {
    pub(super) fn reload(&mut self, Loaded { puzzle, footprint }: Loaded, now: Time) {
        self.sources = footprint;
        let puzzle = match puzzle {
            Ok(puzzle) => Arc::new(puzzle),
            Err(faults) => {
                return (self.broken, self.assessor) = (Some(faults), Assessor::default());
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
            .find(|it| it.puzzle().has_same_layout(&puzzle));
        let (seeds, store) = (self.seeds.clone(), self.keeper.store().cloned());
        let work = move || {
            Report::CarriedOver(
                match sitting {
                    Some(sitting) => sitting.replayed(puzzle, now),
                    None => Sitting::begin(puzzle, store.as_ref(), &seeds, None),
                }
                .map(Box::new),
            )
        };
        self.orders
            .push(Order::Run(Errand::new("Reloading…", work)));
    }

    pub(super) fn adopt(&mut self, Sitting { game, keeper, note }: Sitting, now: Time) {
        self.shelved
            .retain(|other| !other.puzzle().has_same_layout(game.puzzle()));
        if !self.game().is_untouched() && !self.game().puzzle().has_same_layout(game.puzzle()) {
            self.table.game_mut().pause(now);
            self.keep_news();
            self.shelved.insert(0, self.sitting());
            self.shelved.truncate(MOST_SHELVED);
        }
        (self.layout, self.keeper) = (Layout::new(game.puzzle(), self.layout.viewport), keeper);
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

    fn sitting(&self) -> Sitting {
        Sitting {
            game: self.game().clone(),
            keeper: self.keeper.clone(),
            note: None,
        }
    }
}
