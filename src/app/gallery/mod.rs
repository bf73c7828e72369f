//! The screen on which a puzzle is chosen: a scrolling grid of cards, of which only those in view are loaded.

mod card;
mod grid;
mod page;
mod stock;

use std::time::Duration;

pub use card::Card;
use grid::Grid;
use stock::Stock;

use super::widgets::Viewport;
use super::{Cursor, Event, Key, Order, Report, View, Wake};
use crate::geometry::{Point, Rect};
use crate::library::{Catalogue, Collection, FileDeps, Library, Request};
use crate::puzzle::Diagnostic;
use crate::store::Store;
use crate::tween::{Easing, Time};

const GLIDE: Duration = Duration::from_millis(140);
const LONGEST_FILTER: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Back,
    Show(View),
    Scrollbar,
    Card(usize),
}

pub struct Gallery {
    stock: Stock,
    /// What the catalogue was first made from.
    pub(super) deps: FileDeps,
    viewport: Viewport,
    grid: Grid,
    /// Where the page is headed, where it set out from, and when.
    scroll: (f64, f64, Time),
    selected: Option<usize>,
    pointer: Option<Point>,
    pressed: Option<Target>,
    failures: Vec<Diagnostic>,
}

impl Gallery {
    pub(super) fn new(
        library: Library,
        store: Option<Store>,
        catalogue: Catalogue,
        deps: FileDeps,
        viewport: Viewport,
    ) -> Self {
        let stock = Stock::new(library, store, catalogue);
        let (grid, (scroll, selected, pointer, pressed, failures)) =
            (Grid::new(viewport, stock.sections()), Default::default());
        Self {
            stock,
            deps,
            viewport,
            grid,
            scroll,
            selected,
            pointer,
            pressed,
            failures,
        }
    }

    pub(super) fn collection(&self) -> &Collection {
        &self.stock.catalogue.collection
    }

    /// The names of the cards in view, and where they are.
    pub fn cards(&self, now: Time) -> Vec<(String, Rect)> {
        let scroll = self.scroll(now);
        self.grid
            .near(scroll, 0.0)
            .map(|card| (self.name(card), self.grid.rect_of(card, scroll)))
            .collect()
    }

    /// Games may have been played since its cards were drawn.
    pub(super) fn refresh(&mut self) {
        self.stock.generation += 1;
    }

    pub(super) fn receive(&mut self, cards: &mut Vec<Card>) {
        if self.stock.receive(cards) {
            self.lay_out();
        }
    }

    /// Fits the page to the window, and asks for the cards that it lacks.
    pub(super) fn fit(&mut self, viewport: Viewport) -> Vec<Order> {
        if viewport != self.viewport {
            let share = self.scroll.0 / self.grid.height;
            self.viewport = viewport;
            self.lay_out();
            self.jump(share * self.grid.height);
        }
        let (in_view, near) = (
            self.grid.near(self.scroll.0, 0.0),
            self.grid.near(self.scroll.0, 2.0),
        );
        let order = in_view
            .clone()
            .chain(in_view.end..near.end)
            .chain((near.start..in_view.start).rev());
        let wanted: Vec<String> = order
            .filter(|_| viewport.size.width > 0)
            .map(|card| self.name(card))
            .collect();
        self.stock.restock(&wanted, self.grid.format)
    }

    pub(super) fn handle(&mut self, event: Event, now: Time) -> Option<Order> {
        match event {
            Event::Key(key, modifiers) if !modifiers.control => return self.key(key, now),
            Event::Key(Key::Character('n'), _) => return Some(Order::Show(View::Blank)),
            Event::PointerMoved(point) => self.pointer = Some(point),
            Event::PointerLeft => self.pointer = None,
            Event::PointerDown => (self.pressed, self.failures) = (self.hovered(), Vec::new()),
            Event::PointerUp => {
                return self
                    .pressed
                    .take()
                    .filter(|&it| self.hovered() == Some(it))
                    .and_then(|it| self.act(it));
            }
            Event::FocusLost => self.pressed = None,
            Event::Scroll(lines) => self.glide(
                self.scroll.0 + f64::from(lines * 110.0 * self.viewport.zoom()),
                now,
            ),
            Event::Relisted(collection, listing) if collection == *self.collection() => {
                self.failures = listing
                    .map(|it| self.stock.relist(it))
                    .err()
                    .map(|diagnostics| diagnostics.0)
                    .unwrap_or_default();
                self.lay_out();
            }
            Event::Returned(report) => {
                if let Report::Failed(diagnostics) = *report {
                    self.failures = diagnostics.0;
                }
            }
            _ => {}
        }
        if let (Some(Target::Scrollbar), Some(pointer)) = (self.pressed, self.pointer) {
            let (view, thumb) = (self.grid.view, self.thumb(now).height);
            let share = (pointer.y - view.y - thumb / 2.0) / (view.height - thumb).max(1.0);
            self.jump(f64::from(share) * self.grid.farthest_scroll());
        }
        None
    }

    fn key(&mut self, key: Key, now: Time) -> Option<Order> {
        self.failures.clear();
        match key {
            Key::Escape if self.stock.filter.is_empty() => return Some(Order::Back),
            Key::Enter => return self.selected.and_then(|card| self.act(Target::Card(card))),
            Key::Escape => self.refilter(String::clear),
            Key::Backspace => self.refilter(|filter| _ = filter.pop()),
            Key::Character(letter) if self.stock.filter.len() < LONGEST_FILTER => {
                self.refilter(|it| it.push(letter))
            }
            key => self.navigate(key, now)?,
        }
        None
    }

    fn refilter(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.stock.filter);
        self.stock.sift();
        self.selected = None;
        self.lay_out();
        self.jump(0.0);
    }

    fn navigate(&mut self, key: Key, now: Time) -> Option<()> {
        let (grid, last) = (&self.grid, self.grid.count().checked_sub(1)?);
        let page = (f64::from(grid.view.height) / grid.pitch()).max(1.0) as usize;
        let rows = |card, count, down| (0..count).fold(card, |card, _| grid.next_row(card, down));
        let card = match (key, self.selected) {
            (Key::Home, _) => 0,
            (Key::End, _) => last,
            (_, None) => grid.near(self.scroll.0, -0.5).start.min(last),
            (Key::Left, Some(card)) => card.saturating_sub(1),
            (Key::Right | Key::Tab, Some(card)) => last.min(card + 1),
            (Key::Up | Key::Down, Some(card)) => rows(card, 1, key == Key::Down),
            (Key::PageUp | Key::PageDown, Some(card)) => rows(card, page, key == Key::PageDown),
            _ => return None,
        };
        let (top, margin) = (grid.top_of(card), f64::from(56.0 * self.viewport.zoom()));
        self.selected = Some(card);
        self.glide(
            self.scroll
                .0
                .max(top + grid.pitch() - f64::from(grid.view.height))
                .min(top - margin),
            now,
        );
        Some(())
    }

    fn act(&self, target: Target) -> Option<Order> {
        match target {
            Target::Back => Some(Order::Back),
            Target::Show(view) => Some(Order::Show(view)),
            Target::Card(card) => Some(Order::Open(Request::new(self.name(card)))),
            Target::Scrollbar => None,
        }
    }

    fn lay_out(&mut self) {
        self.grid = Grid::new(self.viewport, self.stock.sections());
        // While the player types, Enter opens the first that is left.
        let first = (!self.stock.filter.is_empty()).then_some(0);
        self.selected = self
            .selected
            .or(first)
            .and_then(|card| Some(card.min(self.grid.count().checked_sub(1)?)));
        if self.scroll.0 > self.grid.farthest_scroll() {
            self.jump(self.scroll.0);
        }
    }

    fn name(&self, card: usize) -> String {
        self.stock.name(self.grid.locate(card))
    }

    fn jump(&mut self, to: f64) {
        let to = to.clamp(0.0, self.grid.farthest_scroll());
        self.scroll = (to, to, Time::ZERO);
    }

    fn glide(&mut self, to: f64, now: Time) {
        let (to, reach) = (
            to.clamp(0.0, self.grid.farthest_scroll()),
            2.0 * self.grid.pitch(),
        );
        self.scroll = (
            to,
            if self.viewport.speed > 0.0 {
                self.scroll(now).clamp(to - reach, to + reach)
            } else {
                to
            },
            now,
        );
    }

    fn scroll(&self, now: Time) -> f64 {
        let (to, from, since) = self.scroll;
        from + (to - from)
            * f64::from(
                Easing::OUT_QUAD.at(now.saturating_sub(since).div_duration_f32(GLIDE).min(1.0)),
            )
    }

    fn hovered(&self) -> Option<Target> {
        let (pointer, scroll) = (self.pointer?, self.scroll.0);
        if !self.grid.view.contains(pointer) {
            return self
                .buttons()
                .into_iter()
                .find(|(_, rect)| rect.contains(pointer))
                .map(|(target, _)| target);
        }
        let card = self
            .grid
            .near(scroll, 0.0)
            .find(|&card| self.grid.rect_of(card, scroll).contains(pointer));
        card.map(Target::Card)
            .or((pointer.x > self.grid.view.width - self.grid.left).then_some(Target::Scrollbar))
    }

    pub(super) fn cursor(&self) -> Cursor {
        if self
            .hovered()
            .is_some_and(|target| target != Target::Scrollbar)
        {
            Cursor::Pointer
        } else {
            Cursor::Arrow
        }
    }

    pub(super) fn title(&self) -> String {
        format!(
            "{} · Slidebox",
            crate::puzzle::printable(&self.stock.catalogue.title)
        )
    }

    pub(super) fn wake(&self, now: Time) -> Wake {
        if self.scroll.0 != self.scroll.1 && now < self.scroll.2 + GLIDE {
            Wake::NextFrame
        } else {
            Wake::Never
        }
    }
}
