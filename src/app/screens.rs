//! Which screen is in front, and the ways from one to another.

use super::editor::Editor;
use super::errand::Errand;
use super::gallery::Gallery;
use super::play::Play;
use super::{App, Cursor, Effect, Event, Key, Modifiers, Order, Report, View, Vigil, Wake, sheet};
use crate::edit::OpenDocument;
use crate::library::{Catalogue, Collection, FileDeps, Library, Request};
use crate::puzzle::Random;
use crate::render::Item;
use crate::session::Share;
use crate::session::{self, Seeds, Session};
use crate::tween::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    Play,
    Gallery,
    Editor,
    /// Playing the editor's sketch.
    Trial,
}

impl App {
    pub(super) fn tell_screen(&mut self, event: Event, now: Time) {
        let is_press = matches!(
            event,
            Event::Key(_, Modifiers { repeat: false, .. }) | Event::PointerDown | Event::RightClick
        );
        let front = match &event {
            Event::Returned(report) if matches!(**report, Report::CarriedOver(_)) => Front::Play,
            Event::Reloaded(..) => Front::Play,
            Event::Replied(reply)
                if self
                    .editor
                    .as_ref()
                    .is_some_and(|editor| editor.awaits(reply)) =>
            {
                Front::Editor
            }
            Event::Replied(reply)
                if self.trial.as_ref().is_some_and(|trial| trial.awaits(reply)) =>
            {
                Front::Trial
            }
            Event::Replied(_) => Front::Play,
            Event::Relisted(..) => Front::Gallery,
            _ if self.sheet == Some(View::Settings)
                && !matches!(event, Event::Tick | Event::Returned(_)) =>
            {
                return if self.tell_options(&event) {
                } else {
                    self.close_sheet(now)
                };
            }
            _ if is_press && self.sheet.is_some() => return self.close_sheet(now),
            Event::FocusGained if self.sheet.is_some() => return,
            Event::Key(..) | Event::Scroll(_) if self.sheet.is_some() => return,
            Event::Key(Key::Character('?'), _) => return self.show(View::Keys, now),
            _ => self.front,
        };
        let orders = match front {
            Front::Play => self
                .play
                .as_mut()
                .map(|play| play.handle(event, now))
                .unwrap_or_default(),
            Front::Trial => self
                .trial
                .as_mut()
                .map(|play| play.handle(event, now))
                .unwrap_or_default(),
            Front::Editor => self
                .editor
                .as_mut()
                .map(|editor| editor.handle(event))
                .unwrap_or_default(),
            Front::Gallery => Vec::from_iter(
                self.galleries
                    .last_mut()
                    .and_then(|it| it.handle(event, now)),
            ),
        };
        orders.into_iter().for_each(|order| self.obey(order, now));
    }

    fn close_sheet(&mut self, now: Time) {
        self.sheet = None;
        self.tell_screen(Event::FocusGained, now);
    }

    /// Opens what `request` comes to, off this thread.
    pub(super) fn fetch(
        &mut self,
        request: impl FnOnce(&Library) -> Request + Send + 'static,
        now: Time,
    ) {
        self.tell_screen(Event::FocusLost, now);
        self.console.clear();
        let (library, store, seeds) = (
            self.library.clone(),
            self.store.clone(),
            Seeds::new(None, self.entropy),
        );
        let open = move || Report::open(&library, store.as_ref(), request(&library), seeds);
        self.obey(Order::Run(Errand::new("Loading…", open)), now);
    }

    /// A shared game of the puzzle in play means that one, wherever its file is.
    pub(super) fn paste(&mut self, text: &str, now: Time) {
        let own = self
            .play
            .as_ref()
            .map(|play| (&play.game().puzzle().metadata.public_name, &play.request));
        let (share, store, seeds) = (
            Share::parse(text).and_then(Result::ok),
            self.store.clone(),
            Seeds::new(None, self.entropy),
        );
        match share
            .zip(own)
            .filter(|(share, (name, _))| share.request.name == **name)
        {
            Some((share, (_, own))) => {
                let (library, request) = (
                    self.library.clone(),
                    Request {
                        name: own.name.clone(),
                        ..share.request.clone()
                    },
                );
                self.tell_screen(Event::FocusLost, now);
                let open = move || {
                    Report::open_with(&library, store.as_ref(), request, seeds, Some(share))
                };
                self.obey(Order::Run(Errand::new("Loading…", open)), now);
            }
            None if text.trim().is_empty() => {
                self.obey(Order::Say("There is no text to paste.".into()), now)
            }
            None => self.obey(Order::Open(Request::new(text.trim())), now),
        }
    }

    pub(super) fn fit_screen(&mut self, now: Time) {
        let viewport = self.viewport();
        self.play
            .iter_mut()
            .chain(&mut self.trial)
            .for_each(|play| play.fit(viewport));
        self.editor
            .iter_mut()
            .for_each(|editor| editor.fit(viewport));
        let gallery = self
            .galleries
            .last_mut()
            .filter(|_| self.front == Front::Gallery);
        let orders = gallery
            .map(|gallery| gallery.fit(viewport))
            .unwrap_or_default();
        orders.into_iter().for_each(|order| self.obey(order, now));
    }

    pub(super) fn show(&mut self, view: View, now: Time) {
        self.tell_screen(Event::FocusLost, now);
        match view {
            View::Gallery if self.galleries.is_empty() => {
                let library = self.library.clone();
                self.obey(
                    Order::Run(Errand::new("Loading…", move || {
                        Report::list(&library, Collection::Library)
                    })),
                    now,
                );
            }
            View::Gallery => {
                self.galleries.iter_mut().for_each(Gallery::refresh);
                self.front = Front::Gallery;
            }
            View::Info | View::Keys | View::Settings => self.sheet = Some(view),
            View::Editor if self.front == Front::Trial => {
                self.editor
                    .as_mut()
                    .zip(self.trial.take())
                    .into_iter()
                    .for_each(|(editor, trial)| editor.come_from(trial.game()));
                self.front = Front::Editor;
            }
            View::Editor | View::Blank => {
                let request = self
                    .play
                    .as_ref()
                    .filter(|_| view == View::Editor)
                    .map(|play| play.request.clone());
                let (library, store) = (self.library.clone(), self.store.clone());
                let open = move || {
                    OpenDocument::read(&library, store, request)
                        .map_or_else(Report::Failed, |it| Report::Document(it.into()))
                };
                self.obey(Order::Run(Errand::new("Loading…", open)), now);
            }
        }
    }

    pub(super) fn edit(&mut self, opened: OpenDocument, now: Time) {
        let mut editor = Editor::new(opened, self.viewport());
        self.play
            .iter()
            .filter(|_| self.front == Front::Play)
            .for_each(|play| editor.come_from(play.game()));
        editor
            .take_orders()
            .into_iter()
            .for_each(|order| self.obey(order, now));
        (self.editor, self.trial, self.front) = (Some(editor), None, Front::Editor);
    }

    pub(super) fn try_out(&mut self, request: Request, sitting: Session) {
        let trial = Play::new(
            request,
            FileDeps::default(),
            sitting,
            Seeds::new(None, self.entropy),
            self.viewport(),
        );
        (self.trial, self.front, self.hint) = (Some(trial), Front::Trial, None);
    }

    /// From a pack or a folder to the gallery before it, and from the library to the game.
    pub(super) fn go_back(&mut self, now: Time) {
        if self.front == Front::Editor {
            (self.editor, self.front) = (
                None,
                if self.play.is_some() {
                    Front::Play
                } else {
                    Front::Gallery
                },
            );
        } else if self
            .galleries
            .pop_if(|gallery| *gallery.collection() != Collection::Library)
            .is_some()
        {
            self.watch_gallery();
            self.show(View::Gallery, now);
        } else if self.trial.is_some() {
            self.front = Front::Trial;
        } else if self.play.is_some() {
            self.front = Front::Play;
        }
        self.tell_screen(Event::FocusGained, now);
    }

    pub(super) fn browse(&mut self, catalogue: Catalogue, deps: FileDeps) {
        self.galleries
            .retain(|gallery| *gallery.collection() != catalogue.collection);
        self.galleries.push(Gallery::new(
            self.library.clone(),
            self.store.clone(),
            catalogue,
            deps,
            self.viewport(),
        ));
        (self.front, self.sheet) = (Front::Gallery, None);
        self.watch_gallery();
    }

    fn watch_gallery(&mut self) {
        let vigil = |it: &Gallery| {
            Vigil::over_gallery(
                self.library.clone(),
                it.collection().clone(),
                it.deps.clone(),
            )
        };
        self.effects
            .extend(self.galleries.last().map(vigil).map(Effect::Watch));
    }

    pub(super) fn sit_down(
        &mut self,
        request: Request,
        deps: FileDeps,
        mut sitting: Session,
        seeds: Seeds,
        now: Time,
    ) {
        self.entropy = Random::new(!self.entropy).bits();
        self.effects.push(Effect::Watch(Vigil::over_puzzle(
            self.library.clone(),
            request.clone(),
            deps.clone(),
        )));
        self.store
            .iter()
            .for_each(|store| store.save_last(session::identity(sitting.puzzle())));
        let note = sitting
            .note
            .take()
            .map(Order::Say)
            .or(Order::warn(&sitting.puzzle().warnings));
        self.obey(note.unwrap_or(Order::Hush), now);
        let mut play = Play::new(request, deps, sitting, seeds, self.viewport());
        play.pointer = self
            .play
            .as_ref()
            .filter(|_| self.front == Front::Play)
            .and_then(|before| before.pointer);
        self.play = Some(play);
        (self.front, self.sheet, self.editor, self.trial) = (Front::Play, None, None, None);
    }

    pub fn cursor(&self) -> Cursor {
        let own = self
            .gallery()
            .map(Gallery::cursor)
            .or(self.editor().map(Editor::cursor))
            .or(self.play().map(Play::cursor));
        own.filter(|_| self.sheet.is_none())
            .unwrap_or(Cursor::Arrow)
    }

    pub fn title(&self) -> String {
        self.gallery()
            .map(Gallery::title)
            .or(self.editor().map(Editor::title))
            .or(self.play().map(Play::title))
            .unwrap_or("Slidebox".into())
    }

    pub(super) fn draw_screen(&self, hint: Option<&str>, now: Time) -> Vec<Item> {
        let way_back =
            (self.front == Front::Trial).then_some("Trying the layout. E goes back to the editor.");
        let play = || self.play().map(|play| play.draw(hint, way_back, now));
        let play = || self.editor().map(|editor| editor.draw(hint)).or_else(play);
        let mut items = self
            .gallery()
            .map(|gallery| gallery.draw(hint, now))
            .or_else(play)
            .unwrap_or_default();
        match (self.sheet, self.play()) {
            (Some(View::Info), Some(play)) => {
                items.extend(sheet::info(self.viewport(), play.game().puzzle()))
            }
            (Some(View::Settings), _) => {
                let file = self
                    .store
                    .as_ref()
                    .map(|store| store.settings_path().display().to_string())
                    .unwrap_or_default();
                items.extend(self.options.draw(&self.settings, &file, self.viewport()));
            }
            (Some(View::Keys), _) => items.extend(sheet::keys(self.viewport())),
            _ => {}
        }
        items
    }

    pub(super) fn screen_wake(&self, now: Time) -> Wake {
        self.gallery()
            .map(|it| it.wake(now))
            .or(self.editor().map(|_| Wake::Never))
            .or(self.play().map(|it| it.wake(now)))
            .unwrap_or(Wake::Never)
    }
}
