//! What scripts have printed, and the panel at the foot of the window that shows it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::geometry::{Point, Rect};
use crate::lock::lock;
use crate::render::text::{Anchor, Face};
use crate::render::{Item, palette};
use crate::script::Log;
use crate::ui::{Viewport, rounded_rect};

const MAX_LINES: usize = 8;
const MAX_LINE_LENGTH: usize = 200;

struct Line {
    text: String,
    /// How many times in a row the text was printed.
    count: u32,
}

#[derive(Default)]
struct Contents {
    lines: VecDeque<Line>,
    /// Whether the player has opened or closed the console. Until they do, it opens by itself as
    /// soon as something is printed.
    is_open: Option<bool>,
}

/// The latest lines that scripts have printed, on any thread. Clones share the lines.
#[derive(Clone, Default)]
pub struct Console(Arc<Mutex<Contents>>);

impl Console {
    /// A log that writes each line both to this console and to `other`.
    pub fn tee(&self, other: Log) -> Log {
        let console = self.clone();
        Arc::new(move |line| {
            other(line);
            console.push(line.chars().take(MAX_LINE_LENGTH).collect());
        })
    }

    /// Opens the console if it is closed, and closes it if it is open.
    pub fn toggle(&self) {
        let is_open = self.is_open();
        self.lock().is_open = Some(!is_open);
    }

    /// Removes every line.
    pub fn clear(&self) {
        self.lock().lines.clear();
    }

    /// The height that the console takes from the foot of the window, in pixels.
    pub fn height(&self, window: Viewport) -> f32 {
        if !self.is_open() {
            return 0.0;
        }
        let wanted = (34.0 + 17.0 * MAX_LINES as f32) * window.zoom();
        wanted.min(0.4 * window.rect().height).round()
    }

    /// Draws the console if it is open. `toggle_key` is the key that hides it.
    pub fn draw(&self, window: Viewport, toggle_key: &str) -> Vec<Item> {
        let height = self.height(window);
        if height == 0.0 {
            return Vec::new();
        }
        let zoom = window.zoom();
        let panel = Rect::new(
            0.0,
            window.rect().height - height,
            window.rect().width,
            height,
        );
        let margin = 20.0 * zoom;
        let heading_y = panel.y + 15.0 * zoom;
        let heading_style = Face::Bold.style(10.5 * zoom, palette::MUTED);
        let key_style = Face::Plain.style(11.5 * zoom, palette::MUTED);
        let mut items = vec![
            rounded_rect(panel, 0.0, palette::OVERLAY),
            heading_style.write("CONSOLE", Anchor::Start, Point::new(margin, heading_y)),
            key_style.write(
                format!("{toggle_key} hides it"),
                Anchor::End,
                Point::new(panel.width - margin, heading_y),
            ),
        ];

        let line_style = Face::Code.style(12.5 * zoom, palette::TEXT);
        let lines_that_fit = ((height - 28.0 * zoom) / line_style.line_height()) as usize;
        let top_left = Point::new(margin, panel.y + 27.0 * zoom);
        items.extend(line_style.paragraph(self.last_lines(lines_that_fit), top_left));
        items
    }

    fn is_open(&self) -> bool {
        let contents = self.lock();
        contents.is_open.unwrap_or(!contents.lines.is_empty())
    }

    fn last_lines(&self, count: usize) -> Vec<String> {
        let lines = &self.lock().lines;
        let with_count = |line: &Line| match line.count {
            1 => line.text.clone(),
            count => format!("{}  ×{count}", line.text),
        };
        lines
            .iter()
            .skip(lines.len().saturating_sub(count))
            .map(with_count)
            .collect()
    }

    fn push(&self, text: String) {
        let lines = &mut self.lock().lines;
        match lines.back_mut() {
            Some(last) if last.text == text => last.count = last.count.saturating_add(1),
            _ => lines.push_back(Line { text, count: 1 }),
        }
        if lines.len() > MAX_LINES {
            lines.pop_front();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        lock(&self.0)
    }
}
