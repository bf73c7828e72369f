//! The game as a value with no window: events and time go in, and a scene and effects come out.

mod assessor;
mod console;
pub mod editor;
mod errand;
mod event;
pub mod gallery;
mod inquiry;
mod keeping;
mod options;
mod order;
mod overlay;
pub mod play;
mod screens;
mod screenshot;
mod sheet;
mod widgets;

use std::sync::Arc;
use std::time::Duration;

use crate::session::{Seeds, Session};
use console::Console;
use editor::Editor;
pub use errand::Report;
use errand::{Errand, Wait};
pub use event::{Cursor, Effect, Event, Job, Key, Modifiers, Subject, Vigil, Wake, WindowAction};
use gallery::Gallery;
use options::Options;
use order::Order;
pub use order::View;
use play::Play;
use screens::Front;
use widgets::Viewport;

use crate::geometry::Size;
use crate::library::{Collection, FileDeps, Library, Loaded, Request};
use crate::render::Scene;
use crate::script::Diagnostics;
use crate::store::{Setting, Settings, Store};
use crate::tween::Time;

const HINT_TIME: Duration = Duration::from_secs(6);

pub struct App {
    library: Library,
    /// The seed of the next puzzle to be opened.
    entropy: u64,
    window: Viewport,
    front: Front,
    store: Option<Store>,
    settings: Settings,
    options: Options,
    is_system_dark: bool,
    play: Option<Play>,
    editor: Option<Editor>,
    /// A game on the editor's sketch.
    trial: Option<Play>,
    /// Each was opened from the one before.
    galleries: Vec<Gallery>,
    /// What lies over the screen.
    sheet: Option<View>,
    console: Console,
    /// A line of advice, and when it goes.
    hint: Option<(String, Time)>,
    /// The same from the store, which no move takes away.
    warning: Option<(String, Time)>,
    wait: Option<Wait>,
    /// How many have been sent.
    errands: u64,
    effects: Vec<Effect>,
}

impl App {
    /// Every seed that the player does not choose follows from `entropy`.
    pub fn new(mut library: Library, entropy: u64) -> Self {
        let window = Viewport {
            size: Size::default(),
            scale: 1.0,
            theme: &crate::ui::theme::DARK,
            numbers: None,
            speed: 1.0,
        };
        let (console, front) = (Console::default(), Front::Play);
        library.log = console.beside(library.log);
        let (settings, options) = Default::default();
        let (store, editor, trial, play, galleries, sheet, hint, warning, wait, effects) =
            Default::default();
        Self {
            library,
            entropy,
            window,
            front,
            store,
            settings,
            options,
            is_system_dark: true,
            editor,
            trial,
            play,
            galleries,
            sheet,
            console,
            hint,
            warning,
            wait,
            errands: 0,
            effects,
        }
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref().filter(|_| self.front == Front::Editor)
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn play(&self) -> Option<&Play> {
        if self.front == Front::Trial {
            &self.trial
        } else {
            &self.play
        }
        .as_ref()
    }

    /// The one on show.
    pub fn gallery(&self) -> Option<&Gallery> {
        self.galleries
            .last()
            .filter(|_| self.front == Front::Gallery)
    }

    /// Opens a puzzle, a pack or a folder on this thread, for there is no window to hold up yet.
    pub fn open(&mut self, request: Request, seed: Option<u64>) -> Result<(), Diagnostics> {
        match Report::open(
            &self.library,
            self.store.as_ref(),
            request,
            Seeds::new(seed, self.entropy),
        ) {
            Report::Failed(diagnostics) => return Err(diagnostics),
            report => self.welcome(report, Time::ZERO),
        }
        Ok(())
    }

    /// The same for a puzzle that is loaded already.
    pub fn begin(
        &mut self,
        request: Request,
        loaded: Loaded,
        seed: Option<u64>,
    ) -> Result<(), Diagnostics> {
        let seeds = Seeds::new(seed, self.entropy);
        let sitting = Session::begin(Arc::new(loaded.puzzle?), self.store.as_ref(), &seeds, None)?;
        self.welcome(
            Report::Opened(request, loaded.deps, sitting.into(), seeds),
            Time::ZERO,
        );
        Ok(())
    }

    pub fn handle(&mut self, event: Event, now: Time) -> Vec<Effect> {
        self.take_in(event, now);
        self.fit_screen(now);
        let notes: Vec<String> = self.store.iter().flat_map(Store::take_warnings).collect();
        if !notes.is_empty() {
            self.warning = Some((notes.join("  "), now + 2 * HINT_TIME));
        }
        std::mem::take(&mut self.effects)
    }

    fn take_in(&mut self, event: Event, now: Time) {
        match (event, &mut self.wait) {
            (Event::Resized { size, scale }, _) => {
                self.window = Viewport {
                    size,
                    scale,
                    ..self.window
                }
            }
            (Event::Notice(notice), _) => self.obey(Order::Say(notice), now),
            (Event::Finished(number, report), Some(_)) if number == self.errands => {
                self.welcome(*report, now)
            }
            // Something else has been opened since.
            (Event::Finished(..), _) => {}
            (Event::Cards(mut cards), _) => self
                .galleries
                .iter_mut()
                .for_each(|it| it.receive(&mut cards)),
            (Event::Key(Key::Character('q'), Modifiers { control: true, .. }), _) => {
                self.obey(Order::Window(WindowAction::Quit), now);
            }
            (Event::Key(Key::F11, Modifiers { repeat: false, .. }), _) => {
                self.obey(Order::Window(WindowAction::ToggleFullScreen), now);
            }
            (Event::Key(Key::F2, Modifiers { repeat: false, .. }), _) => self.take_screenshot(now),
            (
                Event::Key(
                    Key::Character('v'),
                    Modifiers {
                        control: true,
                        repeat: false,
                        ..
                    },
                ),
                _,
            ) => self.effects.push(Effect::Paste),
            (Event::SystemTheme(is_dark), _) => {
                self.is_system_dark = is_dark;
                self.apply_settings();
            }
            (Event::Closing(size), _) => {
                self.tell_screen(Event::FocusLost, now);
                if let Some(size) = size {
                    self.settings.window = size;
                    self.save_setting(Setting::Window);
                }
            }
            (Event::Key(Key::F12, Modifiers { repeat: false, .. }), _) => self.console.toggle(),
            // A key that is held down would pile up faster than slow errands clear it.
            (Event::Key(_, Modifiers { repeat: true, .. }) | Event::Tick, Some(_)) => {}
            (event, Some(wait)) => wait.events.push_back(event),
            (Event::Dropped(path), None) => {
                self.obey(Order::Open(Request::new(path.to_string_lossy())), now)
            }
            (Event::Pasted(text), None) => self.paste(&text, now),
            (event, None) => self.tell_screen(event, now),
        }
    }

    fn obey(&mut self, order: Order, now: Time) {
        match order {
            Order::Say(hint) => self.hint = Some((hint, now + HINT_TIME)),
            Order::Hush => self.hint = None,
            Order::Log(diagnostic) => {
                std::iter::once(diagnostic.to_string())
                    .chain(diagnostic.calls())
                    .for_each(|line| (self.library.log)(&line));
            }
            Order::Window(action) => self.effects.push(Effect::Window(action)),
            Order::Open(request) => self.fetch(|_| request, now),
            Order::Next(name) => {
                let collection = self
                    .galleries
                    .last()
                    .map_or(Collection::Library, |gallery| gallery.collection().clone());
                self.fetch(
                    move |library| Request::new(library.next(&name, collection).unwrap_or(name)),
                    now,
                );
            }
            Order::Show(view) => self.show(view, now),
            Order::Reload(request) => {
                let vigil = Vigil::over_puzzle(self.library.clone(), request, FileDeps::default());
                self.effects
                    .push(Effect::Run(Box::new(move || (vigil.renew)().1)));
            }
            Order::Back => self.go_back(now),
            Order::Numbers(shown) => {
                self.settings.numbers = Some(shown);
                self.save_setting(Setting::Numbers);
            }
            Order::Copy(text) => {
                self.effects.push(Effect::Copy(text));
                self.obey(
                    Order::Say("The game is copied as text. Ctrl+V opens such a text.".into()),
                    now,
                );
            }
            Order::Run(Errand { doing, work }) => {
                self.wait = Some(Wait::new(doing, now));
                self.errands += 1;
                let number = self.errands;
                self.effects.push(Effect::Run(Box::new(move || {
                    Event::Finished(number, work().into())
                })));
            }
            Order::Spawn(job) => self.effects.push(Effect::Run(job)),
        }
    }

    /// Takes in an errand's report, and then the events that waited for it.
    fn welcome(&mut self, report: Report, now: Time) {
        let mut waiting = self.wait.take().map(|wait| wait.events).unwrap_or_default();
        if report.is_failure() {
            waiting.retain(|event| {
                !matches!(
                    event,
                    Event::Key(..) | Event::PointerDown | Event::RightClick
                )
            });
        }
        match report {
            Report::Opened(request, deps, sitting, seeds) => {
                self.sit_down(request, deps, *sitting, seeds, now)
            }
            Report::Listed(catalogue, deps) => self.browse(catalogue, deps),
            Report::Document(opened) => self.edit(*opened, now),
            Report::Trial(request, sitting) => self.try_out(request, *sitting),
            report => self.tell_screen(Event::Returned(report.into()), now),
        }
        waiting
            .into_iter()
            .for_each(|event| self.take_in(event, now));
    }

    /// What the console leaves of the window.
    fn viewport(&self) -> Viewport {
        let height = self
            .window
            .size
            .height
            .saturating_sub(self.console.height(self.window) as u32);
        Viewport {
            size: Size {
                height,
                ..self.window.size
            },
            ..self.window
        }
    }

    pub fn scene(&self, now: Time) -> Scene {
        let doing = self
            .wait
            .as_ref()
            .filter(|wait| now >= wait.noticeable_from)
            .map(|wait| wait.doing);
        let current = self
            .warning
            .iter()
            .chain(&self.hint)
            .find(|(_, until)| now < *until);
        let hint = doing.or(current.map(|(hint, _)| hint.as_str()));
        let mut items = self.draw_screen(hint, now);
        items.extend(self.console.draw(self.window));
        Scene {
            size: self.window.size,
            background: self.window.theme.background,
            items,
        }
    }

    /// When a scene that was made at `now` goes out of date, if no event comes first.
    pub fn wake(&self, now: Time) -> Wake {
        let hint_ends = self
            .warning
            .iter()
            .chain(&self.hint)
            .map(|&(_, until)| until);
        let own = hint_ends.chain(self.wait.as_ref().map(|wait| wait.noticeable_from));
        own.filter(|&time| now < time)
            .map(Wake::At)
            .fold(self.screen_wake(now), Wake::min)
    }
}
