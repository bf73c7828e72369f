//! The dialog in which the settings are changed.

use crate::app::command::ScreenId;
use crate::app::effect::{Effect, WindowAction};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::view_context::ViewContext;
use crate::geometry::Size;
use crate::render::Item;
use crate::store::{Setting, Settings, ThemeChoice};
use crate::ui::modal::Modal;
use crate::ui::widgets::{Action, Control, Stepper, StepperIcons, Widget, WidgetEvent, WidgetId};
use crate::ui::{Column, KeyPress};

/// The id of the settings dialog.
pub const ID: ScreenId = ScreenId("settings");

/// The width of the dialog's contents, in points.
const WIDTH: f32 = 360.0;

// The values that each setting steps through, in ascending order.
const ANIMATION_SPEEDS: [f32; 6] = [0.0, 0.5, 0.75, 1.0, 1.5, 2.5];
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

struct Contents {
    text: Vec<Item>,
    steppers: Vec<Widget>,
}

impl Screen for SettingsScreen {
    fn id(&self) -> ScreenId {
        ID
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        lay_out(view.env).contents.steppers
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        let modal = lay_out(view.env);
        let mut items = modal.draw_frame();
        items.extend(modal.contents.text);
        items.extend(view.draw_widgets(&modal.contents.steppers));
        items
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
        if setting == Setting::Window {
            let size = context.env.settings.window;
            context.effect(Effect::Window(WindowAction::Resize(size)));
        }
    }

    fn on_unbound_key(&mut self, press: &KeyPress, context: &mut Context) {
        context.close_on_key(press);
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        if event == PointerEvent::Down && lay_out(context.env).is_outside(context.env.pointer) {
            context.pop();
        }
    }
}

fn widget_id(setting: Setting) -> WidgetId {
    WidgetId::new(setting.name())
}

fn lay_out(env: &Environment) -> Modal<Contents> {
    Modal::new(env.viewport, WIDTH, |column| fill(env, column))
}

fn fill(env: &Environment, column: &mut Column) -> Contents {
    let style = column.style;
    let mut text = column.paragraph(style.heading(26.0), "Settings", 1);
    column.skip(10.0);
    let mut steppers = Vec::new();
    for setting in Setting::ALL {
        let rect = column.row(50.0, 1)[0];
        let control = Control::Stepper(Stepper {
            value: describe(&env.settings, setting),
            has_previous: true,
            has_next: true,
            icons: StepperIcons::Arrows,
        });
        steppers.push(
            Widget::new(widget_id(setting), setting.name(), rect, style, control).focusable(),
        );
    }
    let footer = column.take(18.0 * style.zoom);
    if let Some(store) = &env.store {
        let path = store.settings_path().display().to_string();
        text.extend(Column::new(footer, style).file_path(&path));
    }
    Contents { text, steppers }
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
