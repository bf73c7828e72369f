//! The settings, and how they are written in TOML.

use std::ops::RangeInclusive;

use toml_edit::{Document, Item, Key, TableLike, TomlError, Value};

use crate::geometry::Size;

/// The animation speeds that are allowed, besides 0 for no animation.
const ANIMATION_SPEEDS: RangeInclusive<f64> = 0.1..=10.0;

/// The lengths that a side of the window may have, in points.
const WINDOW_SIDES: RangeInclusive<u32> = 100..=16_384;

/// The loudest that the sound can be set.
pub const MAX_VOLUME: u8 = 100;

/// The name of the table that gives keys to commands.
pub(super) const KEYS_TABLE: &str = "keys";

/// The value of `numbers` that leaves the choice to each puzzle.
const AS_THE_PUZZLE_HAS_IT: &str = "puzzle";

/// The colour theme that the user has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThemeChoice {
    /// The theme follows the desktop's.
    System,
    /// The theme is always light.
    Light,
    /// The theme is always dark.
    Dark,
}

impl ThemeChoice {
    /// Every choice of theme, in the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::System, Self::Light, Self::Dark];

    /// Returns the theme's name in `settings.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

/// The keys with which pieces are moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKeys {
    /// The arrow keys alone.
    Arrows,
    /// W, A, S and D, as well as the arrow keys.
    Wasd,
}

impl MoveKeys {
    /// Returns the choice's name in `settings.toml`.
    fn name(self) -> &'static str {
        match self {
            Self::Arrows => "arrows",
            Self::Wasd => "wasd",
        }
    }
}

/// One of the fields of [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The colour theme.
    Theme,
    /// The speed of animations.
    Animation,
    /// Whether tiles with pictures show their numbers.
    Numbers,
    /// The size of the window.
    Window,
    /// How loud the sounds are.
    Volume,
    /// Whether the sounds are turned off.
    Muted,
    /// Whether the clock shows tenths of a second.
    Tenths,
    /// The keys with which pieces are moved.
    MoveKeys,
    /// Whether tiles move when the pointer touches them.
    Hover,
}

impl Setting {
    /// Every setting, in the order in which they are offered.
    pub const ALL: [Self; 9] = [
        Self::Theme,
        Self::Animation,
        Self::Numbers,
        Self::Window,
        Self::Tenths,
        Self::MoveKeys,
        Self::Hover,
        Self::Muted,
        Self::Volume,
    ];

    /// Returns the setting's key in `settings.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Theme => "theme",
            Self::Animation => "animation",
            Self::Numbers => "numbers",
            Self::Window => "window",
            Self::Volume => "volume",
            Self::Muted => "muted",
            Self::Tenths => "tenths",
            Self::MoveKeys => "move_keys",
            Self::Hover => "hover",
        }
    }

    /// Returns the message for a value that the setting cannot have.
    pub(super) fn wrong_value_message(self) -> String {
        let allowed = match self {
            Self::Theme => r#""light", "dark" or "system""#,
            Self::Animation => "a speed from 0.1 to 10, or 0 for none",
            Self::Numbers => r#"true, false or "puzzle""#,
            Self::Window => r#"a size such as "1040x700""#,
            Self::Volume => "a whole number from 0 to 100",
            Self::MoveKeys => r#""arrows" or "wasd""#,
            Self::Muted | Self::Tenths | Self::Hover => "true or false",
        };
        format!("{} must be {allowed}", self.name())
    }
}

/// The user's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The colour theme.
    pub theme: ThemeChoice,
    /// The speed of animations, as a multiple of the normal speed. 0 turns them off.
    pub animation: f32,
    /// Whether tiles with pictures show their numbers. `None` leaves that to each puzzle.
    pub numbers: Option<bool>,
    /// The window's width and height, in points.
    pub window: Size,
    /// How loud the sounds are, from 0 to [`MAX_VOLUME`].
    pub volume: u8,
    /// Whether the sounds are turned off. The volume is remembered meanwhile.
    pub is_muted: bool,
    /// Whether the clock shows tenths of a second.
    pub shows_tenths: bool,
    /// The keys with which pieces are moved.
    pub move_keys: MoveKeys,
    /// Whether tiles move when the pointer touches them, with no click.
    pub moves_on_hover: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeChoice::System,
            animation: 1.0,
            numbers: None,
            window: Size {
                width: 1040,
                height: 700,
            },
            volume: 50,
            is_muted: false,
            shows_tenths: false,
            move_keys: MoveKeys::Arrows,
            moves_on_hover: false,
        }
    }
}

/// A mistake in the text of `settings.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingsMistake {
    /// The line that the mistake is on, counted from 1.
    pub line: usize,
    /// What is wrong with the line, in words for the user.
    pub cause: String,
}

impl SettingsMistake {
    /// Describes the error that parsing `text` as TOML gave.
    pub(super) fn syntax(text: &str, error: &TomlError) -> Self {
        let offset = error.span().map_or(0, |span| span.start);
        Self {
            line: line_at(text, offset),
            cause: error.message().trim().replace('\n', "; "),
        }
    }

    /// Describes a mistake in the entry for `key` of `table`, which was parsed from `text`.
    pub(super) fn at_key(text: &str, table: &dyn TableLike, key: &str, cause: String) -> Self {
        Self {
            line: line_of_key(text, table, key),
            cause,
        }
    }
}

/// The number of the line with the entry for `key` of `table`, which was parsed from `text`.
pub(super) fn line_of_key(text: &str, table: &dyn TableLike, key: &str) -> usize {
    let span = table.key(key).and_then(Key::span);
    line_at(text, span.map_or(0, |span| span.start))
}

fn line_at(text: &str, offset: usize) -> usize {
    let bytes_before = text.bytes().take(offset);
    bytes_before.filter(|&byte| byte == b'\n').count() + 1
}

impl Settings {
    /// Reads the text of `settings.toml`, and returns the settings with any mistakes.
    ///
    /// An unknown key is ignored, and a wrong value leaves its own setting at the default. A syntax
    /// error leaves every setting at its default.
    pub fn parse(text: &str) -> (Self, Vec<SettingsMistake>) {
        let mut settings = Self::default();
        let document = match Document::parse(text) {
            Ok(document) => document,
            Err(error) => {
                let mut mistake = SettingsMistake::syntax(text, &error);
                mistake.cause += ". Every setting has its default until this is fixed.";
                return (settings, vec![mistake]);
            }
        };
        let mut mistakes = Vec::new();
        for (key, item) in document.iter().filter(|&(key, _)| key != KEYS_TABLE) {
            if let Err(cause) = settings.set_from_toml(key, item) {
                mistakes.push(SettingsMistake::at_key(
                    text,
                    document.as_table(),
                    key,
                    cause,
                ));
            }
        }
        (settings, mistakes)
    }

    /// Returns the value of one setting, as it is written in `settings.toml`.
    pub(super) fn toml_value(&self, setting: Setting) -> Value {
        match setting {
            Setting::Theme => self.theme.name().into(),
            Setting::Animation => {
                // Without rounding, the `f32` 0.1 would be written as 0.10000000149011612.
                let hundredths = (f64::from(self.animation) * 100.0).round();
                (hundredths / 100.0).into()
            }
            Setting::Numbers => match self.numbers {
                Some(is_shown) => is_shown.into(),
                None => AS_THE_PUZZLE_HAS_IT.into(),
            },
            Setting::Window => {
                let Size { width, height } = self.window;
                format!("{width}x{height}").into()
            }
            Setting::Volume => i64::from(self.volume).into(),
            Setting::Muted => self.is_muted.into(),
            Setting::Tenths => self.shows_tenths.into(),
            Setting::MoveKeys => self.move_keys.name().into(),
            Setting::Hover => self.moves_on_hover.into(),
        }
    }

    fn set_from_toml(&mut self, key: &str, item: &Item) -> Result<(), String> {
        let Some(setting) = Setting::ALL.into_iter().find(|known| known.name() == key) else {
            return Err(format!("there is no setting '{key}'"));
        };
        let wrong_value = || setting.wrong_value_message();
        match setting {
            Setting::Theme => self.theme = read_theme(item).ok_or_else(wrong_value)?,
            Setting::Animation => self.animation = read_speed(item).ok_or_else(wrong_value)?,
            Setting::Numbers if read_word(item).as_deref() == Some(AS_THE_PUZZLE_HAS_IT) => {
                self.numbers = None;
            }
            Setting::Numbers => self.numbers = Some(item.as_bool().ok_or_else(wrong_value)?),
            Setting::Window => self.window = read_window_size(item).ok_or_else(wrong_value)?,
            Setting::Volume => self.volume = read_volume(item).ok_or_else(wrong_value)?,
            Setting::Muted => self.is_muted = item.as_bool().ok_or_else(wrong_value)?,
            Setting::Tenths => self.shows_tenths = item.as_bool().ok_or_else(wrong_value)?,
            Setting::MoveKeys => self.move_keys = read_move_keys(item).ok_or_else(wrong_value)?,
            Setting::Hover => self.moves_on_hover = item.as_bool().ok_or_else(wrong_value)?,
        }
        Ok(())
    }
}

/// Reads a string, in lower case and without the spaces around it.
fn read_word(item: &Item) -> Option<String> {
    Some(item.as_str()?.trim().to_lowercase())
}

fn read_theme(item: &Item) -> Option<ThemeChoice> {
    let name = read_word(item)?;
    ThemeChoice::ALL
        .into_iter()
        .find(|theme| theme.name() == name)
}

fn read_move_keys(item: &Item) -> Option<MoveKeys> {
    let name = read_word(item)?;
    [MoveKeys::Arrows, MoveKeys::Wasd]
        .into_iter()
        .find(|keys| keys.name() == name)
}

fn read_volume(item: &Item) -> Option<u8> {
    let volume = u8::try_from(item.as_integer()?).ok()?;
    (volume <= MAX_VOLUME).then_some(volume)
}

fn read_speed(item: &Item) -> Option<f32> {
    let speed = match item.as_integer() {
        Some(whole_number) => whole_number as f64,
        None => item.as_float()?,
    };
    if speed != 0.0 && !ANIMATION_SPEEDS.contains(&speed) {
        return None;
    }
    Some(speed as f32)
}

fn read_window_size(item: &Item) -> Option<Size> {
    let size = read_word(item)?;
    let (width, height) = size.split_once(['x', '×'])?;
    Some(Size {
        width: parse_window_side(width)?,
        height: parse_window_side(height)?,
    })
}

fn parse_window_side(text: &str) -> Option<u32> {
    let side = text.trim().parse().ok();
    side.filter(|side| WINDOW_SIDES.contains(side))
}
