//! The cards that have been loaded, which of them pass the filter, and which to load next.

use std::collections::HashMap;

use super::card::{Card, CardLoader, CardPicture, CardStyle, file_name, search_form};
use super::grid::{CardPlace, SectionSize};
use crate::app::environment::Environment;
use crate::app::screen::Context;
use crate::app::task::Task;
use crate::library::{Catalogue, Collection, Section};

/// In a section with more puzzles than this, the filter does not load them to search their text. It
/// takes words of a file's name there or, in a pack, a puzzle's number.
const MAX_SEARCHED: usize = 5000;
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
    /// The filter, as `search_form` gives it.
    filter: String,
    /// For each section, the indices of the puzzles that pass the filter. `None` with no filter.
    matches: Option<Vec<Vec<usize>>>,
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
            filter: String::new(),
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

    /// Shows only the puzzles that have every word of `filter`.
    pub fn set_filter(&mut self, filter: &str) {
        self.filter = search_form(filter);
        self.apply_filter();
    }

    /// How many cards each section shows.
    pub fn section_sizes(&self) -> Vec<SectionSize> {
        let size = |(index, section): (usize, &Section)| SectionSize {
            cards: match &self.matches {
                Some(matches) => matches[index].len(),
                None => section.count,
            },
            has_heading: !section.title.is_empty(),
        };
        self.catalogue
            .sections
            .iter()
            .enumerate()
            .map(size)
            .collect()
    }

    /// The name that opens the puzzle whose card is shown at `place`.
    pub fn name(&self, place: CardPlace) -> String {
        let index = match &self.matches {
            Some(matches) => matches[place.section][place.index],
            None => place.index,
        };
        self.catalogue.sections[place.section].name(index)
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
        self.matches = if self.filter.trim().is_empty() {
            None
        } else {
            Some(
                self.catalogue
                    .sections
                    .iter()
                    .map(|section| self.matches_in(section))
                    .collect(),
            )
        };
    }

    /// Applies the filter again to the sections in which it searches the cards' text.
    fn apply_filter_to_text(&mut self) {
        let Some(mut matches) = self.matches.take() else {
            return;
        };
        for (section, matches) in self.catalogue.sections.iter().zip(&mut matches) {
            if section.count <= MAX_SEARCHED {
                *matches = self.matches_in(section);
            }
        }
        self.matches = Some(matches);
    }

    fn matches_in(&self, section: &Section) -> Vec<usize> {
        let indices = 0..section.count;
        if section.count <= MAX_SEARCHED {
            let passes = |&index: &usize| {
                let name = section.name(index);
                let cached = self.cards.get(&name);
                self.passes_filter(&name, cached.map_or("", |cached| &cached.card.search_text))
            };
            return indices.filter(passes).collect();
        }
        if !matches!(self.catalogue.collection, Collection::Pack(_)) {
            let passes = |&index: &usize| self.passes_filter(&section.name(index), "");
            return indices.filter(passes).collect();
        }
        match self.filter.trim_matches(['#', ' ']).parse::<usize>() {
            Ok(number) if (1..=section.count).contains(&number) => vec![number - 1],
            _ => Vec::new(),
        }
    }

    /// Whether every word of the filter is in `text`, or in the file name of the puzzle `name`.
    fn passes_filter(&self, name: &str, text: &str) -> bool {
        let file = search_form(&file_name(name));
        self.filter
            .split_whitespace()
            .all(|word| text.contains(word) || file.contains(word))
    }
}
