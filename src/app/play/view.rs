//! What the play screen shows, and when that goes out of date.

use std::time::Duration;

use super::{Command, Play, panel, podium};
use crate::app::widgets::ButtonState;
use crate::app::{Cursor, Wake, overlay};
use crate::game::Origin;
use crate::puzzle::Outcome;
use crate::render::Item;
use crate::tween::Time;

impl Play {
    pub(in crate::app) fn cursor(&self) -> Cursor {
        if self.table.is_dragging() || self.pressed == Some(Command::Scrub) {
            Cursor::Grabbing
        } else if self.hovered().is_some()
            || self
                .over_board()
                .is_some_and(|it| self.table.grab_at(it).is_some())
        {
            Cursor::Pointer
        } else {
            Cursor::Arrow
        }
    }

    pub(in crate::app) fn title(&self) -> String {
        let metadata = &self.game().puzzle().metadata;
        let solved = if self.is_won() { " · solved" } else { "" };
        let error = if self.broken.is_some() {
            " · error"
        } else {
            ""
        };
        format!(
            "{} · {} · Slidebox{solved}{error}",
            metadata.title,
            metadata.metric.phrase(self.table.count())
        )
    }

    /// `standing` is shown when there is nothing else to say.
    pub(in crate::app) fn draw(
        &self,
        hint: Option<&str>,
        standing: Option<&str>,
        now: Time,
    ) -> Vec<Item> {
        let (layout, table, game) = (&self.layout, &self.table, self.game());
        let mut items = layout.fixed.clone();
        items.extend(panel::foot(layout, &self.assessor));
        items.extend(panel::gauges(layout, table, now));
        items.extend(panel::buttons(
            layout,
            game,
            self.coach.is_watching(),
            |command| self.state_of(command),
        ));

        let mut piece_sprites = table.piece_sprites(now);
        table
            .celebration()
            .inspect(|party| party.ripple(&mut piece_sprites, &game.puzzle().board, now));
        items.extend(layout.board_view.draw(&piece_sprites));
        items.extend(table.marks(&layout.board_view, &piece_sprites, self.over_board()));
        items.extend(
            self.arrows
                .iter()
                .filter_map(|points| layout.board_view.arrow(points)),
        );
        items.extend(
            table
                .celebration()
                .into_iter()
                .flat_map(|party| party.confetti(layout, now)),
        );

        let mut notices = layout.notices();
        if self.shows_podium() {
            let opacity = table.celebration().map_or(1.0, |party| party.entrance(now));
            let podium = podium::draw(layout, game, &self.autosave, game.elapsed(now), |command| {
                self.state_of(command)
            });
            items.extend(podium.into_iter().map(|item| Item { opacity, ..item }));
            notices.y = layout.board.y + 12.0 * layout.skin.zoom;
        }
        let tip = self.hovered().and_then(|command| {
            if let Command::Show(view) = command {
                view.tip()
            } else {
                None
            }
        });
        let (remark, state) = (self.coach.remark(game, now), self.state_in_words());
        let line = tip.or(hint).or(remark.as_deref()).or(state).or(standing);
        items.extend(line.map(|line| overlay::hint(layout.viewport, notices, line)));

        let (diagnostics, status) = match &self.broken {
            Some(diagnostics) => (&diagnostics.0, "The last good version is still in play."),
            None => (&self.failures, "The board is as it was."),
        };
        items.extend(overlay::banner(
            layout.viewport,
            diagnostics,
            Some(&self.sources),
            status,
        ));
        items
    }

    fn state_in_words(&self) -> Option<&'static str> {
        match (self.game().outcome(), self.game().origin()) {
            (Outcome::Lost, _) => Some("There is no winning from here. Undo, or restart."),
            (_, Origin::Revealed) => {
                Some("Free play from the solved picture. R returns to the puzzle.")
            }
            _ => None,
        }
    }

    fn state_of(&self, command: Command) -> ButtonState {
        let state = ButtonState::of(
            self.hovered() == Some(command),
            self.pressed == Some(command),
        );
        if self.can_obey(command) {
            state
        } else {
            ButtonState::Disabled
        }
    }

    pub(in crate::app) fn wake(&self, now: Time) -> Wake {
        let into_second = Duration::new(0, self.game().elapsed(now).subsec_nanos());
        if now < self.table.busy_until() {
            Wake::NextFrame
        } else if self.game().clock_is_running() {
            Wake::At(now + Duration::from_secs(1) - into_second).min(self.coach.wake(now))
        } else {
            self.coach.wake(now)
        }
    }
}
