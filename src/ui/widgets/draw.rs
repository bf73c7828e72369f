//! Draws each kind of widget.

use super::{
    ButtonLabel, Control, Hit, List, Part, Stepper, StepperIcons, Swatch, Widget, WidgetState,
};
use crate::geometry::{Color, Point, Rect};
use crate::render::icon::Icon;
use crate::render::text::{Anchor, Face};
use crate::render::{Drawing, Item, Outline, Px, palette};
use crate::ui::{Arrow, UiStyle, rounded_rect};

/// The opacity of what is on a button that is disabled.
const DISABLED_OPACITY: f32 = 0.33;

/// The radius of a button's corners, in points.
const BUTTON_RADIUS: f32 = 10.0;

/// The colours of what is written on a button. Its icon has the colour of its text.
#[derive(Clone, Copy)]
struct LabelColors {
    text: Color,
    shortcut: Color,
}

/// How a button, or a part of a widget that works like one, appears.
#[derive(Clone, Copy, PartialEq)]
enum Appearance {
    Disabled,
    Idle,
    Hovered,
    Pressed,
    /// A toggle that is on, or a button that has the keyboard focus.
    Highlighted,
}

/// A widget together with what the player is doing to it.
struct WidgetView<'a> {
    widget: &'a Widget,
    state: &'a WidgetState,
    hovered: Option<Hit>,
}

/// Draws a widget. `hovered` is the part of any widget of its screen that the pointer is over.
pub fn draw_widget(widget: &Widget, state: &WidgetState, hovered: Option<Hit>) -> Vec<Item> {
    let view = WidgetView {
        widget,
        state,
        hovered,
    };
    let rect = widget.rect;
    let style = widget.style;
    match &widget.control {
        Control::Button(label) => button(*label, rect, view.appearance(Part::Body), style),
        Control::MainButton(label) => view.main_button(*label),
        Control::PictureButton(label) => view.picture_button(label.icon),
        Control::TextButton => view.tab(false),
        Control::IconButton(label) => {
            icon_button(label.icon, rect, view.appearance(Part::Body), style)
        }
        Control::Toggle { label, is_on } if *is_on && widget.is_enabled => {
            button(*label, rect, Appearance::Highlighted, style)
        }
        Control::Toggle { label, .. } => button(*label, rect, view.appearance(Part::Body), style),
        Control::Tab { is_on } => view.tab(*is_on),
        Control::Swatch(swatch) => view.swatch(swatch),
        Control::Stepper(stepper) => view.stepper(stepper),
        Control::Slider { value } => view.slider(*value),
        Control::Scrollbar {
            value,
            thumb_length,
        } => view.scrollbar(*value, *thumb_length),
        Control::TextField(field) => {
            let field = field.with_composition(state.composition_in(widget.id), rect, style);
            let mut items = field.draw(&widget.label, view.has_focus(), rect, style);
            items.extend(view.text_field_decorations());
            items
        }
        Control::List(list) => view.list(list),
    }
}

impl WidgetView<'_> {
    fn has_focus(&self) -> bool {
        self.state.focus == Some(self.widget.id)
    }

    fn is_hovered(&self, part: Part) -> bool {
        self.hovered
            == Some(Hit {
                id: self.widget.id,
                part,
            })
    }

    fn appearance(&self, part: Part) -> Appearance {
        if !self.widget.is_part_enabled(part) {
            Appearance::Disabled
        } else if self.is_hovered(part) && self.state.pressed() == self.hovered {
            Appearance::Pressed
        } else if self.has_focus() && part != Part::Clear {
            Appearance::Highlighted
        } else if self.is_hovered(part) {
            Appearance::Hovered
        } else {
            Appearance::Idle
        }
    }

    fn main_button(&self, label: ButtonLabel) -> Vec<Item> {
        let Widget { rect, style, .. } = *self.widget;
        let theme = style.theme;
        let face = match self.appearance(Part::Body) {
            Appearance::Hovered | Appearance::Highlighted => theme.accent.mix(Color::WHITE, 0.2),
            Appearance::Pressed => theme.accent.mix(Color::BLACK, 0.15),
            Appearance::Idle | Appearance::Disabled => theme.accent,
        };
        let colors = LabelColors {
            text: theme.on_accent,
            shortcut: theme.on_accent.with_alpha(0.8),
        };
        let mut items = vec![rounded_rect(rect, BUTTON_RADIUS * style.zoom, face)];
        items.extend(button_label(label, rect, colors, style));
        if self.has_focus() {
            items.push(ring(rect, 2.5, theme.text, style));
        }
        items
    }

    fn picture_button(&self, icon: Icon) -> Vec<Item> {
        let Widget { rect, style, .. } = *self.widget;
        let side = (20.0 * style.zoom).round();
        let badge = Rect::new(rect.right() - side, rect.bottom() - side, side, side);
        let icon = icon.drawing(11.0 * style.zoom, palette::TEXT);
        let mut items = Vec::new();
        if self.is_hovered(Part::Body) {
            items.push(ring(rect, 2.0, style.theme.faint, style));
        }
        items.push(rounded_rect(badge, side, palette::OVERLAY.with_alpha(0.8)));
        items.push(icon.at(badge.centre()));
        items
    }

    fn tab(&self, is_on: bool) -> Vec<Item> {
        let Widget {
            rect, style, label, ..
        } = self.widget;
        let appearance = if is_on {
            Appearance::Highlighted
        } else {
            self.appearance(Part::Body)
        };
        let text_style = Face::Plain
            .style(14.5 * style.zoom, foreground(style.theme.text, appearance))
            .fitted(label, rect.width - 12.0 * style.zoom);
        vec![
            button_face(*rect, appearance, *style),
            text_style.write(label.as_ref(), Anchor::Middle, rect.centre()),
        ]
    }

    fn swatch(&self, swatch: &Swatch) -> Vec<Item> {
        let rect = self.widget.rect;
        let style = self.widget.style;
        let appearance = self.appearance(Part::Body);
        let mut items = vec![button_face(rect, appearance, style)];
        if let Some(picture) = &swatch.picture {
            let mut item = picture.at(rect.origin());
            if appearance == Appearance::Disabled {
                item.opacity = DISABLED_OPACITY;
            }
            items.push(item);
        }
        if let Some(caption) = &swatch.caption {
            let text_style =
                Face::Plain.style(12.0 * style.zoom, foreground(style.theme.text, appearance));
            let lines = text_style.wrap(caption, rect.width - 6.0 * style.zoom, 1);
            let middle = Point::new(rect.centre().x, rect.bottom() - 12.0 * style.zoom);
            items.push(text_style.write(lines.concat(), Anchor::Middle, middle));
        }
        if swatch.is_on {
            items.push(ring(rect, 2.5, style.theme.accent, style));
        }
        items
    }

    fn stepper(&self, stepper: &Stepper) -> Vec<Item> {
        let rect = self.widget.rect;
        let style = self.widget.style;
        let caption = self.widget.label.replace('_', " ").to_uppercase();
        let room = rect.width - 82.0 * style.zoom;
        let caption_style = style.caption().fitted(&caption, room);
        let value_style = style.bold(17.0).fitted(&stepper.value, room);
        let below_centre = |points: f32| rect.centre() + Point::new(0.0, points * style.zoom);
        let mut items = vec![
            style.card(rect),
            caption_style.write(caption, Anchor::Middle, below_centre(-11.0)),
            value_style.write(&stepper.value, Anchor::Middle, below_centre(8.0)),
        ];

        let buttons = match stepper.icons {
            StepperIcons::MinusPlus => [(Part::Previous, Icon::Minus), (Part::Next, Icon::Plus)],
            StepperIcons::Arrows => [
                (Part::Previous, Icon::Chevron(Arrow::Left.vector())),
                (Part::Next, Icon::Chevron(Arrow::Right.vector())),
            ],
        };
        for (part, icon) in buttons {
            if let Some(rect) = self.widget.part_rect(part) {
                items.extend(icon_button(icon, rect, self.appearance(part), style));
            }
        }
        items
    }

    fn slider(&self, value: f32) -> Vec<Item> {
        let rect = self.widget.rect;
        let UiStyle { zoom, theme } = self.widget.style;
        let thickness = (4.0 * zoom).round();
        let track = Rect::centred(rect.centre(), rect.width, thickness);
        let mut items = vec![rounded_rect(
            track,
            thickness,
            theme.button.with_alpha(0.14),
        )];
        if self.widget.is_enabled {
            let side = rect.height;
            let thumb = Rect::new(rect.x + (rect.width - side) * value, rect.y, side, side);
            let color = if self.has_focus() {
                theme.accent
            } else {
                theme.muted
            };
            items.push(rounded_rect(thumb.inset(zoom), side, color));
        }
        items
    }

    fn scrollbar(&self, value: f32, thumb_length: f32) -> Vec<Item> {
        if !self.widget.is_enabled {
            return Vec::new();
        }
        let rect = self.widget.rect;
        let UiStyle { zoom, theme } = self.widget.style;
        let top = rect.y + value * (rect.height - thumb_length);
        let thumb = Rect::new(rect.right() - 17.0 * zoom, top, 8.0 * zoom, thumb_length);
        vec![rounded_rect(
            thumb,
            4.0 * zoom,
            theme.muted.with_alpha(0.45),
        )]
    }

    /// A text field's focus ring and clear button.
    fn text_field_decorations(&self) -> Vec<Item> {
        let style = self.widget.style;
        let mut items = Vec::new();
        if self.has_focus() {
            items.push(ring(self.widget.rect, 1.5, style.theme.accent, style));
        }
        if let Some(rect) = self.widget.part_rect(Part::Clear) {
            if self.is_hovered(Part::Clear) {
                items.push(button_face(rect, self.appearance(Part::Clear), style));
            }
            let cross = Icon::Cross.drawing(11.0 * style.zoom, style.theme.muted);
            items.push(cross.at(rect.centre()));
        }
        items
    }

    fn list(&self, list: &List) -> Vec<Item> {
        let style = self.widget.style;
        let mut rings = Vec::new();
        for item in &list.items {
            let color = if list.selected == Some(item.index) {
                style.theme.accent
            } else if self.is_hovered(Part::Item(item.index)) {
                style.theme.faint
            } else {
                continue;
            };
            let mut ring = ring(item.rect, 2.5, color, style);
            ring.clip = Some(self.widget.rect.into());
            rings.push(ring);
        }
        rings
    }
}

/// A line around a card, `width` points thick.
fn ring(rect: Rect, width: f32, color: Color, style: UiStyle) -> Item {
    let at_origin = Rect::new(0.0, 0.0, rect.width, rect.height);
    let border = Drawing::Border {
        outline: Outline::rect(at_origin, style.card_radius()),
        color,
        width: (width * style.zoom).into(),
        dash: Px::default(),
    };
    border.at(rect.origin())
}

fn button_face(rect: Rect, appearance: Appearance, style: UiStyle) -> Item {
    let theme = style.theme;
    let color = match appearance {
        Appearance::Disabled => theme.button.with_alpha(0.035),
        Appearance::Idle => theme.button.with_alpha(0.12),
        Appearance::Hovered => theme.button.with_alpha(0.2),
        Appearance::Pressed => theme.button.with_alpha(0.07),
        Appearance::Highlighted => theme.accent.with_alpha(0.3),
    };
    rounded_rect(rect, BUTTON_RADIUS * style.zoom, color)
}

/// `color`, faded if the button is disabled.
fn foreground(color: Color, appearance: Appearance) -> Color {
    match appearance {
        Appearance::Disabled => color.with_alpha(DISABLED_OPACITY),
        _ => color,
    }
}

fn icon_button(icon: Icon, rect: Rect, appearance: Appearance, style: UiStyle) -> Vec<Item> {
    let color = foreground(style.theme.text, appearance);
    vec![
        button_face(rect, appearance, style),
        icon.drawing(15.0 * style.zoom, color).at(rect.centre()),
    ]
}

fn button(label: ButtonLabel, rect: Rect, appearance: Appearance, style: UiStyle) -> Vec<Item> {
    let colors = LabelColors {
        text: foreground(style.theme.text, appearance),
        shortcut: foreground(style.theme.muted, appearance),
    };
    let mut items = vec![button_face(rect, appearance, style)];
    items.extend(button_label(label, rect, colors, style));
    items
}

fn button_label(label: ButtonLabel, rect: Rect, colors: LabelColors, style: UiStyle) -> [Item; 3] {
    let zoom = style.zoom;
    let middle = rect.centre().y;
    let left = rect.x + 42.0 * zoom;
    let right = rect.right() - 13.0 * zoom;
    let shortcut_style = Face::Plain.style(11.5 * zoom, colors.shortcut);
    let room = right - left - shortcut_style.width(label.shortcut) - 6.0 * zoom;
    let text_style = Face::Plain
        .style(15.5 * zoom, colors.text)
        .fitted(label.text, room);
    let icon = label.icon.drawing(17.0 * zoom, colors.text);
    [
        icon.at(Point::new(rect.x + 23.0 * zoom, middle)),
        text_style.write(label.text, Anchor::Start, Point::new(left, middle)),
        shortcut_style.write(label.shortcut, Anchor::End, Point::new(right, middle)),
    ]
}
