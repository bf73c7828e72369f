//! Where cards lie on a page that may be millions of rows long.
//!
//! Cards are numbered through all sections. Nothing here goes through them one by one.

use std::ops::Range;

use super::card_face::{CardSize, CardStyle};
use super::continue_bar;
use crate::app::screens::top_bar::{self, MARGIN};
use crate::geometry::Rect;
use crate::library::Place;
use crate::ui::Viewport;

/// The height of a section's heading, in points.
const HEADING_HEIGHT: f32 = 44.0;

/// What a gallery's layout depends on, besides its window and its sections.
#[derive(Clone, Copy)]
pub struct GridKind {
    /// How much each card says.
    pub card_size: CardSize,
    /// Whether there is room above the cards for Continue and the recent puzzles.
    pub has_continue_bar: bool,
}

/// What the grid needs to know about a section.
pub struct SectionSize {
    /// How many cards the section shows.
    pub cards: usize,
    /// Whether the section has a heading.
    pub has_heading: bool,
}

/// Where a section lies on the page.
pub struct SectionLayout {
    /// The numbers of the section's cards.
    pub cards: Range<usize>,
    /// The top of the section's first row, in pixels from the top of the page.
    pub top: f64,
}

/// The layout of a gallery's page. Sizes are in pixels.
pub struct Grid {
    /// The viewport that this was laid out for.
    pub viewport: Viewport,
    /// The kind of gallery that this was laid out for.
    pub kind: GridKind,
    /// The size and style of every card.
    pub card_style: CardStyle,
    /// The part of the window in which the page scrolls.
    pub view: Rect,
    /// The space to the left and to the right of the cards.
    pub margin: f32,
    /// Where each section lies.
    pub sections: Vec<SectionLayout>,
    /// The height of the whole page.
    pub height: f64,
    columns: usize,
    gap: f32,
}

impl Grid {
    /// Lays out sections of these sizes.
    pub fn new(viewport: Viewport, kind: GridKind, sizes: &[SectionSize]) -> Self {
        let window = viewport.rect();
        let ui = viewport.style();
        let pixels = |points: f32| (points * ui.zoom).round();
        let measures = kind.card_size.measures();
        let gap = pixels(measures.gap);
        let margin = pixels(MARGIN);
        let room = (window.width - 2.0 * margin + gap).max(1.0);
        let columns = ((room / (measures.min_width * ui.zoom + gap)) as usize).max(1);
        let card_width = (room / columns as f32 - gap).floor().max(1.0);
        let card_height = (0.8 * card_width + measures.text_height * ui.zoom).round();

        let mut sections = Vec::new();
        let mut first_card = 0;
        let mut top = f64::from(gap / 2.0).round();
        for size in sizes {
            if size.has_heading && size.cards > 0 {
                top += f64::from(pixels(HEADING_HEIGHT));
            }
            sections.push(SectionLayout {
                cards: first_card..first_card + size.cards,
                top,
            });
            first_card += size.cards;
            top += size.cards.div_ceil(columns) as f64 * f64::from(card_height + gap);
        }

        let mut bar_height = pixels(top_bar::HEIGHT);
        if kind.has_continue_bar {
            bar_height += pixels(continue_bar::HEIGHT);
        }
        Self {
            viewport,
            kind,
            card_style: CardStyle {
                rect: Rect::new(0.0, 0.0, card_width, card_height),
                size: kind.card_size,
                ui,
            },
            view: Rect::new(
                0.0,
                bar_height,
                window.width,
                (window.height - bar_height).max(0.0),
            ),
            margin,
            sections,
            height: top + f64::from(gap),
            columns,
            gap,
        }
    }

    /// How many cards there are.
    pub fn card_count(&self) -> usize {
        self.sections.last().map_or(0, |section| section.cards.end)
    }

    /// The distance from the top of one row to the top of the next.
    pub fn row_pitch(&self) -> f64 {
        f64::from(self.card_style.rect.height + self.gap)
    }

    /// The scroll position at which the end of the page is in view.
    pub fn max_scroll(&self) -> f64 {
        (self.height - f64::from(self.view.height)).max(0.0)
    }

    /// The section and place of the card that has this number.
    pub fn place_of(&self, card: usize) -> Place {
        let section = self
            .sections
            .partition_point(|section| section.cards.end <= card);
        Place {
            section,
            index: card - self.sections[section].cards.start,
        }
    }

    /// The number of the card at a place, if there is such a card.
    pub fn card_at(&self, place: Place) -> Option<usize> {
        self.sections
            .get(place.section)?
            .cards
            .clone()
            .nth(place.index)
    }

    /// The top of a card, from the top of the page.
    pub fn top_of(&self, card: usize) -> f64 {
        let place = self.place_of(card);
        self.sections[place.section].top + (place.index / self.columns) as f64 * self.row_pitch()
    }

    /// Where a card is in the window, at a scroll position.
    pub fn rect_of(&self, card: usize, scroll: f64) -> Rect {
        let size = self.card_style.rect;
        Rect {
            x: self.margin + self.column_of(card) as f32 * (size.width + self.gap),
            y: self.view.y + (self.top_of(card) - scroll).round() as f32,
            ..size
        }
    }

    /// The cards that are at least partly in view at a scroll position.
    pub fn cards_in_view(&self, scroll: f64) -> Range<usize> {
        self.cards_near_view(scroll, 0.0)
    }

    /// The cards that are within `rows` of being in view. A negative `rows` leaves out the edges.
    pub fn cards_near_view(&self, scroll: f64, rows: f64) -> Range<usize> {
        let top = scroll - (1.0 + rows) * self.row_pitch();
        let bottom = scroll + f64::from(self.view.height) + rows * self.row_pitch();
        self.cards_starting_above(top)..self.cards_starting_above(bottom)
    }

    /// The card in the same column of the next row, or of the previous one. If there is no such
    /// row, it is `card` itself.
    pub fn card_in_next_row(&self, card: usize, down: bool) -> usize {
        let column = self.column_of(card);
        let row_start = card - column;
        let in_other_row = if down {
            let row_end = (row_start + self.columns).min(self.section_end(card));
            Some(row_end).filter(|&next| next < self.card_count())
        } else {
            row_start.checked_sub(1)
        };
        match in_other_row {
            Some(other) => {
                (other - self.column_of(other) + column).min(self.section_end(other) - 1)
            }
            None => card,
        }
    }

    fn column_of(&self, card: usize) -> usize {
        self.place_of(card).index % self.columns
    }

    /// The number after that of the last card in a card's section.
    fn section_end(&self, card: usize) -> usize {
        self.sections[self.place_of(card).section].cards.end
    }

    /// How many cards have their top above `level` on the page.
    fn cards_starting_above(&self, level: f64) -> usize {
        let count_in = |section: &SectionLayout| {
            let rows = ((level - section.top) / self.row_pitch()).ceil() as usize;
            (rows * self.columns).min(section.cards.len())
        };
        self.sections.iter().map(count_in).sum()
    }
}
