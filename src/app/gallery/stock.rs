//! The cards that have been loaded, which ones the filter lets through, and which to load next.

use std::collections::{HashMap, HashSet};

use super::card::{Card, Format, file_name, folded};
use crate::app::{Event, Order};
use crate::library::{Catalogue, Library};
use crate::render::DrawingRef;
use crate::store::Store;

/// A section with more than this is not read through for the filter, which takes a puzzle's number there.
const MOST_SEARCHED: usize = 5000;
const JOBS: usize = 2;
/// Cards to a job: few if they are to be drawn, so that scrolling soon changes what is loaded.
const DRAWN: usize = 2;
const READ: usize = 40;

pub struct Stock {
    pub catalogue: Catalogue,
    pub filter: String,
    library: Library,
    store: Option<Store>,
    pub generation: u64,
    cards: HashMap<String, Card>,
    /// What each job that is out is loading.
    loading: Vec<HashSet<String>>,
    /// For each section, the entries that pass the filter, if there is one.
    picks: Option<Vec<Vec<usize>>>,
}

impl Stock {
    pub fn new(mut library: Library, store: Option<Store>, catalogue: Catalogue) -> Self {
        library.log = crate::script::silence();
        let (cards, loading) = Default::default();
        Self {
            catalogue,
            filter: String::new(),
            library,
            store,
            generation: 0,
            cards,
            loading,
            picks: None,
        }
    }

    /// Old cards stay on show until their successors are drawn.
    pub fn relist(&mut self, catalogue: Catalogue) {
        (self.catalogue, self.generation) = (catalogue, self.generation + 1);
        self.sift();
    }

    /// Returns whether any of them were asked for here.
    pub fn receive(&mut self, cards: &mut Vec<Card>) -> bool {
        let job = self
            .loading
            .iter()
            .position(|names| cards.first().is_some_and(|it| names.contains(&it.name)));
        let Some(job) = job else { return false };
        self.loading.swap_remove(job);
        self.cards
            .extend(cards.drain(..).map(|card| (card.name.clone(), card)));
        self.sift();
        true
    }

    pub fn sift(&mut self) {
        let filter = folded(&self.filter);
        let passes = |name: String| {
            let (own, file) = (
                self.cards.get(&name).map_or("", |card| &card.words),
                folded(&file_name(&name)),
            );
            filter
                .split_whitespace()
                .all(|word| own.contains(word) || file.contains(word))
        };
        let number = filter
            .trim_matches(['#', ' '])
            .parse::<usize>()
            .ok()
            .and_then(|it| it.checked_sub(1));
        let picks = self
            .catalogue
            .sections
            .iter()
            .map(|section| match section.count {
                count @ ..=MOST_SEARCHED => (0..count)
                    .filter(|&index| passes(section.name(index)))
                    .collect(),
                count => Vec::from_iter(number.filter(|&index| index < count)),
            });
        self.picks = (!filter.trim().is_empty()).then(|| picks.collect());
    }

    /// For each section, how many cards are shown and whether it has a heading.
    pub fn sections(&self) -> impl Iterator<Item = (usize, bool)> {
        self.catalogue
            .sections
            .iter()
            .enumerate()
            .map(|(index, section)| {
                (
                    self.picks
                        .as_ref()
                        .map_or(section.count, |picks| picks[index].len()),
                    !section.title.is_empty(),
                )
            })
    }

    pub fn name(&self, (section, place): (usize, usize)) -> String {
        self.catalogue.sections[section].name(
            self.picks
                .as_ref()
                .map_or(place, |picks| picks[section][place]),
        )
    }

    pub fn art(&self, name: &str) -> Option<&(DrawingRef, Format)> {
        self.cards.get(name)?.art.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        !self.loading.is_empty()
    }

    /// Asks for the `wanted` cards, in that order, and forgets the pixels of all others.
    pub fn restock(&mut self, wanted: &[String], format: Format) -> Vec<Order> {
        let searching = self.picks.is_some();
        self.cards.retain(|name, card| {
            card.art = card.art.take().filter(|_| wanted.contains(name));
            searching || card.art.is_some()
        });
        let mut orders = Vec::new();
        while self.loading.len() < JOBS {
            let idle = |name: &String| !self.loading.iter().any(|names| names.contains(name));
            let fresh = |name: &String| {
                self.cards
                    .get(name)
                    .filter(|card| card.generation == self.generation)
            };
            let undrawn = |name: &&String| {
                idle(name)
                    && fresh(name)
                        .and_then(|it| it.art.as_ref())
                        .is_none_or(|it| it.1 != format)
            };
            let (mut names, mut format): (Vec<String>, _) = (
                wanted.iter().filter(undrawn).take(DRAWN).cloned().collect(),
                Some(format),
            );
            if names.is_empty() && searching {
                let small = self
                    .catalogue
                    .sections
                    .iter()
                    .filter(|section| section.count <= MOST_SEARCHED);
                let all =
                    small.flat_map(|section| (0..section.count).map(|index| section.name(index)));
                (names, format) = (
                    all.filter(|name| idle(name) && fresh(name).is_none())
                        .take(READ)
                        .collect(),
                    None,
                );
            }
            if names.is_empty() {
                break;
            }
            self.loading.push(names.iter().cloned().collect());
            let (library, store, generation) =
                (self.library.clone(), self.store.clone(), self.generation);
            let load = move || {
                Event::Cards(
                    names
                        .into_iter()
                        .map(|it| Card::load(&library, store.as_ref(), it, generation, format))
                        .collect(),
                )
            };
            orders.push(Order::Spawn(Box::new(load)));
        }
        orders
    }
}
