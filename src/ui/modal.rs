//! The frame of a dialog: a card in the middle of a dimmed window.

use super::{Column, UiStyle, Viewport, rounded_rect};
use crate::geometry::{Color, Rect};
use crate::render::Item;

/// The least room to leave around the contents, across and down, in points.
const MARGINS: f32 = 90.0;
/// The space between the contents and the edge of the card, in points.
const PADDING: f32 = 28.0;

// These sizes are in points.
const CLOSE_BUTTON_SIDE: f32 = 28.0;
const CLOSE_BUTTON_MARGIN: f32 = 8.0;

/// A dialog that has been laid out.
pub struct Modal<T> {
    /// The card, in pixels.
    pub card: Rect,
    /// The style in which the contents fit.
    pub style: UiStyle,
    /// What the dialog's `fill` function returned.
    pub contents: T,
    window: Rect,
}

impl<T> Modal<T> {
    /// Centres whatever `fill` puts in a column that is `width` points wide, and scales it down if
    /// it is too tall. `fill` is called several times, first only to measure.
    pub fn new(viewport: Viewport, width: f32, fill: impl Fn(&mut Column) -> T) -> Self {
        let window = viewport.rect();
        let column_at = |style: UiStyle, top: f32| {
            let widest = window.width - MARGINS * style.zoom;
            let width = (width * style.zoom).min(widest).max(1.0);
            Column::new(
                Rect::new((window.width - width) / 2.0, top, width, 0.0),
                style,
            )
        };
        let measure_height = |style: UiStyle| {
            let mut column = column_at(style, 0.0);
            fill(&mut column);
            column.next.y
        };

        let full_size = viewport.style();
        let wanted_height = measure_height(full_size) + MARGINS * full_size.zoom;
        let style = full_size.with_zoom(full_size.zoom * (window.height / wanted_height).min(1.0));
        let height = measure_height(style);
        let mut column = column_at(style, ((window.height - height) / 2.0).round());
        let card = Rect {
            height,
            ..column.next
        }
        .inset(-PADDING * style.zoom);
        Self {
            card,
            style,
            contents: fill(&mut column),
            window,
        }
    }

    /// Where the button that closes the dialog goes, in pixels.
    pub fn close_button_rect(&self) -> Rect {
        let inner = self
            .card
            .inset((CLOSE_BUTTON_MARGIN * self.style.zoom).round());
        let side = (CLOSE_BUTTON_SIDE * self.style.zoom).round();
        Rect::new(inner.right() - side, inner.y, side, side)
    }

    /// Dims the window and draws the empty card.
    pub fn draw_frame(&self) -> Vec<Item> {
        vec![
            rounded_rect(self.window, 0.0, Color::BLACK.with_alpha(0.6)),
            self.style.card(self.card),
        ]
    }
}
