//! What the app itself keeps: the settings, and the last puzzle.

use super::options::Choice;
use super::{App, Effect, Event, Order, WindowAction};
use crate::library::Request;
use crate::script::Diagnostics;
use crate::store::{Setting, Settings, Store, ThemeChoice};
use crate::tween::Time;

impl App {
    /// Without one, nothing is kept.
    pub fn with_store(self, store: Option<Store>) -> Self {
        let mut app = Self {
            settings: store.as_ref().map(Store::settings).unwrap_or_default(),
            store,
            ..self
        };
        app.apply_settings();
        app
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Opens the puzzle that was last played or, failing that, the first. `choices` are the player's params.
    pub fn resume(&mut self, choices: Request, seed: Option<u64>) -> Result<(), Diagnostics> {
        let last = self.store.as_ref().and_then(Store::last);
        let last = last.map(|it| Request {
            name: it.puzzle,
            params: it
                .params
                .into_iter()
                .chain(choices.params.clone())
                .collect(),
        });
        let failure = match last.map(|last| self.open(last, seed)) {
            Some(Ok(())) => return Ok(()),
            other => other.and_then(Result::err),
        };
        self.open(
            Request {
                name: self.library.first_puzzle()?,
                ..choices
            },
            seed,
        )?;
        failure
            .and_then(|diagnostics| Order::warn(&diagnostics.0))
            .into_iter()
            .for_each(|order| self.obey(order, Time::ZERO));
        Ok(())
    }

    pub(super) fn apply_settings(&mut self) {
        let Settings {
            theme,
            animation,
            numbers,
            ..
        } = self.settings;
        let is_dark =
            theme == ThemeChoice::Dark || theme == ThemeChoice::System && self.is_system_dark;
        (self.window.theme, self.window.speed, self.window.numbers) = (
            if is_dark {
                &crate::ui::theme::DARK
            } else {
                &crate::ui::theme::LIGHT
            },
            animation,
            numbers,
        );
    }

    pub(super) fn save_setting(&mut self, setting: Setting) {
        self.apply_settings();
        self.store
            .iter()
            .for_each(|store| store.save_setting(self.settings, setting));
    }

    /// Says whether the sheet is to stay.
    pub(super) fn tell_options(&mut self, event: &Event) -> bool {
        let viewport = self.viewport();
        let choice = self.options.handle(event, &mut self.settings, viewport);
        if let Choice::Changed(setting) = choice {
            self.save_setting(setting);
            let (width, height) = self.settings.window;
            self.effects.extend(
                (setting == Setting::Window)
                    .then_some(Effect::Window(WindowAction::Resize(width, height))),
            );
        }
        !matches!(choice, Choice::Close)
    }
}
