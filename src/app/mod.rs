//! The game as a value with no window: events and time go in, and a scene and effects come out.

mod console;
mod errand;
mod event;
mod order;
mod overlay;
pub mod play;
mod widgets;

use std::sync::Arc;
use std::time::Duration;

use console::Console;
pub use errand::Report;
use errand::{Errand, Wait};
pub use event::{Cursor, Effect, Event, Key, Modifiers, Vigil, Wake, WindowAction};
use order::Order;
use play::{Play, Seeds};
use widgets::Viewport;

use crate::game::Game;
use crate::library::{Footprint, Library, Loaded, Request};
use crate::puzzle::Random;
use crate::render::{Scene, Size};
use crate::script::Faults;
use crate::tween::Time;

const HINT_TIME: Duration = Duration::from_secs(5);

pub struct App {
    library: Library,
    /// The seed of the next puzzle to be opened.
    entropy: u64,
    window: Viewport,
    play: Option<Play>,
    console: Console,
    /// A line of advice, and when it goes.
    hint: Option<(String, Time)>,
    wait: Option<Wait>,
    effects: Vec<Effect>,
}

impl App {
    /// Every seed that the player does not choose follows from `entropy`.
    pub fn new(mut library: Library, entropy: u64) -> Self {
        let (console, window) = (Console::default(), Viewport { size: Size::default(), scale: 1.0 });
        library.log = console.beside(library.log);
        Self { library, entropy, window, play: None, console, hint: None, wait: None, effects: Vec::new() }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    /// Deals a puzzle on this thread, for there is no window to hold up yet.
    pub fn begin(&mut self, request: Request, loaded: Loaded, seed: Option<u64>) -> Result<(), Faults> {
        let seeds = Seeds::new(seed, self.entropy);
        let game = seeds.first_game(Arc::new(loaded.puzzle?))?;
        self.sit_down(request, loaded.footprint, game, seeds);
        Ok(())
    }

    pub fn handle(&mut self, event: Event, now: Time) -> Vec<Effect> {
        self.take_in(event, now);
        let viewport = self.viewport();
        if let Some(play) = &mut self.play {
            play.fit(viewport);
        }
        std::mem::take(&mut self.effects)
    }

    fn take_in(&mut self, event: Event, now: Time) {
        match (event, &mut self.wait) {
            (Event::Resized { size, scale }, _) => self.window = Viewport { size, scale },
            (Event::Notice(notice), _) => self.obey(Order::Say(notice), now),
            (Event::Returned(report), _) => self.welcome(*report, now),
            (Event::Key(Key::Character('q'), Modifiers { control: true, .. }), _) => {
                self.obey(Order::Window(WindowAction::Quit), now);
            }
            (Event::Key(Key::F11, Modifiers { repeat: false, .. }), _) => {
                self.obey(Order::Window(WindowAction::ToggleFullScreen), now);
            }
            (Event::Key(Key::F12, Modifiers { repeat: false, .. }), _) => self.console.toggle(),
            // A key that is held down would pile up faster than slow errands clear it.
            (Event::Key(_, Modifiers { repeat: true, .. }), Some(_)) => {}
            (event, Some(wait)) => wait.events.push_back(event),
            (event, None) => self.tell_screen(event, now),
        }
    }

    fn tell_screen(&mut self, event: Event, now: Time) {
        let orders = self.play.as_mut().map(|play| play.handle(event, now));
        orders.into_iter().flatten().for_each(|order| self.obey(order, now));
    }

    fn obey(&mut self, order: Order, now: Time) {
        match order {
            Order::Say(hint) => self.hint = Some((hint, now + HINT_TIME)),
            Order::Hush => self.hint = None,
            Order::Log(fault) => {
                std::iter::once(fault.to_string())
                    .chain(fault.calls())
                    .for_each(|line| (self.library.log)(&line));
            }
            Order::Window(action) => self.effects.push(Effect::Window(action)),
            Order::Open(request) => {
                self.console.clear();
                let (library, seeds) = (self.library.clone(), Seeds::new(None, self.entropy));
                let open = move || {
                    let Loaded { puzzle, footprint } = library.load(&request);
                    Report::Opened(request, footprint, puzzle.and_then(|it| Ok(seeds.first_game(it.into())?)))
                };
                self.obey(Order::Run(Errand::new("Loading…", open)), now);
            }
            Order::Run(Errand { doing, work }) => {
                self.wait = Some(Wait::new(doing, now));
                self.effects.push(Effect::Run(Box::new(|| Event::Returned(work().into()))));
            }
        }
    }

    /// Takes in an errand's report, and then the events that waited for it.
    fn welcome(&mut self, report: Report, now: Time) {
        let mut waiting = self.wait.take().map(|wait| wait.events).unwrap_or_default();
        if report.is_failure() {
            waiting.retain(|event| !matches!(event, Event::Key(..) | Event::PointerDown | Event::RightClick));
        }
        match report {
            Report::Opened(request, footprint, Ok(game)) => {
                self.sit_down(request, footprint, game, Seeds::new(None, self.entropy));
            }
            report => self.tell_screen(Event::Returned(report.into()), now),
        }
        waiting.into_iter().for_each(|event| self.take_in(event, now));
    }

    fn sit_down(&mut self, request: Request, footprint: Footprint, game: Game, seeds: Seeds) {
        self.entropy = Random::new(!self.entropy).bits();
        self.effects.push(Effect::Watch(Vigil::over_puzzle(
            self.library.clone(),
            request.clone(),
            footprint,
        )));
        let pointer = self.play.as_ref().and_then(Play::pointer);
        self.play = Some(Play::new(request, game, seeds, self.viewport(), pointer));
    }

    /// What the console leaves of the window.
    fn viewport(&self) -> Viewport {
        let height = self.window.size.height.saturating_sub(self.console.height(self.window) as u32);
        Viewport { size: Size { height, ..self.window.size }, ..self.window }
    }

    pub fn cursor(&self) -> Cursor {
        self.play.as_ref().map_or(Cursor::Arrow, Play::cursor)
    }

    pub fn title(&self) -> String {
        self.play.as_ref().map_or("Slidebox".into(), Play::title)
    }

    pub fn scene(&self, now: Time) -> Scene {
        let doing = self.wait.as_ref().filter(|wait| now >= wait.noticeable_from).map(|wait| wait.doing);
        let hint =
            doing.or(self.hint.as_ref().filter(|(_, until)| now < *until).map(|(hint, _)| hint.as_str()));
        let mut items = self.play.as_ref().map(|play| play.draw(hint, now)).unwrap_or_default();
        items.extend(self.console.draw(self.window));
        Scene { size: self.window.size, items }
    }

    /// When a scene that was made at `now` goes out of date, if no event comes first.
    pub fn wake(&self, now: Time) -> Wake {
        let hint_ends = self.hint.as_ref().map(|&(_, until)| until);
        let own = hint_ends.into_iter().chain(self.wait.as_ref().map(|wait| wait.noticeable_from));
        let own = own.filter(|&time| now < time).map(Wake::At);
        own.chain(self.play.as_ref().map(|play| play.wake(now))).min().unwrap_or(Wake::Never)
    }
}
