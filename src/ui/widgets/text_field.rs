//! Where a text field's text, caret and clear button are, and how they are drawn.

use super::TextBuffer;
use crate::geometry::{Point, Rect};
use crate::render::Item;
use crate::render::icon::Icon;
use crate::render::text::{Anchor, TextStyle};
use crate::ui::{UiStyle, rounded_rect};

// These sizes are in points.
const TEXT_SIZE: f32 = 15.0;
const NOTE_SIZE: f32 = 12.5;
const PADDING: f32 = 13.0;
const ICON_WIDTH: f32 = 25.0;
const CLEAR_BUTTON_SIDE: f32 = 24.0;
const CARET_WIDTH: f32 = 1.5;
const LINE_HEIGHT: f32 = 20.0;

/// The contents of a text field.
#[derive(Clone, Debug)]
pub struct TextField {
    /// The text, with its caret and selection.
    pub buffer: TextBuffer,
    /// The icon before the text.
    pub icon: Icon,
    /// Small text at the right end, such as a count of matches.
    pub note: String,
}

impl TextField {
    /// Where the button that empties the field is. An empty field has none.
    pub(super) fn clear_button(&self, rect: Rect, style: UiStyle) -> Option<Rect> {
        if self.buffer.text().is_empty() {
            return None;
        }
        let side = (CLEAR_BUTTON_SIDE * style.zoom).round();
        let right = self.note_left(rect, style) - 5.0 * style.zoom;
        let centre = Point::new(right - side / 2.0, rect.centre().y).round();
        Some(Rect::centred(centre, side, side))
    }

    /// The position in the text that is nearest to `x` on screen.
    pub(super) fn position_at(&self, x: f32, rect: Rect, style: UiStyle) -> usize {
        let distance = |position: usize| (self.x_of(position, rect, style) - x).abs();
        let nearest = self
            .buffer
            .boundaries()
            .min_by(|&first, &second| distance(first).total_cmp(&distance(second)));
        nearest.unwrap_or(0)
    }

    /// Scrolls the text as little as possible so that the caret is in view and no room is wasted.
    pub(super) fn scroll_to_caret(&mut self, rect: Rect, style: UiStyle) {
        let room = self.text_area(rect, style).width - CARET_WIDTH * style.zoom;
        let text = self.buffer.text();
        let caret = text_style(style).caret_offset(text, self.buffer.caret());
        let overflow = text_style(style).width(text) - room;
        let scroll = (self.buffer.scroll as f32).min(caret.floor());
        self.buffer.scroll = scroll.max(caret - room).min(overflow).ceil() as u32;
    }

    /// The field as it is shown while an input method is composing `text`: with that inserted and
    /// highlighted.
    pub(super) fn with_composition(&self, text: &str, rect: Rect, style: UiStyle) -> Self {
        let mut field = self.clone();
        if !text.is_empty() {
            let start = field.buffer.selection().start;
            field.buffer.insert(text);
            let end = field.buffer.caret();
            field.buffer.move_caret(start, false);
            field.buffer.move_caret(end, true);
            field.scroll_to_caret(rect, style);
        }
        field
    }

    /// Draws everything in the field but its clear button.
    pub(super) fn draw(
        &self,
        placeholder: &str,
        has_focus: bool,
        rect: Rect,
        style: UiStyle,
    ) -> Vec<Item> {
        let middle = rect.centre().y;
        let icon = self.icon.drawing(15.0 * style.zoom, style.theme.muted);
        let note_end = Point::new(rect.right() - PADDING * style.zoom, middle);
        let mut items = vec![
            style.card(rect),
            icon.at(Point::new(rect.x + 20.0 * style.zoom, middle)),
        ];

        let area = self.text_area(rect, style);
        if self.buffer.text().is_empty() {
            let placeholder_style = style.muted(TEXT_SIZE).fitted(placeholder, area.width);
            items.push(placeholder_style.write(
                placeholder,
                Anchor::Start,
                Point::new(area.x, middle),
            ));
        }
        if has_focus || !self.buffer.text().is_empty() {
            for mut item in self.draw_text(has_focus, rect, style) {
                item.clip = Some(area.into());
                items.push(item);
            }
        }
        items.push(
            style
                .muted(NOTE_SIZE)
                .write(&self.note, Anchor::End, note_end),
        );
        items
    }

    /// Draws the text and, with the focus, its selection and caret. The caret does not blink, so
    /// that an idle window can sleep.
    fn draw_text(&self, has_focus: bool, rect: Rect, style: UiStyle) -> Vec<Item> {
        let middle = rect.centre().y;
        let height = LINE_HEIGHT * style.zoom;
        let band = |left: f32, width: f32| Rect::new(left, middle - height / 2.0, width, height);
        let mut items = Vec::new();

        let selection = self.buffer.selection();
        if has_focus && !selection.is_empty() {
            let start = self.x_of(selection.start, rect, style);
            let end = self.x_of(selection.end, rect, style);
            let selected = band(start.min(end), (end - start).abs());
            let highlight = style.theme.accent.with_alpha(0.35);
            items.push(rounded_rect(selected, 0.0, highlight));
        }
        let start = Point::new(self.text_left(rect, style), middle);
        items.push(text_style(style).write(self.buffer.text(), Anchor::Start, start));
        if has_focus {
            let caret = band(
                self.x_of(self.buffer.caret(), rect, style),
                (CARET_WIDTH * style.zoom).max(1.0),
            );
            items.push(rounded_rect(caret, 0.0, style.theme.accent));
        }
        items
    }

    /// The horizontal place on screen of a position in the text.
    fn x_of(&self, position: usize, rect: Rect, style: UiStyle) -> f32 {
        self.text_left(rect, style) + text_style(style).caret_offset(self.buffer.text(), position)
    }

    /// Where the left end of the text is. That is outside the field if the text is scrolled.
    fn text_left(&self, rect: Rect, style: UiStyle) -> f32 {
        self.text_area(rect, style).x - self.buffer.scroll as f32
    }

    fn text_area(&self, rect: Rect, style: UiStyle) -> Rect {
        let x = rect.x + (PADDING + ICON_WIDTH) * style.zoom;
        let right = match self.clear_button(rect, style) {
            Some(button) => button.x,
            None => self.note_left(rect, style) - 5.0 * style.zoom,
        };
        Rect::new(x, rect.y, (right - x).max(1.0), rect.height)
    }

    fn note_left(&self, rect: Rect, style: UiStyle) -> f32 {
        rect.right() - PADDING * style.zoom - style.muted(NOTE_SIZE).width(&self.note)
    }
}

fn text_style(style: UiStyle) -> TextStyle {
    style.plain(TEXT_SIZE)
}
