//! What scripts have printed, and the panel that shows it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::widgets::{Viewport, card};
use crate::geometry::{Point, Rect};
use crate::render::text::{Anchor, Face};
use crate::render::{Item, palette};
use crate::script::Log;

const LINES: usize = 8;
const LONGEST_LINE: usize = 200;

#[derive(Default)]
struct Scroll {
    /// The latest lines, each with how often it came in a row.
    lines: VecDeque<(String, u32)>,
    /// The player's choice. Until there is one, the console shows once there is something in it.
    open: Option<bool>,
}

#[derive(Clone, Default)]
pub struct Console(Arc<Mutex<Scroll>>);

impl Console {
    /// A log that writes both here and to `other`.
    pub fn beside(&self, other: Log) -> Log {
        let console = self.clone();
        Arc::new(move |line| {
            other(line);
            console.push(line.chars().take(LONGEST_LINE).collect());
        })
    }

    pub fn toggle(&self) {
        let open = self.is_open();
        self.scroll().open = Some(!open);
    }

    pub fn clear(&self) {
        self.scroll().lines.clear();
    }

    pub fn is_open(&self) -> bool {
        let scroll = self.scroll();
        scroll.open.unwrap_or(!scroll.lines.is_empty())
    }

    /// The height that it takes from the foot of the window.
    pub fn height(&self, viewport: Viewport) -> f32 {
        let wanted = (34.0 + 17.0 * LINES as f32) * viewport.zoom();
        if self.is_open() {
            wanted.min(0.4 * viewport.rect().height).round()
        } else {
            0.0
        }
    }

    pub fn draw(&self, viewport: Viewport) -> Vec<Item> {
        let (window, zoom, height) = (viewport.rect(), viewport.zoom(), self.height(viewport));
        if height == 0.0 {
            return Vec::new();
        }
        let rect = Rect {
            y: window.height - height,
            height,
            ..window
        };
        let (left, level) = (20.0 * zoom, rect.y + 15.0 * zoom);
        let style = Face::Code.style(12.5 * zoom, palette::TEXT);
        let mut items = vec![
            card(rect, 0.0, palette::OVERLAY),
            Face::Bold.style(10.5 * zoom, palette::MUTED).write(
                "CONSOLE",
                Anchor::Start,
                Point::new(left, level),
            ),
            Face::Plain.style(11.5 * zoom, palette::MUTED).write(
                "F12 hides it",
                Anchor::End,
                Point::new(rect.width - left, level),
            ),
        ];
        let scroll = self.scroll();
        let fitting = ((height - 28.0 * zoom) / style.line_height()) as usize;
        let shown = scroll
            .lines
            .iter()
            .skip(scroll.lines.len().saturating_sub(fitting));
        let line = |(text, times): &(String, u32)| {
            if *times > 1 {
                format!("{text}  ×{times}")
            } else {
                text.clone()
            }
        };
        items.extend(style.paragraph(
            shown.map(line).collect(),
            Point::new(left, rect.y + 27.0 * zoom),
        ));
        items
    }

    fn push(&self, line: String) {
        let lines = &mut self.scroll().lines;
        match lines.back_mut() {
            Some((last, times)) if *last == line => *times = times.saturating_add(1),
            _ => lines.push_back((line, 1)),
        }
        lines.drain(..lines.len().saturating_sub(LINES));
    }

    fn scroll(&self) -> MutexGuard<'_, Scroll> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
