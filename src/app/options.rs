//! The sheet on which the settings are changed.

use super::sheet::sheet;
use super::widgets::{self, ButtonState, Column, Legend, Viewport};
use super::{Event, Key};
use crate::geometry::{Point, Rect};
use crate::render::Item;
use crate::render::icon::Icon;
use crate::store::{Setting, Settings, ThemeChoice};

const SPEEDS: [f32; 6] = [0.0, 0.5, 0.75, 1.0, 1.5, 2.5];
const SIZES: [(u32, u32); 5] = [
    (800, 600),
    (1040, 700),
    (1280, 800),
    (1600, 1000),
    (1920, 1080),
];

#[derive(Default)]
pub struct Options {
    row: usize,
    pointer: Point,
}

pub enum Choice {
    None,
    Changed(Setting),
    Close,
}

/// A setting's row, and which way the button turns it.
type Buttons = Vec<(usize, bool, Rect)>;

/// The one after `own` among `values`, or the one before, going round.
fn turned<T: Copy + PartialOrd>(values: &[T], own: T, forward: bool) -> T {
    let found = if forward {
        values.iter().find(|&&it| it > own)
    } else {
        values.iter().rfind(|&&it| it < own)
    };
    found
        .copied()
        .unwrap_or(values[if forward { 0 } else { values.len() - 1 }])
}

fn turn(settings: &mut Settings, setting: Setting, forward: bool) {
    match setting {
        Setting::Theme => {
            settings.theme = ThemeChoice::ALL[turned(&[0, 1, 2], settings.theme as usize, forward)]
        }
        Setting::Animation => settings.animation = turned(&SPEEDS, settings.animation, forward),
        Setting::Numbers => {
            settings.numbers = turned(&[None, Some(false), Some(true)], settings.numbers, forward)
        }
        Setting::Window => settings.window = turned(&SIZES, settings.window, forward),
    }
}

fn in_words(settings: &Settings, setting: Setting) -> String {
    match setting {
        Setting::Theme => settings.theme.name().into(),
        Setting::Animation if settings.animation == 0.0 => "none".into(),
        Setting::Animation => format!("{} × speed", settings.animation),
        Setting::Numbers => settings
            .numbers
            .map_or("as the puzzle has them", |on| {
                if on { "on pictures" } else { "off" }
            })
            .into(),
        Setting::Window => format!("{} × {}", settings.window.0, settings.window.1),
    }
}

impl Options {
    pub fn handle(&mut self, event: &Event, settings: &mut Settings, viewport: Viewport) -> Choice {
        let count = Setting::ALL.len();
        let forward = match event {
            Event::Key(key @ (Key::Left | Key::Right), _) => *key == Key::Right,
            Event::Key(key @ (Key::Up | Key::Down | Key::Tab), _) => {
                self.row = (self.row + if *key == Key::Up { count - 1 } else { 1 }) % count;
                return Choice::None;
            }
            Event::Key(_, modifiers) if !modifiers.repeat => return Choice::Close,
            Event::PointerMoved(point) => {
                self.pointer = *point;
                return Choice::None;
            }
            Event::PointerDown => {
                let (buttons, whole) = self.lay_out(settings, "", viewport).1;
                let Some((row, forward, _)) = buttons
                    .into_iter()
                    .find(|(.., rect)| rect.contains(self.pointer))
                else {
                    return if whole.contains(self.pointer) {
                        Choice::None
                    } else {
                        Choice::Close
                    };
                };
                self.row = row;
                forward
            }
            _ => return Choice::None,
        };
        turn(settings, Setting::ALL[self.row], forward);
        Choice::Changed(Setting::ALL[self.row])
    }

    pub fn draw(&self, settings: &Settings, file: &str, viewport: Viewport) -> Vec<Item> {
        self.lay_out(settings, file, viewport).0
    }

    fn lay_out(
        &self,
        settings: &Settings,
        file: &str,
        viewport: Viewport,
    ) -> (Vec<Item>, (Buttons, Rect)) {
        sheet(viewport, 360.0, |column: &mut Column| {
            let (skin, top, mut buttons) = (column.skin, column.rest, Buttons::new());
            let mut items = column.paragraph(skin.heading(26.0), "Settings", 1);
            column.skip(10.0);
            for (row, setting) in Setting::ALL.into_iter().enumerate() {
                let rect = column.row(50.0, 1)[0];
                items.extend(widgets::stepper(
                    setting.name(),
                    &in_words(settings, setting),
                    rect,
                    skin,
                ));
                for (forward, end) in [false, true]
                    .into_iter()
                    .zip(widgets::stepper_ends(rect, skin))
                {
                    let icon = Icon::Chevron(Point::new(if forward { 1.0 } else { -1.0 }, 0.0));
                    let state = if row == self.row {
                        ButtonState::Chosen
                    } else {
                        ButtonState::of(end.contains(self.pointer), false)
                    };
                    items.extend(widgets::button(
                        end,
                        Legend {
                            icon,
                            label: "",
                            key: "",
                        },
                        state,
                        skin,
                    ));
                    buttons.push((row, forward, end));
                }
            }
            let foot = column.take(18.0 * skin.zoom);
            items.extend(widgets::file_name(file, &mut Column { rest: foot, skin }));
            (
                items,
                (
                    buttons,
                    Rect {
                        height: foot.bottom() - top.y,
                        ..top
                    }
                    .inset(-28.0 * skin.zoom),
                ),
            )
        })
    }
}
