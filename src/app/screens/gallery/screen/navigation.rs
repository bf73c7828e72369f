//! Scrolls the gallery, and moves its selection.

use super::GalleryScreen;
use crate::app::command::Command;
use crate::app::environment::Environment;
use crate::app::screen::Context;
use crate::app::screens::gallery::scroll::Scroll;
use crate::library::{Collection, Place};
use crate::ui::Arrow;

/// A long way is scrolled at once, and only this many rows at the end of it are animated.
const MAX_ANIMATED_ROWS: f64 = 2.0;
/// How far one line of the mouse wheel scrolls, in points.
const WHEEL_LINE: f32 = 110.0;
/// The room that is left above the selected card, for its section's heading, in points.
const ROOM_ABOVE_SELECTION: f32 = 56.0;

impl GalleryScreen {
    /// Scrolls to `target` at once.
    pub(super) fn jump_to(&mut self, target: f64) {
        self.scroll = Scroll::at(target.clamp(0.0, self.grid.max_scroll()));
    }

    fn scroll_to(&mut self, target: f64, context: &Context) {
        if context.env.settings.animation == 0.0 {
            return self.jump_to(target);
        }
        let target = target.clamp(0.0, self.grid.max_scroll());
        let reach = MAX_ANIMATED_ROWS * self.grid.row_pitch();
        let from = self
            .scroll
            .position(context.now)
            .clamp(target - reach, target + reach);
        self.scroll = Scroll::animated(from, target, context.now);
    }

    /// The card that a command selects. `None` if it selects none, or there are no cards.
    pub(super) fn card_selected_by(&self, command: Command) -> Option<usize> {
        let grid = &self.grid;
        let last = grid.card_count().checked_sub(1)?;
        let rows_per_page = (f64::from(grid.view.height) / grid.row_pitch()).max(1.0) as usize;
        let card = match (command, self.selected) {
            (Command::First, _) => 0,
            (Command::Last, _) => last,
            // The first key selects the first card that is mostly in view.
            (_, None) => grid.cards_near_view(self.scroll.target(), -0.5).start,
            (Command::Arrow(Arrow::Left), Some(card)) => card.saturating_sub(1),
            (Command::Arrow(Arrow::Right), Some(card)) => card + 1,
            (Command::Arrow(arrow), Some(card)) => {
                grid.card_in_next_row(card, arrow == Arrow::Down)
            }
            (Command::Page { forward }, Some(card)) => {
                (0..rows_per_page).fold(card, |card, _| grid.card_in_next_row(card, forward))
            }
            _ => return None,
        };
        Some(card.min(last))
    }

    /// Selects a card and scrolls it into view. The arrow keys then belong to the cards.
    pub(super) fn select(&mut self, card: usize, context: &mut Context) {
        self.selected = Some(card);
        context.state.widgets.focus = None;
        let top = self.grid.top_of(card);
        let least = top + self.grid.row_pitch() - f64::from(self.grid.view.height);
        let most = top - self.room_above_selection();
        self.scroll_to(self.scroll.target().max(least).min(most), context);
    }

    /// Scrolls down by some lines of the mouse wheel.
    pub(super) fn scroll_by_wheel(&mut self, lines: f32, context: &Context) {
        let distance = lines * WHEEL_LINE * self.grid.viewport.zoom();
        self.scroll_to(self.scroll.target() + f64::from(distance), context);
    }

    /// Selects the puzzle in play if it is listed, or else a pack's first level, and puts that in
    /// view at once.
    pub(super) fn select_puzzle_in_play(&mut self, env: &Environment) {
        let is_pack = matches!(self.collection(), Collection::Pack(_));
        let first_level = is_pack.then_some(Place {
            section: 0,
            index: 0,
        });
        let place = self.place_in_play(env).or(first_level);
        if let Some(card) = place.and_then(|place| self.grid.card_at(place)) {
            self.selected = Some(card);
            let top = self.grid.top_of(card);
            let is_on_first_page = top + self.grid.row_pitch() <= f64::from(self.grid.view.height);
            self.jump_to(if is_on_first_page {
                0.0
            } else {
                top - self.room_above_selection()
            });
        }
    }

    fn place_in_play(&self, env: &Environment) -> Option<Place> {
        let in_play = env.puzzle_in_play.as_ref()?;
        match self.collection() {
            Collection::Pack(name) => {
                let index = in_play
                    .index_in_pack
                    .filter(|_| *name == in_play.source_name)?;
                Some(Place { section: 0, index })
            }
            _ => self.cards.catalogue().place_of(&in_play.source_name),
        }
    }

    fn room_above_selection(&self) -> f64 {
        f64::from(ROOM_ABOVE_SELECTION * self.grid.viewport.zoom())
    }
}
