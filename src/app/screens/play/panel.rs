//! Draws the parts of the panel that are not widgets: the title and the gauges.

use std::time::Duration;

use super::controller::BoardController;
use crate::geometry::{Point, Rect};
use crate::puzzle::{Outcome, Puzzle};
use crate::render::Item;
use crate::render::text::{Anchor, Face, TextStyle};
use crate::solver::WrongPar;
use crate::tween::Time;
use crate::ui::{Column, UiStyle, difficulty_stars};

/// A title that has more characters than this is set smaller.
const LONG_TITLE: usize = 15;

/// A card that shows one number.
struct GaugeReading {
    caption: String,
    value: String,
    par: Option<Par>,
}

struct Par {
    length: u32,
    /// How far the par can be trusted, in a word or two.
    note: &'static str,
}

/// A time as a clock shows it: `2:07`, or `1:02:07`.
pub fn format_clock(elapsed: Duration) -> String {
    let hours = elapsed.as_secs() / 3600;
    let minutes = elapsed.as_secs() / 60 % 60;
    let seconds = elapsed.as_secs() % 60;
    if hours == 0 {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{hours}:{minutes:02}:{seconds:02}")
    }
}

/// Draws the title, the creator and the difficulty.
pub fn draw_heading(puzzle: &Puzzle, column: &mut Column, max_lines: usize) -> Vec<Item> {
    let metadata = &puzzle.metadata;
    let style = column.style;
    let title = metadata.numbered_title();
    let title_size = if title.chars().count() > LONG_TITLE {
        26.0
    } else {
        36.0
    };
    let creator = metadata.creator.as_deref().unwrap_or_default();
    let mut items = column.paragraph(style.heading(title_size), &title, max_lines);
    items.extend(column.paragraph(style.muted(13.5), creator, max_lines));
    if let Some(difficulty) = metadata.difficulty {
        column.skip(3.0);
        items.extend(column.paragraph(style.accented(15.0), &difficulty_stars(difficulty), 1));
    }
    items
}

/// Draws the counter, the clock and the script's own gauges in `rects`.
pub fn draw_gauges(
    controller: &BoardController,
    wrong_par: Option<WrongPar>,
    rects: &[Rect],
    style: UiStyle,
    now: Time,
) -> Vec<Item> {
    let is_won = controller.game().outcome() == Outcome::Won;
    let color = if is_won {
        style.theme.accent
    } else {
        style.theme.text
    };
    let value_style = Face::Bold.style(27.0 * style.zoom, color);
    let mut items = Vec::new();
    for (gauge, &rect) in gauges(controller, wrong_par, now).into_iter().zip(rects) {
        items.extend(gauge.draw(rect, value_style, style));
    }
    items
}

fn par_note(is_proven: bool, wrong_par: Option<WrongPar>) -> &'static str {
    match wrong_par {
        Some(WrongPar::Beaten(_)) => "beatable",
        Some(WrongPar::TooLow(_) | WrongPar::Unsolvable) => "impossible",
        None if is_proven => "proven",
        None => "best known",
    }
}

fn gauges(
    controller: &BoardController,
    wrong_par: Option<WrongPar>,
    now: Time,
) -> Vec<GaugeReading> {
    let puzzle = controller.game().puzzle();
    let metadata = &puzzle.metadata;
    let mut gauges = vec![
        GaugeReading {
            caption: metadata.metric.name().to_uppercase(),
            value: controller.count().to_string(),
            par: metadata.par.map(|length| Par {
                length,
                note: par_note(metadata.proven, wrong_par),
            }),
        },
        GaugeReading {
            caption: "TIME".into(),
            value: format_clock(controller.game().elapsed(now)),
            par: None,
        },
    ];
    for gauge in &puzzle.looks.gauges {
        gauges.push(GaugeReading {
            caption: gauge.caption.to_uppercase(),
            value: controller.position().value(gauge.variable).to_string(),
            par: None,
        });
    }
    gauges
}

impl GaugeReading {
    fn draw(self, rect: Rect, value_style: TextStyle, style: UiStyle) -> Vec<Item> {
        let inner = rect.inset(14.0 * style.zoom);
        let caption_y = inner.y + 5.0 * style.zoom;
        let caption_style = style.caption().fitted(&self.caption, inner.width);
        let mut items = vec![
            style.card(rect),
            caption_style.write(self.caption, Anchor::Start, Point::new(inner.x, caption_y)),
        ];

        let mut room_for_value = inner.width;
        if let Some(par) = self.par {
            let note_style = style.muted(10.5);
            let par_end = Point::new(inner.right(), caption_y);
            let note_end = Point::new(inner.right(), caption_y + 16.0 * style.zoom);
            items.push(style.muted(12.5).write(
                format!("par {}", par.length),
                Anchor::End,
                par_end,
            ));
            items.push(note_style.write(par.note, Anchor::End, note_end));
            room_for_value -= note_style.width(par.note) + 3.0 * style.zoom;
        }
        let value_style = value_style.fitted(&self.value, room_for_value);
        let value_start = Point::new(inner.x, inner.bottom() - 13.0 * style.zoom);
        items.push(value_style.write(self.value, Anchor::Start, value_start));
        items
    }
}
