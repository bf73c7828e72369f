//! Which screen is in front, and the ways from one to another.

use super::errand::Errand;
use super::gallery::Gallery;
use super::play::{Play, Seeds};
use super::{App, Cursor, Effect, Event, Key, Modifiers, Order, Report, View, Vigil, Wake, sheet};
use crate::game::Game;
use crate::library::{Catalogue, Collection, Footprint, Request};
use crate::puzzle::Random;
use crate::render::Item;
use crate::tween::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    Play,
    Gallery,
}

impl App {
    pub(super) fn tell_screen(&mut self, event: Event, now: Time) {
        let is_press = matches!(
            event,
            Event::Key(_, Modifiers { repeat: false, .. }) | Event::PointerDown | Event::RightClick
        );
        let is_the_game_s = match &event {
            Event::Returned(report) => matches!(**report, Report::Dealt(_) | Report::CarriedOver(_)),
            event => matches!(event, Event::Reloaded(..) | Event::Replied(_)),
        };
        let front = match event {
            _ if is_the_game_s => Front::Play,
            Event::Relisted(..) => Front::Gallery,
            _ if is_press && self.sheet.take().is_some() => return,
            Event::Key(..) | Event::Scroll(_) if self.sheet.is_some() => return,
            Event::Key(Key::Character('?'), _) => return self.show(View::Keys, now),
            _ => self.front,
        };
        let orders = match front {
            Front::Play => self.play.as_mut().map(|play| play.handle(event, now)).unwrap_or_default(),
            Front::Gallery => Vec::from_iter(self.galleries.last_mut().and_then(|it| it.handle(event, now))),
        };
        orders.into_iter().for_each(|order| self.obey(order, now));
    }

    pub(super) fn fit_screen(&mut self, now: Time) {
        let viewport = self.viewport();
        match self.front {
            Front::Play => self.play.iter_mut().for_each(|play| play.fit(viewport)),
            Front::Gallery => {
                let orders = self.galleries.last_mut().map(|gallery| gallery.fit(viewport));
                orders.into_iter().flatten().for_each(|order| self.obey(order, now));
            }
        }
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
            View::Gallery => self.front = Front::Gallery,
            View::Info | View::Keys => self.sheet = Some(view),
        }
    }

    /// From a pack or a folder to the gallery before it, and from the library to the game.
    pub(super) fn go_back(&mut self, now: Time) {
        if self.galleries.pop_if(|gallery| *gallery.collection() != Collection::Library).is_some() {
            self.watch_gallery();
            self.show(View::Gallery, now);
        } else if self.play.is_some() {
            self.front = Front::Play;
        }
    }

    pub(super) fn browse(&mut self, catalogue: Catalogue, footprint: Footprint) {
        self.galleries.retain(|gallery| *gallery.collection() != catalogue.collection);
        self.galleries.push(Gallery::new(self.library.clone(), catalogue, footprint, self.viewport()));
        (self.front, self.sheet) = (Front::Gallery, None);
        self.watch_gallery();
    }

    fn watch_gallery(&mut self) {
        let vigil = |it: &Gallery| {
            Vigil::over_gallery(self.library.clone(), it.collection().clone(), it.footprint.clone())
        };
        self.effects.extend(self.galleries.last().map(vigil).map(Effect::Watch));
    }

    pub(super) fn sit_down(
        &mut self,
        request: Request,
        footprint: Footprint,
        game: Game,
        seeds: Seeds,
        now: Time,
    ) {
        self.entropy = Random::new(!self.entropy).bits();
        self.effects.push(Effect::Watch(Vigil::over_puzzle(
            self.library.clone(),
            request.clone(),
            footprint,
        )));
        self.obey(Order::warn(&game.puzzle().warnings).unwrap_or(Order::Hush), now);
        let pointer = self.play.as_ref().filter(|_| self.front == Front::Play).and_then(Play::pointer);
        self.play = Some(Play::new(request, game, seeds, self.viewport(), pointer));
        (self.front, self.sheet) = (Front::Play, None);
    }

    pub fn cursor(&self) -> Cursor {
        let own = self.gallery().map(Gallery::cursor).or(self.play().map(Play::cursor));
        own.filter(|_| self.sheet.is_none()).unwrap_or(Cursor::Arrow)
    }

    pub fn title(&self) -> String {
        self.gallery().map(Gallery::title).or(self.play().map(Play::title)).unwrap_or("Slidebox".into())
    }

    pub(super) fn draw_screen(&self, hint: Option<&str>, now: Time) -> Vec<Item> {
        let play = || self.play().map(|play| play.draw(hint, now));
        let mut items =
            self.gallery().map(|gallery| gallery.draw(hint, now)).or_else(play).unwrap_or_default();
        match (self.sheet, self.play()) {
            (Some(View::Info), Some(play)) => {
                items.extend(sheet::info(self.viewport(), play.game().puzzle()))
            }
            (Some(View::Keys), _) => items.extend(sheet::keys(self.viewport())),
            _ => {}
        }
        items
    }

    pub(super) fn screen_wake(&self, now: Time) -> Wake {
        self.gallery().map(|it| it.wake(now)).or(self.play().map(|it| it.wake(now))).unwrap_or(Wake::Never)
    }
}
