//! The small parts that every screen is built from.

use crate::geometry::Color;
use crate::geometry::Size;
use crate::geometry::{Point, Rect};
use crate::puzzle::printable;
use crate::render::icon::Icon;
use crate::render::text::{Anchor, Face, TextStyle};
use crate::render::{Drawing, Item, Outline};
use crate::ui::theme::Theme;

// In points, which `zoom` turns into pixels.
pub const SPACE: f32 = 10.0;

/// The part of the window that a screen may use, from its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub size: Size,
    pub scale: f32,
    pub theme: &'static Theme,
    /// Whether the player wants labels on pictures, if they have said.
    pub numbers: Option<bool>,
    /// Of animation, or 0 for none.
    pub speed: f32,
}

impl Viewport {
    pub fn rect(self) -> Rect {
        Rect::new(0.0, 0.0, self.size.width as f32, self.size.height as f32)
    }

    pub fn is_wide(self) -> bool {
        self.rect().width >= 1.1 * self.rect().height
    }

    pub fn skin(self) -> Skin {
        Skin {
            zoom: self.zoom(),
            theme: self.theme,
        }
    }

    /// Pixels to a point: the display's scale, and more or less for a large or a small window.
    pub fn zoom(self) -> f32 {
        let usual = if self.is_wide() {
            Point::new(1000.0, 680.0)
        } else {
            Point::new(560.0, 760.0)
        } * self.scale;
        let room = (self.rect().width / usual.x).min(self.rect().height / usual.y);
        // Text grows and shrinks more slowly than the window, as long as the panel still fits.
        (self.scale * room.sqrt().min(1.12 * room)).max(0.05)
    }
}

pub fn card(rect: Rect, radius: f32, color: Color) -> Item {
    let outline = Outline::rect(
        Rect::new(0.0, 0.0, rect.width.round(), rect.height.round()),
        radius,
    );
    Drawing::Fill { outline, color }.at(rect.origin())
}

/// The size and the colours that things are drawn in. Sizes that it is given are in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skin {
    pub zoom: f32,
    pub theme: &'static Theme,
}

impl Skin {
    pub fn plain(self, size: f32) -> TextStyle {
        Face::Plain.style(size * self.zoom, self.theme.text)
    }

    pub fn muted(self, size: f32) -> TextStyle {
        Face::Plain.style(size * self.zoom, self.theme.muted)
    }

    pub fn bold(self, size: f32) -> TextStyle {
        Face::Bold.style(size * self.zoom, self.theme.text)
    }

    pub fn heading(self, size: f32) -> TextStyle {
        Face::Heading.style(size * self.zoom, self.theme.text)
    }

    pub fn accented(self, size: f32) -> TextStyle {
        Face::Bold.style(size * self.zoom, self.theme.accent)
    }

    pub fn caption(self) -> TextStyle {
        Face::Bold.style(10.5 * self.zoom, self.theme.muted)
    }

    pub fn card(self, rect: Rect) -> Item {
        card(rect, 12.0 * self.zoom, self.theme.card)
    }
}

pub fn stars(difficulty: u8) -> String {
    "★".repeat(difficulty.into()) + &"☆".repeat(5 - usize::from(difficulty))
}

/// Hands out strips from the top down.
pub struct Column {
    pub rest: Rect,
    pub skin: Skin,
}

impl Column {
    /// A strip of `height` pixels.
    pub fn take(&mut self, height: f32) -> Rect {
        let strip = Rect {
            height: height.round(),
            ..self.rest
        };
        self.rest.y += strip.height;
        strip
    }

    pub fn skip(&mut self, points: f32) {
        self.take(points * self.skin.zoom);
    }

    /// A strip of `points` in height, cut into `count` equal parts, with a space after it.
    pub fn row(&mut self, points: f32, count: usize) -> Vec<Rect> {
        let (strip, space) = (
            self.take(points * self.skin.zoom),
            (SPACE * self.skin.zoom).round(),
        );
        self.skip(SPACE);
        let pitch = (strip.width + space) / count as f32;
        let edge = |index: usize| strip.x + (index as f32 * pitch).round();
        let part = |index| Rect {
            x: edge(index),
            width: (edge(index + 1) - edge(index) - space).max(0.0),
            ..strip
        };
        (0..count).map(part).collect()
    }

    pub fn paragraph(&mut self, style: TextStyle, text: &str, max_lines: usize) -> Vec<Item> {
        let lines = style.wrap(text, self.rest.width, max_lines);
        let strip = self.take(lines.len() as f32 * style.line_height());
        style.paragraph(lines, strip.origin()).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonState {
    Disabled,
    Idle,
    Hovered,
    Pressed,
    /// The one in force among several.
    Chosen,
}

impl ButtonState {
    pub fn of(hovered: bool, pressed: bool) -> Self {
        match (hovered, pressed) {
            (true, true) => Self::Pressed,
            (true, false) => Self::Hovered,
            (false, _) => Self::Idle,
        }
    }
}

/// What is on a button. With no label, the icon stands in the middle.
#[derive(Clone, Copy)]
pub struct Legend {
    pub icon: Icon,
    pub label: &'static str,
    pub key: &'static str,
}

pub fn button(
    rect: Rect,
    Legend { icon, label, key }: Legend,
    state: ButtonState,
    Skin { zoom, theme }: Skin,
) -> Vec<Item> {
    let (glow, ink) = match state {
        ButtonState::Disabled => (0.035, 0.33),
        ButtonState::Idle => (0.12, 1.0),
        ButtonState::Hovered => (0.2, 1.0),
        ButtonState::Pressed => (0.07, 1.0),
        ButtonState::Chosen => (0.3, 1.0),
    };
    let (level, text) = (rect.centre().y, theme.text.with_alpha(ink));
    let face = card(
        rect,
        10.0 * zoom,
        if state == ButtonState::Chosen {
            theme.accent
        } else {
            theme.button
        }
        .with_alpha(glow),
    );
    if label.is_empty() {
        return vec![face, icon.drawing(15.0 * zoom, text).at(rect.centre())];
    }
    let key_style = Face::Plain.style(11.5 * zoom, theme.muted.with_alpha(ink));
    let (left, right) = (rect.x + 42.0 * zoom, rect.right() - 13.0 * zoom);
    let style = Face::Plain
        .style(15.5 * zoom, text)
        .fitted(label, right - left - key_style.width(key) - 6.0 * zoom);
    vec![
        face,
        icon.drawing(17.0 * zoom, text)
            .at(Point::new(rect.x + 23.0 * zoom, level)),
        style.write(label, Anchor::Start, Point::new(left, level)),
        key_style.write(key, Anchor::End, Point::new(right, level)),
    ]
}

/// A name and a value, between two buttons that `stepper_ends` places.
pub fn stepper(name: &str, value: &str, rect: Rect, skin: Skin) -> [Item; 3] {
    let (name, room) = (
        name.replace('_', " ").to_uppercase(),
        rect.width - 82.0 * skin.zoom,
    );
    let level = |points: f32| rect.centre() + Point::new(0.0, points * skin.zoom);
    [
        skin.card(rect),
        skin.caption()
            .fitted(&name, room)
            .write(name, Anchor::Middle, level(-11.0)),
        skin.bold(17.0)
            .fitted(value, room)
            .write(value, Anchor::Middle, level(8.0)),
    ]
}

pub fn stepper_ends(rect: Rect, skin: Skin) -> [Rect; 2] {
    let (inner, width) = (
        rect.inset((6.0 * skin.zoom).round()),
        (32.0 * skin.zoom).round(),
    );
    [inner.x, inner.right() - width].map(|x| Rect { x, width, ..inner })
}

/// As much of the end of a path as fits on a line.
pub fn file_name(path: &str, column: &mut Column) -> Vec<Item> {
    let (style, path) = (
        Face::Plain.style(12.0 * column.skin.zoom, column.skin.theme.faint),
        printable(path),
    );
    let starts: Vec<usize> = path.char_indices().map(|(start, _)| start).collect();
    let tail = |start: usize| format!("{}{}", if start > 0 { "…" } else { "" }, &path[start..]);
    let fitting = starts.partition_point(|&start| style.width(&tail(start)) > column.rest.width);
    column.paragraph(
        style,
        &starts
            .get(fitting)
            .map(|&start| tail(start))
            .unwrap_or_default(),
        1,
    )
}
