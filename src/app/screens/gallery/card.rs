//! One puzzle's card. It is loaded and drawn on a worker thread.

use std::sync::Arc;

use super::card_face::{CardFace, CardStyle};
use super::filter::SearchText;
use super::listing::OWN_PICTURE;
use super::standing::Standing;
use crate::app::task::catch_panic;
use crate::library::{FileDeps, Library, PuzzleSource, Request, pack_of_endless};
use crate::puzzle::{Puzzle, printable};
use crate::render::icon::Icon;
use crate::render::text::Anchor;
use crate::render::{Drawing, DrawingRef, Item};
use crate::script::Diagnostics;
use crate::session::{RequestedPuzzle, SolvedCount};
use crate::store::Store;

/// A card's pixels.
pub struct CardPicture {
    /// The finished picture.
    pub drawing: DrawingRef,
    /// The size and style that it was drawn for.
    pub style: CardStyle,
}

/// What the gallery knows about one puzzle.
pub struct Card {
    /// The text that the filter looks in.
    pub search_text: SearchText,
    /// The card's picture. A card that is far out of view has none.
    pub picture: Option<CardPicture>,
}

/// Loads cards. It can be sent to a worker thread.
#[derive(Clone)]
pub struct CardLoader {
    /// Where the puzzles are found.
    pub library: Library,
    /// Where the player's progress is found.
    pub store: Option<Store>,
}

/// A card that leads to something other than a listed puzzle.
struct ActionCard {
    title: &'static str,
    description: &'static str,
    draw_symbol: fn(&CardFace, CardStyle) -> Item,
}

const ENDLESS_CARD: ActionCard = ActionCard {
    title: "Endless",
    description: "New levels, as hard as you like.",
    draw_symbol: |face, style| {
        let text_style = style.ui.accented(80.0);
        text_style.write("∞", Anchor::Ink, face.preview.centre())
    },
};

const OWN_PICTURE_CARD: ActionCard = ActionCard {
    title: "Your own picture",
    description: "Choose a photo, or paste one, and it is cut into tiles.",
    draw_symbol: |face, style| {
        let icon = Icon::Photo.drawing(70.0 * style.ui.zoom, style.ui.theme.accent);
        icon.at(face.preview.centre())
    },
};

impl ActionCard {
    fn load(&self, style: Option<CardStyle>) -> Card {
        let draw = |style| {
            let face = CardFace::new(style);
            let symbol = (self.draw_symbol)(&face, style);
            bake(face.action(symbol, self.title, self.description), style)
        };
        Card {
            search_text: SearchText::of_card(self.title, self.description),
            picture: style.map(draw),
        }
    }
}

impl CardLoader {
    /// Loads a card, and draws it if `style` is given. Whatever goes wrong is shown on the card, so
    /// that one bad file does not keep the others from appearing.
    pub fn load(&self, name: &str, style: Option<CardStyle>) -> Card {
        if name == OWN_PICTURE {
            return OWN_PICTURE_CARD.load(style);
        }
        if pack_of_endless(name).is_some() {
            return ENDLESS_CARD.load(style);
        }
        let error = match catch_panic(|| self.load_puzzle_card(name, style)) {
            Ok(Ok(card)) => return card,
            Ok(Err(mut errors)) => errors.0.swap_remove(0),
            Err(error) => error.in_file(name),
        };
        Card {
            search_text: SearchText::default(),
            picture: style.map(|style| bake(CardFace::new(style).error(name, &error), style)),
        }
    }

    fn load_puzzle_card(&self, name: &str, style: Option<CardStyle>) -> Result<Card, Diagnostics> {
        let request = Request::new(name);
        let source = self.library.open(&request, &FileDeps::default())?;
        let puzzle = Arc::new(self.shown_puzzle(&source, request)?);
        let mut card = Card {
            search_text: SearchText::of(&puzzle.metadata),
            picture: None,
        };
        if let Some(style) = style {
            let store = self.store.as_ref();
            let face = CardFace::new(style);
            let items = if source.is_pack() {
                face.pack(&puzzle, SolvedCount::of(&source, store))?
            } else {
                let number = (source.puzzle_count() > 1).then(|| source.indices().start + 1);
                face.puzzle(&puzzle, number, Standing::of(&puzzle, store))?
            };
            card.picture = Some(bake(items, style));
        }
        Ok(card)
    }

    /// The puzzle that a card shows. A pack is shown by its first puzzle, under its own title.
    fn shown_puzzle(&self, source: &PuzzleSource, request: Request) -> Result<Puzzle, Diagnostics> {
        let mut puzzle = source.puzzle(source.indices().start)?;
        if source.is_pack() {
            let metadata = &mut puzzle.metadata;
            metadata.title = printable(&source.title());
            metadata.goal_text = Some(format!("A pack of {} puzzles.", source.indices().len()));
            metadata.number_after_title = None;
            return Ok(puzzle);
        }
        let loaded = RequestedPuzzle { request, puzzle };
        let store = self.store.as_ref();
        let chosen = loaded.with_last_choices(&self.library, store, &FileDeps::default());
        Ok(chosen.puzzle)
    }
}

/// Makes the card's pixels now, so that the window's thread need not.
fn bake(items: Vec<Item>, style: CardStyle) -> CardPicture {
    CardPicture {
        drawing: DrawingRef::from(Drawing::group(items)).baked(),
        style,
    }
}
