//! The size of the window, and the scale and text styles that follow from it.
//!
//! Sizes in the interface are given in points. Multiplying by the zoom turns them into pixels.

use super::theme::Theme;
use crate::geometry::{Color, Point, Rect, Size};
use crate::render::text::{Face, TextStyle};
use crate::render::{Drawing, Item, Outline};

/// The sizes of window, in points, at which one point is one pixel.
const USUAL_WIDE_WINDOW: Point = Point::new(1000.0, 680.0);
const USUAL_TALL_WINDOW: Point = Point::new(560.0, 760.0);

/// The part of the window that a screen may use. It starts at the window's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The width and height, in pixels.
    pub size: Size,
    /// The display's scale factor.
    pub scale: f32,
    /// The colours to draw in.
    pub theme: &'static Theme,
}

impl Viewport {
    /// The whole viewport, in pixels.
    pub fn rect(self) -> Rect {
        Rect::new(0.0, 0.0, self.size.width as f32, self.size.height as f32)
    }

    /// Whether there is room for a panel beside the board.
    pub fn is_wide(self) -> bool {
        self.rect().width >= 1.1 * self.rect().height
    }

    /// The zoom and theme to draw with.
    pub fn style(self) -> UiStyle {
        UiStyle {
            zoom: self.zoom(),
            theme: self.theme,
        }
    }

    /// Pixels per point: the display's scale, adjusted for a large or a small window.
    pub fn zoom(self) -> f32 {
        let usual = if self.is_wide() {
            USUAL_WIDE_WINDOW * self.scale
        } else {
            USUAL_TALL_WINDOW * self.scale
        };
        let relative_size = (self.rect().width / usual.x).min(self.rect().height / usual.y);
        // Text grows and shrinks more slowly than the window, as long as the panel still fits.
        let growth = relative_size.sqrt().min(1.12 * relative_size);
        (self.scale * growth).max(0.05)
    }
}

/// The zoom and the colours to draw with. Its methods take sizes in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UiStyle {
    /// Pixels per point.
    pub zoom: f32,
    /// The colours to draw in.
    pub theme: &'static Theme,
}

impl UiStyle {
    /// This style at another zoom.
    pub fn with_zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// The style of ordinary text.
    pub fn plain(self, size: f32) -> TextStyle {
        Face::Plain.style(size * self.zoom, self.theme.text)
    }

    /// The style of secondary text.
    pub fn muted(self, size: f32) -> TextStyle {
        Face::Plain.style(size * self.zoom, self.theme.muted)
    }

    /// The style of emphasised text.
    pub fn bold(self, size: f32) -> TextStyle {
        Face::Bold.style(size * self.zoom, self.theme.text)
    }

    /// The style of a title.
    pub fn heading(self, size: f32) -> TextStyle {
        Face::Heading.style(size * self.zoom, self.theme.text)
    }

    /// The style of bold text in the accent colour.
    pub fn accented(self, size: f32) -> TextStyle {
        Face::Bold.style(size * self.zoom, self.theme.accent)
    }

    /// The style of the small name above a value.
    pub fn caption(self) -> TextStyle {
        Face::Bold.style(10.5 * self.zoom, self.theme.muted)
    }

    /// The corner radius of a card, in pixels.
    pub fn card_radius(self) -> f32 {
        12.0 * self.zoom
    }

    /// The background of a card that fills `rect`.
    pub fn card(self, rect: Rect) -> Item {
        rounded_rect(rect, self.card_radius(), self.theme.card)
    }
}

/// A filled rectangle with round corners. All sizes are in pixels.
pub fn rounded_rect(rect: Rect, radius: f32, color: Color) -> Item {
    let at_origin = Rect::new(0.0, 0.0, rect.width.round(), rect.height.round());
    let outline = Outline::rect(at_origin, radius);
    Drawing::Fill { outline, color }.at(rect.origin())
}
