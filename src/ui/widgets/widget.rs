//! The description of a widget, the parts of it that can be pressed, and what it reports.

use std::borrow::Cow;

use super::{TextBuffer, TextField};
use crate::geometry::{Point, Rect};
use crate::render::DrawingRef;
use crate::render::icon::Icon;
use crate::ui::UiStyle;

/// The room that a swatch leaves for its caption, in points.
const CAPTION_HEIGHT: f32 = 17.0;

/// Identifies a widget on its screen from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WidgetId {
    /// The widget's name. A button that runs a command has that command's name.
    pub name: &'static str,
    /// Tells apart several widgets of one name.
    pub index: usize,
}

impl WidgetId {
    /// The id of the only widget with this name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, index: 0 }
    }
}

/// What kind of thing a widget is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Does something when it is clicked.
    Button,
    /// A button that is on or off.
    Toggle,
    /// A value with a button on either side to change it.
    Stepper,
    /// A thumb that is dragged along a track.
    Slider,
    /// One line of text to edit.
    TextField,
    /// Items of which one can be chosen.
    List,
}

/// What is written and drawn on a button.
#[derive(Clone, Copy, Debug)]
pub struct ButtonLabel {
    /// The icon, which stands before the text.
    pub icon: Icon,
    /// The name of what the button does.
    pub text: &'static str,
    /// The shortcut that does the same. It is empty if there is none.
    pub shortcut: &'static str,
}

impl ButtonLabel {
    fn tooltip(self) -> String {
        match self.shortcut {
            "" => self.text.to_owned(),
            shortcut => format!("{} ({shortcut})", self.text),
        }
    }
}

/// The icons on a stepper's two buttons.
#[derive(Clone, Copy, Debug)]
pub enum StepperIcons {
    /// A minus and a plus, for an amount.
    MinusPlus,
    /// Arrows, for a list of choices.
    Arrows,
}

/// The contents of a stepper.
#[derive(Clone, Debug)]
pub struct Stepper {
    /// The present value, as text.
    pub value: String,
    /// Whether there is a value before the present one.
    pub has_previous: bool,
    /// Whether there is a value after the present one.
    pub has_next: bool,
    /// The icons on the two buttons.
    pub icons: StepperIcons,
}

/// An item of a list that is in view.
#[derive(Clone, Copy, Debug)]
pub struct ListItem {
    /// The item's position in the whole list.
    pub index: usize,
    /// Where the item is on screen, in pixels.
    pub rect: Rect,
}

/// The contents of a list. The screen places and draws the items, and the list draws the rings
/// around the hovered and the selected one.
#[derive(Clone, Debug)]
pub struct List {
    /// The items that are in view.
    pub items: Vec<ListItem>,
    /// The index of the item that is selected, if one is.
    pub selected: Option<usize>,
}

/// The contents of a toggle that shows a picture, such as a brush or a level.
#[derive(Clone, Debug)]
pub struct Swatch {
    /// The picture, drawn for [`Swatch::picture_area`]. `None` until it is ready.
    pub picture: Option<DrawingRef>,
    /// The text below the picture. If it is `None`, the widget's label is its tooltip.
    pub caption: Option<String>,
    /// Whether the toggle is on.
    pub is_on: bool,
}

impl Swatch {
    /// The part of a swatch that its picture is drawn in, from the top left of the swatch.
    pub fn picture_area(swatch: Rect, has_caption: bool, style: UiStyle) -> Rect {
        let caption_height = if has_caption { CAPTION_HEIGHT } else { 0.0 };
        let height = (swatch.height - caption_height * style.zoom).max(0.0);
        Rect::new(0.0, 0.0, swatch.width, height).inset(0.09 * swatch.width.min(height))
    }
}

/// The kind of a widget, with the data that it shows.
#[derive(Clone, Debug)]
pub enum Control {
    /// A button with its icon, text and shortcut.
    Button(ButtonLabel),
    /// A button in the accent colour, for what the player most likely wants to do next.
    MainButton(ButtonLabel),
    /// A picture that the screen draws and that can be clicked. It gets the icon in its corner,
    /// and the text and the shortcut are its tooltip.
    PictureButton(ButtonLabel),
    /// A button that has only the widget's label on it.
    TextButton,
    /// A button with only its icon. The text and the shortcut are its tooltip.
    IconButton(ButtonLabel),
    /// A button that is highlighted while it is on.
    Toggle {
        /// What is on the button.
        label: ButtonLabel,
        /// Whether the toggle is on.
        is_on: bool,
    },
    /// A toggle that has only the widget's label on it.
    Tab {
        /// Whether the tab is the chosen one.
        is_on: bool,
    },
    /// A toggle with a picture.
    Swatch(Swatch),
    /// A value between two buttons.
    Stepper(Stepper),
    /// A horizontal slider.
    Slider {
        /// Where the thumb is, from 0 to 1.
        value: f32,
    },
    /// A vertical scrollbar.
    Scrollbar {
        /// Where the thumb is, from 0 to 1.
        value: f32,
        /// The thumb's length, in pixels.
        thumb_length: f32,
    },
    /// One line of text to edit.
    TextField(TextField),
    /// Items of which one can be chosen.
    List(List),
}

/// A part of a widget that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The widget itself.
    Body,
    /// The button at a stepper's left end.
    Previous,
    /// The button at a stepper's right end.
    Next,
    /// The button that empties a text field.
    Clear,
    /// The item of a list that has this index.
    Item(usize),
}

/// A part of a particular widget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The widget.
    pub id: WidgetId,
    /// The part of the widget.
    pub part: Part,
}

/// What the player has done to a widget.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A button or a toggle was clicked.
    Clicked,
    /// A stepper was asked for another value.
    Stepped {
        /// Whether the next value is wanted, as opposed to the previous one.
        forward: bool,
    },
    /// A slider or a scrollbar was moved to this value, from 0 to 1.
    Slid(f32),
    /// A text field's text, caret or selection changed. The screen stores the new buffer.
    Edited(TextBuffer),
    /// The item of a list that has this index was clicked.
    Chosen(usize),
}

/// An action, and the widget that it was done to.
#[derive(Clone, Debug, PartialEq)]
pub struct WidgetEvent {
    /// The widget.
    pub id: WidgetId,
    /// What was done to the widget.
    pub action: Action,
}

/// One widget, as a screen describes it.
#[derive(Clone, Debug)]
pub struct Widget {
    /// Identifies the widget on its screen.
    pub id: WidgetId,
    /// What the widget is called: a button's text, a stepper's caption or a field's placeholder.
    pub label: Cow<'static, str>,
    /// Where the widget is, in pixels.
    pub rect: Rect,
    /// The zoom and colours to draw the widget in.
    pub style: UiStyle,
    /// The kind of widget, with its data.
    pub control: Control,
    /// Whether the widget responds to input.
    pub is_enabled: bool,
    /// Whether the widget can take the keyboard focus.
    pub is_focusable: bool,
}

impl Widget {
    /// An enabled widget. Only a text field is focusable from the start.
    pub fn new(
        id: WidgetId,
        label: impl Into<Cow<'static, str>>,
        rect: Rect,
        style: UiStyle,
        control: Control,
    ) -> Self {
        Self {
            id,
            label: label.into(),
            rect,
            style,
            is_enabled: true,
            is_focusable: matches!(control, Control::TextField(_)),
            control,
        }
    }

    /// This widget, enabled or disabled.
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// This widget, able to take the keyboard focus.
    pub fn focusable(self) -> Self {
        Self {
            is_focusable: true,
            ..self
        }
    }

    /// What kind of thing the widget is to the player.
    pub fn role(&self) -> Role {
        match self.control {
            Control::Button(_)
            | Control::MainButton(_)
            | Control::PictureButton(_)
            | Control::TextButton
            | Control::IconButton(_) => Role::Button,
            Control::Toggle { .. } | Control::Tab { .. } | Control::Swatch(_) => Role::Toggle,
            Control::Stepper(_) => Role::Stepper,
            Control::Slider { .. } | Control::Scrollbar { .. } => Role::Slider,
            Control::TextField(_) => Role::TextField,
            Control::List(_) => Role::List,
        }
    }

    /// The text to show while the pointer is over a button that has only an icon or a picture.
    pub fn tooltip(&self) -> Option<String> {
        match self.control {
            Control::IconButton(label) | Control::PictureButton(label) => Some(label.tooltip()),
            Control::Swatch(Swatch { caption: None, .. }) => Some(self.label.to_string()),
            _ => None,
        }
    }

    /// Where a part of the widget is, in pixels. `None` if it has no such part just now.
    pub fn part_rect(&self, part: Part) -> Option<Rect> {
        match (&self.control, part) {
            (_, Part::Body) => Some(self.rect),
            (Control::Stepper(_), Part::Previous | Part::Next) => Some(self.stepper_button(part)),
            (Control::TextField(field), Part::Clear) => field.clear_button(self.rect, self.style),
            (Control::List(list), Part::Item(index)) => {
                let item = list.items.iter().find(|item| item.index == index)?;
                Some(item.rect)
            }
            _ => None,
        }
    }

    /// Whether a part of the widget responds to input.
    pub fn is_part_enabled(&self, part: Part) -> bool {
        let has_value = match (&self.control, part) {
            (Control::Stepper(stepper), Part::Previous) => stepper.has_previous,
            (Control::Stepper(stepper), Part::Next) => stepper.has_next,
            _ => true,
        };
        self.is_enabled && has_value
    }

    /// The enabled part of the widget that is under `point`.
    pub fn hit_test(&self, point: Point) -> Option<Hit> {
        if !self.rect.contains(point) {
            return None;
        }
        let parts = match &self.control {
            Control::Stepper(_) => vec![Part::Previous, Part::Next],
            Control::TextField(_) => vec![Part::Clear, Part::Body],
            Control::List(list) => list
                .items
                .iter()
                .map(|item| Part::Item(item.index))
                .collect(),
            _ => vec![Part::Body],
        };
        let is_under_point = |part: &Part| {
            self.part_rect(*part)
                .is_some_and(|rect| rect.contains(point))
        };
        let part = parts.into_iter().find(is_under_point)?;
        self.is_part_enabled(part)
            .then_some(Hit { id: self.id, part })
    }

    fn stepper_button(&self, part: Part) -> Rect {
        let inner = self.rect.inset((6.0 * self.style.zoom).round());
        let width = (32.0 * self.style.zoom).round();
        let x = match part {
            Part::Next => inner.right() - width,
            _ => inner.x,
        };
        Rect { x, width, ..inner }
    }
}
