//! `settings.toml`, which the game and the user both edit. The game changes one value and keeps the rest of the file.

use std::path::PathBuf;

use toml_edit::{Document, DocumentMut, Item, Value};

use super::{Store, files, text};

const TEMPLATE: &str = r#"# Slidebox's settings. They are read when it starts.

theme = "system"     # "light", "dark" or "system"
animation = 1.0      # speed, from 0.1 to 10; 0 for none
numbers = "puzzle"   # badges on pictures: true, false, or as the "puzzle" has it
window = "1040x700"  # in points
"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThemeChoice {
    System,
    Light,
    Dark,
}

impl ThemeChoice {
    pub const ALL: [Self; 3] = [Self::System, Self::Light, Self::Dark];

    pub fn name(self) -> &'static str {
        ["system", "light", "dark"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub theme: ThemeChoice,
    pub animation: f32,
    pub numbers: Option<bool>,
    pub window: (u32, u32),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeChoice::System,
            animation: 1.0,
            numbers: None,
            window: (1040, 700),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Theme,
    Animation,
    Numbers,
    Window,
}

impl Setting {
    pub const ALL: [Self; 4] = [Self::Theme, Self::Animation, Self::Numbers, Self::Window];

    pub fn name(self) -> &'static str {
        ["theme", "animation", "numbers", "window"][self as usize]
    }

    fn expected(self) -> &'static str {
        match self {
            Self::Theme => r#""light", "dark" or "system""#,
            Self::Animation => "a speed from 0.1 to 10, or 0 for none",
            Self::Numbers => r#"true, false or "puzzle""#,
            Self::Window => r#"a size such as "1040x700""#,
        }
    }
}

impl Settings {
    /// With the line and the cause of each mistake. A line that is not TOML is left out, and the rest still count.
    pub fn parse(text: &str) -> (Self, Vec<(usize, String)>) {
        let (mut settings, mut mistakes) = (Self::default(), Vec::new());
        for (line, number) in text.lines().zip(1..) {
            match Document::parse(line) {
                Ok(entries) => mistakes.extend(
                    entries
                        .iter()
                        .filter_map(|(key, item)| settings.take(key, item).err())
                        .map(|it| (number, it)),
                ),
                Err(error) => mistakes.push((number, error.message().trim().replace('\n', "; "))),
            }
        }
        (settings, mistakes)
    }

    fn take(&mut self, key: &str, item: &Item) -> Result<(), String> {
        let setting = Setting::ALL
            .into_iter()
            .find(|it| it.name() == key)
            .ok_or(format!("there is no setting '{key}'"))?;
        let text = item.as_str().map(|text| text.trim().to_lowercase());
        let side = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|side| (100..=16_384).contains(side))
        };
        let taken = match setting {
            Setting::Theme => ThemeChoice::ALL
                .into_iter()
                .find(|it| text.as_deref() == Some(it.name()))
                .map(|it| self.theme = it),
            Setting::Animation => {
                let speed = item.as_float().or(item.as_integer().map(|it| it as f64));
                speed
                    .filter(|&it| it == 0.0 || (0.1..=10.0).contains(&it))
                    .map(|it| self.animation = it as f32)
            }
            Setting::Numbers => (item.is_bool() || text.as_deref() == Some("puzzle"))
                .then(|| self.numbers = item.as_bool()),
            Setting::Window => {
                let sides = text.as_deref().and_then(|text| text.split_once(['x', '×']));
                sides
                    .and_then(|(width, height)| side(width).zip(side(height)))
                    .map(|size| self.window = size)
            }
        };
        taken.ok_or(format!("{key} must be {}", setting.expected()))
    }

    fn value(&self, setting: Setting) -> Value {
        match setting {
            Setting::Theme => self.theme.name().into(),
            Setting::Animation => ((f64::from(self.animation) * 100.0).round() / 100.0).into(),
            Setting::Numbers => self.numbers.map_or("puzzle".into(), Value::from),
            Setting::Window => format!("{}x{}", self.window.0, self.window.1).into(),
        }
    }
}

/// `text` with one value replaced or added, and any remark beside it kept.
fn with_value(text: &str, key: &str, value: &Value) -> String {
    let replace = |line: &str| {
        let mut entries: DocumentMut = line.parse().ok()?;
        let old = entries.get_mut(key)?.as_value_mut()?;
        let decor = old.decor().clone();
        *old = value.clone();
        *old.decor_mut() = decor;
        Some(entries.to_string().trim_end().to_owned())
    };
    let mut lines: Vec<String> = text
        .lines()
        .map(|line| replace(line).unwrap_or(line.into()))
        .collect();
    lines.extend(
        text.lines()
            .all(|line| replace(line).is_none())
            .then(|| format!("{key} = {value}")),
    );
    lines.join("\n") + "\n"
}

impl Store {
    pub fn settings_path(&self) -> PathBuf {
        self.folders.config.join("settings.toml")
    }

    pub fn settings(&self) -> Settings {
        let path = self.settings_path();
        let (settings, mistakes) =
            Settings::parse(&text::decode(&std::fs::read(&path).unwrap_or_default()));
        mistakes
            .iter()
            .take(3)
            .for_each(|(line, cause)| self.note(format!("⚠ {}:{line}: {cause}", path.display())));
        settings
    }

    pub fn save_setting(&self, settings: Settings, setting: Setting) {
        let path = self.settings_path();
        self.later(path.clone(), move || {
            let old = if path.exists() {
                text::decode(&std::fs::read(&path)?)
            } else {
                TEMPLATE.into()
            };
            files::replace(
                &path,
                with_value(&old, setting.name(), &settings.value(setting)).as_bytes(),
            )
        });
    }
}
