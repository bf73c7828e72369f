//! The dialog in which the settings are changed.

use super::dialog::{self, Contents};
use crate::app::command::ScreenId;
use crate::app::effect::{Effect, WindowAction};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::view_context::ViewContext;
use crate::board::Sound;
use crate::geometry::Size;
use crate::render::Item;
use crate::store::{MoveKeys, Setting, Settings, ThemeChoice};
use crate::ui::modal::Modal;
use crate::ui::widgets::{Action, Control, Stepper, StepperIcons, Widget, WidgetEvent, WidgetId};
use crate::ui::{Column, Key, KeyPress};

/// The id of the settings dialog.
pub const ID: ScreenId = ScreenId("settings");

/// The width of one column of settings, in points.
const COLUMN_WIDTH: f32 = 320.0;
const STEPPER_HEIGHT: f32 = 50.0;

// The values that each setting steps through, in ascending order.
const ANIMATION_SPEEDS: [f32; 6] = [0.0, 0.5, 0.75, 1.0, 1.5, 2.5];
const VOLUMES: [u8; 10] = [10, 20, 30, 40, 50, 60, 70, 80, 90, 100];
const NUMBERS_CHOICES: [Option<bool>; 3] = [None, Some(false), Some(true)];
/// The window sizes on offer, in points.
const WINDOW_SIZES: [Size; 5] = [
    Size {
        width: 800,
        height: 600,
    },
    Size {
        width: 1040,
        height: 700,
    },
    Size {
        width: 1280,
        height: 800,
    },
    Size {
        width: 1600,
        height: 1000,
    },
    Size {
        width: 1920,
        height: 1080,
    },
];

/// Opens the settings dialog.
pub fn open(_from: &dyn Screen, context: &mut Context) {
    context.push(SettingsScreen);
}

struct SettingsScreen;

impl Screen for SettingsScreen {
    fn id(&self) -> ScreenId {
        ID
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        lay_out(view.env).contents.widgets
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        dialog::draw(lay_out(view.env), view)
    }

    fn on_open(&mut self, context: &mut Context) {
        context.state.widgets.focus = Some(widget_id(Setting::ALL[0]));
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        let Action::Stepped { forward } = event.action else {
            return;
        };
        let setting = Setting::ALL
            .into_iter()
            .find(|&setting| widget_id(setting) == event.id);
        let Some(setting) = setting else {
            return;
        };
        step_setting(&mut context.env.settings, setting, forward);
        context.env.save_setting(setting);
        match setting {
            Setting::Window => {
                let size = context.env.settings.window;
                context.effect(Effect::Window(WindowAction::Resize(size)));
            }
            Setting::Volume | Setting::Muted => context.play_sound(Sound::Merge, context.now),
            _ => {}
        }
    }

    fn on_unbound_key(&mut self, press: &KeyPress, context: &mut Context) {
        // An arrow comes here when its stepper is at the end of its range.
        if !matches!(press.shortcut.key, Key::Arrow(_)) {
            context.close_on_key(press);
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        dialog::close_on_press_outside(&lay_out(context.env), event, context);
    }
}

fn widget_id(setting: Setting) -> WidgetId {
    WidgetId::new(setting.name())
}

fn lay_out(env: &Environment) -> Modal<Contents> {
    let column_count = if env.viewport.is_wide() { 2 } else { 1 };
    let width = COLUMN_WIDTH * column_count as f32;
    dialog::lay_out(env, width, |column| fill(env, column, column_count))
}

/// Lays the settings out down each column in turn, which is the order that the keys go through.
fn fill(env: &Environment, column: &mut Column, column_count: usize) -> Contents {
    let mut contents = Contents::new("Settings", column);
    let row_count = Setting::ALL.len().div_ceil(column_count);
    let cells = column.grid(row_count * column_count, column_count, STEPPER_HEIGHT);
    for (index, setting) in Setting::ALL.into_iter().enumerate() {
        let rect = cells[index % row_count * column_count + index / row_count];
        let control = Control::Stepper(Stepper {
            value: describe(&env.settings, setting),
            has_previous: has_step(&env.settings, setting, false),
            has_next: has_step(&env.settings, setting, true),
            icons: StepperIcons::Arrows,
        });
        let id = widget_id(setting);
        let stepper = Widget::new(id, caption(setting), rect, column.style, control);
        contents.widgets.push(stepper.focusable());
    }
    if let Some(store) = &env.store {
        let advice = "Keys can be changed in the settings file:";
        let path = store.settings_path().display().to_string();
        let text = &mut contents.text;
        text.extend(column.paragraph(column.style.muted(12.0), advice, 1));
        text.extend(column.file_path(&path));
    }
    contents
}

fn caption(setting: Setting) -> &'static str {
    match setting {
        Setting::Muted => "sound",
        Setting::Tenths => "clock",
        Setting::MoveKeys => "keys for moving",
        Setting::Hover => "tiles move",
        _ => setting.name(),
    }
}

/// Whether a setting has another value that way. All go round but the volume, which must not jump
/// from the quietest to the loudest.
fn has_step(settings: &Settings, setting: Setting, forward: bool) -> bool {
    let stepped_volume = step(&VOLUMES, settings.volume, forward);
    setting != Setting::Volume || (stepped_volume > settings.volume) == forward
}

fn describe(settings: &Settings, setting: Setting) -> String {
    match setting {
        Setting::Theme => settings.theme.name().into(),
        Setting::Animation if settings.animation == 0.0 => "none".into(),
        Setting::Animation => format!("{} × speed", settings.animation),
        Setting::Numbers => match settings.numbers {
            None => "as the puzzle has them".into(),
            Some(true) => "on pictures".into(),
            Some(false) => "off".into(),
        },
        Setting::Window => {
            let Size { width, height } = settings.window;
            format!("{width} × {height}")
        }
        Setting::Volume => format!("{} %", settings.volume),
        Setting::Muted if settings.is_muted => "off".into(),
        Setting::Muted => "on".into(),
        Setting::Tenths if settings.shows_tenths => "tenths of a second".into(),
        Setting::Tenths => "seconds".into(),
        Setting::MoveKeys => match settings.move_keys {
            MoveKeys::Arrows => "arrows".into(),
            MoveKeys::Wasd => "WASD and arrows".into(),
        },
        Setting::Hover if settings.moves_on_hover => "under the pointer".into(),
        Setting::Hover => "on a click".into(),
    }
}

fn step_setting(settings: &mut Settings, setting: Setting, forward: bool) {
    match setting {
        Setting::Theme => settings.theme = step_theme(settings.theme, forward),
        Setting::Animation => {
            settings.animation = step(&ANIMATION_SPEEDS, settings.animation, forward)
        }
        Setting::Numbers => settings.numbers = step(&NUMBERS_CHOICES, settings.numbers, forward),
        Setting::Window => {
            settings.window = step_by(&WINDOW_SIZES, settings.window, forward, is_smaller)
        }
        Setting::Volume => settings.volume = step(&VOLUMES, settings.volume, forward),
        Setting::Muted => settings.is_muted = !settings.is_muted,
        Setting::Tenths => settings.shows_tenths = !settings.shows_tenths,
        Setting::MoveKeys => {
            settings.move_keys = match settings.move_keys {
                MoveKeys::Arrows => MoveKeys::Wasd,
                MoveKeys::Wasd => MoveKeys::Arrows,
            }
        }
        Setting::Hover => settings.moves_on_hover = !settings.moves_on_hover,
    }
}

fn step_theme(theme: ThemeChoice, forward: bool) -> ThemeChoice {
    match (theme, forward) {
        (ThemeChoice::System, true) | (ThemeChoice::Dark, false) => ThemeChoice::Light,
        (ThemeChoice::Light, true) | (ThemeChoice::System, false) => ThemeChoice::Dark,
        (ThemeChoice::Dark, true) | (ThemeChoice::Light, false) => ThemeChoice::System,
    }
}

/// The nearest of `values` above `current`, or below it, going round at the ends. `current` need
/// not be among them, because the settings file may hold any value.
fn step<T: Copy + PartialOrd>(values: &[T], current: T, forward: bool) -> T {
    step_by(values, current, forward, |first, second| first < second)
}

/// Orders sizes by width, and then by height.
fn is_smaller(first: Size, second: Size) -> bool {
    if first.width == second.width {
        first.height < second.height
    } else {
        first.width < second.width
    }
}

/// Does what `step` does, for values that are ordered by `is_less`.
fn step_by<T: Copy>(values: &[T], current: T, forward: bool, is_less: fn(T, T) -> bool) -> T {
    let stepped = if forward {
        values
            .iter()
            .find(|&&value| is_less(current, value))
            .or(values.first())
    } else {
        values
            .iter()
            .rfind(|&&value| is_less(value, current))
            .or(values.last())
    };
    stepped.copied().unwrap_or(current)
}
