//! The cards that have been loaded, which of them pass the filter, and which to load next.

use std::collections::HashMap;

use super::card::{Card, CardLoader, CardPicture};
use super::card_face::{CardStyle, file_name};
use super::filter::{Filter, Rank, SearchText};
use super::grid::SectionSize;
use crate::app::environment::Environment;
use crate::app::screen::Context;
use crate::app::task::Task;
use crate::library::{Catalogue, Collection, Place, Section};

/// In a section with more puzzles than this, the filter does not load them to search their text. It
/// takes words of a file's name there or, in a pack, a puzzle's number.
const MAX_SEARCHED: usize = 5000;
/// Reading the text of this many puzzles is quick enough for Enter to wait for it.
const MAX_AWAITED: usize = 300;
/// How many batches are loaded at once.
const MAX_BATCHES: usize = 2;
/// Cards that are to be drawn come in small batches, so that scrolling soon changes what is loaded.
const DRAWN_PER_BATCH: usize = 2;
const READ_PER_BATCH: usize = 40;

struct CachedCard {
    card: Card,
    /// The cache's generation when the card began to load.
    generation: u64,
}

/// A puzzle that passes the filter.
#[derive(Clone, Copy)]
struct Match {
    rank: Rank,
    place: Place,
}

/// Some cards that are being loaded.
struct Batch {
    names: Vec<String>,
    generation: u64,
    task: Task<Vec<Card>>,
}

/// The cards of one collection.
pub struct CardCache {
    catalogue: Catalogue,
    loader: CardLoader,
    cards: HashMap<String, CachedCard>,
    batches: Vec<Batch>,
    /// Cards from an earlier generation are loaded again, and stay on show until then.
    generation: u64,
    filter: Filter,
    /// The puzzles that pass the filter, the best first. `None` with no filter.
    matches: Option<Vec<Match>>,
}

impl CardCache {
    /// A cache with no card loaded yet.
    pub fn new(catalogue: Catalogue, env: &Environment) -> Self {
        Self {
            catalogue,
            loader: CardLoader {
                library: env.library.silenced(),
                store: env.store.clone(),
            },
            cards: HashMap::new(),
            batches: Vec::new(),
            generation: 0,
            filter: Filter::default(),
            matches: None,
        }
    }

    /// The names of the collection's puzzles.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// Replaces the list of puzzles, and has every card loaded again.
    pub fn set_catalogue(&mut self, catalogue: Catalogue) {
        self.catalogue = catalogue;
        self.invalidate();
        self.apply_filter();
    }

    /// Has every card loaded again.
    pub fn invalidate(&mut self) {
        self.generation += 1;
    }

    /// Frees every card, and stops loading any.
    pub fn clear(&mut self) {
        self.cards.clear();
        self.batches.clear();
    }

    /// Shows only the puzzles that have every word of `filter`, in one section and the best first.
    pub fn set_filter(&mut self, filter: &str) {
        self.filter = Filter::new(filter);
        self.apply_filter();
    }

    /// Whether only the puzzles that pass a filter are shown.
    pub fn is_filtered(&self) -> bool {
        self.matches.is_some()
    }

    /// How many cards each section shows.
    pub fn section_sizes(&self) -> Vec<SectionSize> {
        if let Some(matches) = &self.matches {
            return vec![SectionSize {
                cards: matches.len(),
                has_heading: false,
            }];
        }
        let size = |section: &Section| SectionSize {
            cards: section.count,
            has_heading: !section.title.is_empty(),
        };
        self.catalogue.sections.iter().map(size).collect()
    }

    /// The name that opens the puzzle whose card is shown at `place`.
    pub fn name(&self, place: Place) -> String {
        match &self.matches {
            Some(matches) => self.catalogue.name(matches[place.index].place),
            None => self.catalogue.name(place),
        }
    }

    /// Whether a better match may yet be found, and soon enough to wait for.
    pub fn will_soon_rank_again(&self) -> bool {
        let count: usize = self
            .catalogue
            .sections
            .iter()
            .map(|section| section.count)
            .sum();
        let is_unread = |name: String| self.current_card(&name).is_none();
        self.is_filtered() && count <= MAX_AWAITED && self.catalogue.names().any(is_unread)
    }

    /// A card's picture, if it has been drawn.
    pub fn picture(&self, name: &str) -> Option<&CardPicture> {
        self.cards.get(name)?.card.picture.as_ref()
    }

    /// Whether the filter searches the text of every puzzle.
    pub fn searches_all_text(&self) -> bool {
        let mut sections = self.catalogue.sections.iter();
        sections.all(|section| section.count <= MAX_SEARCHED)
    }

    /// Whether any cards are being loaded.
    pub fn is_loading(&self) -> bool {
        !self.batches.is_empty()
    }

    /// Takes the cards that have finished loading, and returns whether there were any.
    pub fn take_loaded(&mut self) -> bool {
        let batch_count = self.batches.len();
        for batch in std::mem::take(&mut self.batches) {
            let Some(result) = batch.task.poll() else {
                self.batches.push(batch);
                continue;
            };
            // A card's own failure is on the card, so a batch has no error to report.
            for (name, card) in batch.names.into_iter().zip(result.unwrap_or_default()) {
                self.cards.insert(
                    name,
                    CachedCard {
                        card,
                        generation: batch.generation,
                    },
                );
            }
        }
        let has_new_cards = self.batches.len() < batch_count;
        if has_new_cards {
            self.apply_filter_to_text();
        }
        has_new_cards
    }

    /// Starts drawing the `wanted` cards, in that order, and frees the pictures of all others.
    /// With a filter, it then reads the text of the rest.
    pub fn load(&mut self, wanted: &[String], style: CardStyle, context: &mut Context) {
        self.forget_all_but(wanted);
        while self.batches.len() < MAX_BATCHES {
            let to_draw = self.next_to_draw(wanted, style);
            if !to_draw.is_empty() {
                self.start_batch(to_draw, Some(style), context);
                continue;
            }
            let to_read = self.next_to_read();
            if to_read.is_empty() {
                break;
            }
            self.start_batch(to_read, None, context);
        }
    }

    fn forget_all_but(&mut self, wanted: &[String]) {
        for (name, cached) in &mut self.cards {
            if cached.card.picture.is_some() && !wanted.contains(name) {
                cached.card.picture = None;
            }
        }
        if self.matches.is_none() {
            self.cards.retain(|_, cached| cached.card.picture.is_some());
        }
    }

    fn next_to_draw(&self, wanted: &[String], style: CardStyle) -> Vec<String> {
        let is_drawn = |name: &str| {
            let picture = self
                .current_card(name)
                .and_then(|card| card.picture.as_ref());
            picture.is_some_and(|picture| picture.style == style)
        };
        let missing = wanted
            .iter()
            .filter(|name| !is_drawn(name) && !self.is_in_a_batch(name));
        missing.take(DRAWN_PER_BATCH).cloned().collect()
    }

    fn next_to_read(&self) -> Vec<String> {
        if self.matches.is_none() {
            return Vec::new();
        }
        let searched = self
            .catalogue
            .sections
            .iter()
            .filter(|section| section.count <= MAX_SEARCHED);
        searched
            .flat_map(|section| (0..section.count).map(|index| section.name(index)))
            .filter(|name| self.current_card(name).is_none() && !self.is_in_a_batch(name))
            .take(READ_PER_BATCH)
            .collect()
    }

    fn start_batch(&mut self, names: Vec<String>, style: Option<CardStyle>, context: &mut Context) {
        let loader = self.loader.clone();
        let to_load = names.clone();
        let task = context.spawn("cards", move || {
            to_load
                .iter()
                .map(|name| loader.load(name, style))
                .collect()
        });
        self.batches.push(Batch {
            names,
            generation: self.generation,
            task,
        });
    }

    /// A card, unless it is missing or has to be loaded again.
    fn current_card(&self, name: &str) -> Option<&Card> {
        let cached = self.cards.get(name)?;
        (cached.generation == self.generation).then_some(&cached.card)
    }

    fn is_in_a_batch(&self, name: &str) -> bool {
        let mut loading = self.batches.iter().flat_map(|batch| &batch.names);
        loading.any(|loading| loading == name)
    }

    fn apply_filter(&mut self) {
        self.matches = (!self.filter.is_empty()).then(|| {
            let sections = 0..self.catalogue.sections.len();
            let large = sections.filter(|&section| !self.is_text_searched(section));
            large.flat_map(|section| self.matches_in(section)).collect()
        });
        self.apply_filter_to_text();
    }

    /// Applies the filter again to the sections in which it searches the cards' text.
    fn apply_filter_to_text(&mut self) {
        let Some(mut matches) = self.matches.take() else {
            return;
        };
        matches.retain(|found| !self.is_text_searched(found.place.section));
        for section in 0..self.catalogue.sections.len() {
            if self.is_text_searched(section) {
                matches.extend(self.matches_in(section));
            }
        }
        matches.sort_by_key(|found| (found.rank, found.place.section, found.place.index));
        self.matches = Some(matches);
    }

    fn is_text_searched(&self, section: usize) -> bool {
        self.catalogue.sections[section].count <= MAX_SEARCHED
    }

    fn matches_in(&self, section: usize) -> Vec<Match> {
        let indices = 0..self.catalogue.sections[section].count;
        let is_pack = matches!(self.catalogue.collection, Collection::Pack(_));
        let typed_index = self
            .filter
            .number()
            .and_then(|number| number.checked_sub(1));
        let numbered_level = typed_index.filter(|index| is_pack && indices.contains(index));
        let match_at = |index| {
            let place = Place { section, index };
            let rank = if Some(index) == numbered_level {
                Rank::WholeTitle
            } else {
                self.rank_by_text(&self.catalogue.name(place))?
            };
            Some(Match { rank, place })
        };
        if is_pack && !self.is_text_searched(section) {
            return Vec::from_iter(numbered_level.and_then(match_at));
        }
        indices.filter_map(match_at).collect()
    }

    /// How well the puzzle `name` matches, by its file's name and by any text that has been read.
    fn rank_by_text(&self, name: &str) -> Option<Rank> {
        let unread = SearchText::default();
        let text = self
            .cards
            .get(name)
            .map_or(&unread, |cached| &cached.card.search_text);
        self.filter.rank(text, &file_name(name))
    }
}
