//! A short message that floats over a screen for a few seconds.

use super::{Viewport, rounded_rect};
use crate::geometry::{Color, Point, Rect};
use crate::render::text::{Anchor, Face};
use crate::render::{Drawing, Item, Outline, palette};
use crate::tween::Time;

const MAX_LINES: usize = 6;

/// A message, and the time at which it disappears.
#[derive(Clone, Debug)]
pub struct Toast {
    /// What the toast says.
    pub text: String,
    /// The time at which the toast disappears.
    pub until: Time,
}

impl Toast {
    /// The toast's text, or `None` once it has disappeared.
    pub fn text_at(&self, now: Time) -> Option<&str> {
        (now < self.until).then_some(&self.text)
    }
}

/// Draws `text` in a dark pill centred on `centre`, or as near to it as the viewport allows.
pub fn draw_toast(viewport: Viewport, centre: Point, text: &str) -> Item {
    let zoom = viewport.zoom();
    let style = Face::Plain.style(14.5 * zoom, palette::TEXT);
    let lines = style.wrap(text, 2.0 * centre.x - 60.0 * zoom, MAX_LINES);
    let text_width = lines
        .iter()
        .map(|line| style.width(line))
        .fold(0.0, f32::max);
    let width = text_width + 44.0 * zoom;
    let height = lines.len() as f32 * style.line_height() + 18.0 * zoom;
    let pill = Rect::centred(Point::default(), width, height);
    let radius = 21.0 * zoom;

    let shadow = Drawing::Shadow {
        outline: Outline::rect(pill, radius),
        color: Color::BLACK.with_alpha(0.5),
        blur: (10.0 * zoom).into(),
    };
    let mut items = vec![
        shadow.at(Point::new(0.0, 3.0 * zoom)),
        rounded_rect(pill, radius, palette::OVERLAY),
    ];
    for (index, line) in lines.into_iter().enumerate() {
        let y = pill.y + 9.0 * zoom + (index as f32 + 0.5) * style.line_height();
        items.push(style.write(line, Anchor::Middle, Point::new(0.0, y)));
    }

    let lowest = viewport.rect().height - height / 2.0 - 6.0 * zoom;
    Drawing::group(items).at(Point::new(centre.x, centre.y.min(lowest)))
}
