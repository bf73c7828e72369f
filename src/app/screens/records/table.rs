//! Draws one win as a row of the records page.

use std::time::{Duration, SystemTime};

use crate::geometry::{Point, Rect};
use crate::puzzle::Metadata;
use crate::render::Item;
use crate::render::icon::Icon;
use crate::render::text::{Anchor, TextStyle};
use crate::session::statistics::Best;
use crate::session::{Medals, win_length};
use crate::store::Win;
use crate::ui::{UiStyle, medals, wording};

/// The diameter of a medal, in points.
const MEDAL: f32 = 17.0;

// Where each column begins, as a share of the row's width.
const NUMBER_AT: f32 = 0.025;
const MEDALS_AT: f32 = 0.10;
const LENGTH_AT: f32 = 0.25;
const TIME_AT: f32 = 0.43;
const NOTE_AT: f32 = 0.57;
const AGE_AT: f32 = 0.73;
const REPLAY_AT: f32 = 0.93;

/// One win, with what its row needs to know besides.
pub struct Row<'a> {
    /// The win.
    pub win: &'a Win,
    /// The win's number among those of its puzzle, counted from 1.
    pub number: usize,
    /// The facts about the puzzle.
    pub metadata: &'a Metadata,
    /// The player's best results, which are marked in the rows that have them.
    pub best: Option<Best>,
    /// Whether the win's moves are known.
    pub can_replay: bool,
    /// The date and time from which the win's age is counted.
    pub today: SystemTime,
}

impl Row<'_> {
    /// Draws the row on a card that fills `rect`.
    pub fn draw(&self, rect: Rect, style: UiStyle) -> Vec<Item> {
        let point_at = |share: f32| Point::new(rect.x + share * rect.width, rect.centre().y);
        let write = |text_style: TextStyle, text: String, from: f32, to: f32| {
            let fitted = text_style.fitted(&text, 0.94 * (to - from) * rect.width);
            fitted.write(text, Anchor::Start, point_at(from))
        };
        let result_style = |is_best: bool| {
            if is_best && !self.win.helped {
                style.accented(14.5)
            } else {
                style.plain(14.5)
            }
        };

        let metric = self.metadata.metric;
        let length = win_length(self.win, metric);
        let is_shortest = self.best.is_some_and(|best| best.length == length);
        let is_quickest = self
            .best
            .is_some_and(|best| best.milliseconds == Some(self.win.ms));
        let mut items = vec![
            style.card(rect),
            write(
                style.muted(13.0),
                self.number.to_string(),
                NUMBER_AT,
                MEDALS_AT,
            ),
            write(
                result_style(is_shortest),
                metric.phrase(length),
                LENGTH_AT,
                TIME_AT,
            ),
            write(result_style(is_quickest), self.time(), TIME_AT, NOTE_AT),
            write(style.muted(13.0), self.note().into(), NOTE_AT, AGE_AT),
            write(
                style.muted(13.0),
                self.age().unwrap_or_default(),
                AGE_AT,
                REPLAY_AT,
            ),
        ];

        let earned = Medals::new((!self.win.helped).then_some(length), self.metadata.par);
        let medals_centre = point_at((MEDALS_AT + LENGTH_AT) / 2.0 - 0.01);
        items.extend(medals::draw(
            earned,
            medals_centre,
            MEDAL * style.zoom,
            style,
        ));
        if self.can_replay {
            let icon = Icon::Play.drawing(14.0 * style.zoom, style.theme.text);
            items.push(icon.at(point_at((REPLAY_AT + 1.0) / 2.0)));
        }
        items
    }

    /// The win's time. One that was made in a single gesture has none.
    fn time(&self) -> String {
        match self.win.ms {
            0 => String::new(),
            milliseconds => wording::win_time(milliseconds),
        }
    }

    fn note(&self) -> &'static str {
        if self.win.helped {
            "with help"
        } else if self.win.again {
            "practice"
        } else {
            ""
        }
    }

    fn age(&self) -> Option<String> {
        let made = SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(self.win.at?))?;
        Some(wording::ago(
            self.today.duration_since(made).unwrap_or_default(),
        ))
    }
}
