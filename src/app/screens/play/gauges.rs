//! Draws the counter, the clock and the script's own gauges.

use std::time::Duration;

use super::controller::BoardController;
use crate::geometry::{Point, Rect};
use crate::puzzle::Outcome;
use crate::render::Item;
use crate::render::text::{Anchor, Face, TextStyle};
use crate::session::statistics::Best;
use crate::solver::WrongPar;
use crate::ui::{UiStyle, wording};

/// What the gauges show.
pub struct Gauges<'a> {
    /// The game, with any drag that is under way.
    pub controller: &'a BoardController,
    /// The time on the clock.
    pub elapsed: Duration,
    /// Whether the clock shows tenths of a second.
    pub shows_tenths: bool,
    /// Whether the clock has stopped in the middle of a game.
    pub is_paused: bool,
    /// The player's best results on this puzzle, if they have won it unaided.
    pub best: Option<Best>,
    /// How the puzzle's par has been contradicted, if it has.
    pub wrong_par: Option<WrongPar>,
    /// Whether the player is editing the script, and so wants to know if its par is proven.
    pub is_being_edited: bool,
}

/// A card that shows one number.
struct Reading {
    caption: String,
    value: String,
    /// Up to three short lines for the card's right side.
    notes: Vec<String>,
}

impl Gauges<'_> {
    /// Draws the gauges in `rects`.
    pub fn draw(&self, rects: &[Rect], style: UiStyle) -> Vec<Item> {
        let color = match self.controller.game().outcome() {
            Outcome::Won => style.theme.accent,
            Outcome::Open | Outcome::Lost => style.theme.text,
        };
        let value_style = Face::Bold.style(27.0 * style.zoom, color);
        let mut items = Vec::new();
        for (reading, &rect) in self.readings().into_iter().zip(rects) {
            items.extend(reading.draw(rect, value_style, style));
        }
        items
    }

    fn readings(&self) -> Vec<Reading> {
        let mut readings = vec![self.counter(), self.clock()];
        for gauge in &self.controller.game().puzzle().looks.gauges {
            readings.push(Reading {
                caption: gauge.caption.to_uppercase(),
                value: self.controller.position().value(gauge.variable).to_string(),
                notes: Vec::new(),
            });
        }
        readings
    }

    fn counter(&self) -> Reading {
        let metadata = &self.controller.game().puzzle().metadata;
        let mut notes = Vec::new();
        if let Some(par) = metadata.par {
            notes.push(format!("par {par}"));
            notes.extend(self.par_note(metadata.proven).map(String::from));
        }
        notes.extend(self.best.map(|best| format!("best {}", best.length)));
        Reading {
            caption: metadata.metric.name().to_uppercase(),
            value: self.controller.count().to_string(),
            notes,
        }
    }

    /// How far the par can be trusted, in a word or two. A player is told only if it is wrong.
    fn par_note(&self, is_proven: bool) -> Option<&'static str> {
        match self.wrong_par {
            Some(WrongPar::Beaten(_)) => Some("beatable"),
            Some(WrongPar::TooLow(_) | WrongPar::Unsolvable) => Some("impossible"),
            None if !self.is_being_edited => None,
            None if is_proven => Some("proven"),
            None => Some("best known"),
        }
    }

    fn clock(&self) -> Reading {
        let value = if self.shows_tenths {
            wording::clock_with_tenths(self.elapsed)
        } else {
            wording::clock(self.elapsed)
        };
        let best_time = self.best.and_then(|best| best.milliseconds);
        let note = best_time.map(|time| format!("best {}", wording::win_time(time)));
        Reading {
            caption: if self.is_paused { "PAUSED" } else { "TIME" }.into(),
            value,
            notes: Vec::from_iter(note),
        }
    }
}

impl Reading {
    fn draw(self, rect: Rect, value_style: TextStyle, style: UiStyle) -> Vec<Item> {
        let zoom = style.zoom;
        let inner = rect.inset(14.0 * zoom);
        let caption_y = inner.y + 5.0 * zoom;
        let caption_style = style.caption().fitted(&self.caption, inner.width);
        let room_beside_caption = inner.width - caption_style.width(&self.caption) - 5.0 * zoom;
        let mut items = vec![
            style.card(rect),
            caption_style.write(self.caption, Anchor::Start, Point::new(inner.x, caption_y)),
        ];

        let mut notes = self.notes.into_iter();
        if let Some(note) = notes.next() {
            let note_style = style.muted(12.0).fitted(&note, room_beside_caption);
            let end = Point::new(inner.right(), caption_y);
            items.push(note_style.write(note, Anchor::End, end));
        }
        let mut room_for_value = inner.width;
        for (line, note) in (1_u8..).zip(notes) {
            let note_style = style.muted(12.0).fitted(&note, inner.width / 2.0);
            let room_beside_note = inner.width - note_style.width(&note) - 3.0 * zoom;
            room_for_value = room_for_value.min(room_beside_note);
            let end = Point::new(inner.right(), caption_y + 16.0 * zoom * f32::from(line));
            items.push(note_style.write(note, Anchor::End, end));
        }
        let value_style = value_style.fitted(&self.value, room_for_value);
        let value_start = Point::new(inner.x, inner.bottom() - 13.0 * zoom);
        items.push(value_style.write(self.value, Anchor::Start, value_start));
        items
    }
}
