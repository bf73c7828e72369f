//! The cards that have been loaded, which of them pass the filter, and which to load next.

use std::collections::HashMap;

use super::card::{Card, CardLoader, CardPicture, CardStyle, file_name, search_form};
use super::grid::{CardPlace, SectionSize};
use crate::app::environment::Environment;
use crate::app::screen::Context;
use crate::app::task::Task;
use crate::library::{Catalogue, Section};

/// A section with more puzzles than this is not searched by text. The filter takes a number there.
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
        let mut library = env.library.clone();
        library.log = crate::script::silent_log();
        Self {
            catalogue,
            loader: CardLoader {
                library,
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
            self.apply_filter();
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

    fn matches_in(&self, section: &Section) -> Vec<usize> {
        if section.count <= MAX_SEARCHED {
            return (0..section.count)
                .filter(|&index| self.passes_filter(&section.name(index)))
                .collect();
        }
        match self.filter.trim_matches(['#', ' ']).parse::<usize>() {
            Ok(number) if (1..=section.count).contains(&number) => vec![number - 1],
            _ => Vec::new(),
        }
    }

    fn passes_filter(&self, name: &str) -> bool {
        let text = self
            .cards
            .get(name)
            .map_or("", |cached| &cached.card.search_text);
        let file = search_form(&file_name(name));
        self.filter
            .split_whitespace()
            .all(|word| text.contains(word) || file.contains(word))
    }
}
