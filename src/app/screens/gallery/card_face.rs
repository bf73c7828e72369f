//! Draws what is on a card.

use std::path::Path;
use std::sync::Arc;

use super::standing::Standing;
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::{Diagnostic, Metadata, Puzzle, printable};
use crate::render::text::{Anchor, Face};
use crate::render::{BoardFrame, BoardView, Drawing, Item, palette};
use crate::session::SolvedCount;
use crate::ui::{Column, UiStyle, difficulty, medals, progress_bar, rounded_rect, wording};

/// How much a card says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardSize {
    /// A card with the goal and the creator, for the library and for folders.
    Full,
    /// A small card, for a level of a pack.
    Compact,
}

/// The sizes of the parts of a card, in points.
pub struct CardMeasures {
    /// The least width of a card.
    pub min_width: f32,
    /// The space between two cards.
    pub gap: f32,
    /// The height of the text below the preview.
    pub text_height: f32,
    padding: f32,
    title_size: f32,
    detail_size: f32,
}

impl CardSize {
    /// The sizes of the card's parts.
    pub fn measures(self) -> CardMeasures {
        match self {
            Self::Full => CardMeasures {
                min_width: 178.0,
                gap: 16.0,
                text_height: 116.0,
                padding: 13.0,
                title_size: 16.0,
                detail_size: 11.5,
            },
            Self::Compact => CardMeasures {
                min_width: 118.0,
                gap: 10.0,
                text_height: 70.0,
                padding: 9.0,
                title_size: 12.5,
                detail_size: 11.0,
            },
        }
    }
}

/// The size and style that a card is drawn for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardStyle {
    /// The card's size in pixels, at the origin.
    pub rect: Rect,
    /// How much the card says.
    pub size: CardSize,
    /// The zoom and colours.
    pub ui: UiStyle,
}

/// A card that is being drawn, with the places of its parts.
pub struct CardFace {
    style: CardStyle,
    measures: CardMeasures,
    items: Vec<Item>,
    /// Where the picture goes.
    pub preview: Rect,
    /// The room for the title and the goal.
    text: Column,
    /// The last line but one.
    detail: Rect,
    /// The last line.
    footer: Rect,
}

/// A label in a card's corner that says how far the player has come.
struct Badge {
    text: &'static str,
    color: Color,
}

const SOLVED_WITH_HELP: Badge = Badge {
    text: "✓ with help",
    color: Color::hex(0xcfc6e8),
};
const IN_PROGRESS: Badge = Badge {
    text: "in progress",
    color: Color::hex(0x9fd0f0),
};

// These sizes are in points.
const LINE_HEIGHT: f32 = 18.0;
const MEDAL: f32 = 17.0;
const BADGE_HEIGHT: f32 = 20.0;
const BADGE_MARGIN: f32 = 6.0;

/// The last part of a puzzle's name or path.
pub fn file_name(name: &str) -> String {
    printable(
        &Path::new(name)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy(),
    )
}

impl CardFace {
    /// An empty card.
    pub fn new(style: CardStyle) -> Self {
        let measures = style.size.measures();
        let zoom = style.ui.zoom;
        let inner = style.rect.inset(measures.padding * zoom);
        let mut text = Column::new(inner, style.ui);
        let preview_height = style.rect.height - (measures.text_height + measures.padding) * zoom;
        let preview = text.take(preview_height.max(0.0));
        text.skip(0.6 * measures.padding);

        let line_height = LINE_HEIGHT * zoom;
        let footer = Rect {
            y: style.rect.bottom() - 0.7 * measures.padding * zoom - line_height,
            height: line_height,
            ..inner
        };
        Self {
            style,
            measures,
            items: vec![style.ui.card(style.rect)],
            preview,
            text,
            detail: footer.shifted(Point::new(0.0, -line_height - zoom)),
            footer,
        }
    }

    /// Draws the card of one puzzle. `number` is its number if it is a level of a pack.
    pub fn puzzle(
        mut self,
        puzzle: &Arc<Puzzle>,
        number: Option<usize>,
        standing: Standing,
    ) -> Result<Vec<Item>, Diagnostic> {
        let metadata = &puzzle.metadata;
        let is_compact = self.style.size == CardSize::Compact;
        self.items.extend(draw_preview(puzzle, self.preview)?);
        if is_compact {
            self.add_title(&level_title(metadata, number));
        } else {
            self.add_title(&metadata.numbered_title());
            self.add_description(metadata.goal_text.as_deref().unwrap_or_default());
        }

        match standing.best {
            Some(best) if is_compact => {
                self.add_detail(&wording::best_result(best, metadata.metric))
            }
            Some(best) => self.add_detail(&format!(
                "Best: {}",
                wording::best_result(best, metadata.metric)
            )),
            None if is_compact => self.add_difficulty(metadata, self.detail),
            None => self.add_detail(metadata.creator.as_deref().unwrap_or_default()),
        }
        self.add_par(metadata);
        if is_compact {
            self.add_medals_to_footer(standing);
        } else {
            self.add_difficulty(metadata, self.footer);
            self.add_medals_to_corner(standing);
        }
        self.add_badge(standing);
        Ok(self.items)
    }

    /// Draws the card of a pack, from its first puzzle under the pack's own title.
    pub fn pack(
        mut self,
        first: &Arc<Puzzle>,
        progress: SolvedCount,
    ) -> Result<Vec<Item>, Diagnostic> {
        let metadata = &first.metadata;
        self.items.extend(draw_preview(first, self.preview)?);
        self.add_title(&metadata.title);
        self.add_description(metadata.goal_text.as_deref().unwrap_or_default());
        self.add_detail(metadata.creator.as_deref().unwrap_or_default());
        self.items
            .extend(progress_bar::draw(progress, self.footer, self.style.ui));
        Ok(self.items)
    }

    /// Draws a card that leads to something other than a listed puzzle.
    pub fn action(mut self, symbol: Item, title: &str, description: &str) -> Vec<Item> {
        self.items.push(symbol);
        self.add_title(title);
        self.add_description(description);
        self.items
    }

    /// Draws the card of a file that does not load.
    pub fn error(mut self, name: &str, error: &Diagnostic) -> Vec<Item> {
        let ui = self.style.ui;
        let background = palette::ERROR.mix(palette::OVERLAY, 0.45);
        let message = match error.location.line {
            Some(line) => {
                let file = file_name(&error.location.file);
                format!("{file}:{line}: {}", error.message)
            }
            None => error.message.clone(),
        };
        let symbol_style = Face::Bold.style(54.0 * ui.zoom, palette::TEXT);
        let name_style = Face::Bold.style(13.5 * ui.zoom, palette::TEXT);
        let message_style = Face::Plain.style(12.0 * ui.zoom, palette::TEXT);
        let mut items = vec![
            rounded_rect(self.style.rect, ui.card_radius(), background),
            symbol_style.write("⚠", Anchor::Ink, self.preview.centre()),
        ];
        items.extend(self.text.paragraph(name_style, &file_name(name), 1));
        let room = self.footer.bottom() - self.text.next.y;
        let max_lines = ((room / message_style.line_height()) as usize).max(1);
        items.extend(self.text.paragraph(message_style, &message, max_lines));
        items
    }

    fn add_title(&mut self, title: &str) {
        let style = match self.style.size {
            CardSize::Full => self.style.ui.heading(self.measures.title_size),
            CardSize::Compact => self.style.ui.plain(self.measures.title_size),
        };
        self.items.extend(self.text.paragraph(style, title, 1));
    }

    fn add_description(&mut self, text: &str) {
        let style = self.style.ui.plain(self.measures.detail_size + 1.0);
        self.items.extend(self.text.paragraph(style, text, 2));
    }

    fn add_detail(&mut self, text: &str) {
        let style = self.style.ui.muted(self.measures.detail_size);
        let line = style.wrap(text, self.detail.width, 1).concat();
        let start = Point::new(self.detail.x, self.detail.centre().y);
        self.items.push(style.write(line, Anchor::Start, start));
    }

    fn add_difficulty(&mut self, metadata: &Metadata, strip: Rect) {
        if let Some(rating) = metadata.difficulty {
            let size = self.measures.detail_size;
            self.items
                .extend(difficulty::draw(rating, strip, size, self.style.ui));
        }
    }

    fn add_par(&mut self, metadata: &Metadata) {
        if let Some(par) = metadata.par {
            let style = self.style.ui.muted(self.measures.detail_size);
            let end = Point::new(self.footer.right(), self.footer.centre().y);
            self.items
                .push(style.write(format!("par {par}"), Anchor::End, end));
        }
    }

    fn add_medals_to_footer(&mut self, standing: Standing) {
        let diameter = (MEDAL * self.style.ui.zoom).round();
        let width = medals::width(standing.medals, diameter);
        let centre = Point::new(self.footer.x + width / 2.0, self.footer.centre().y);
        self.items.extend(medals::draw(
            standing.medals,
            centre,
            diameter,
            self.style.ui,
        ));
    }

    /// Adds the medals on a plate, if any has been earned.
    fn add_medals_to_corner(&mut self, standing: Standing) {
        if standing.medals.earned == 0 {
            return;
        }
        let ui = self.style.ui;
        let diameter = (MEDAL * ui.zoom).round();
        let margin = BADGE_MARGIN * ui.zoom;
        let width = medals::width(standing.medals, diameter) + margin;
        let left = self.style.rect.right() - width - margin;
        let plate = Rect::new(left, margin, width, diameter + margin);
        self.items
            .push(rounded_rect(plate, plate.height, ui.theme.card));
        self.items
            .extend(medals::draw(standing.medals, plate.centre(), diameter, ui));
    }

    fn add_badge(&mut self, standing: Standing) {
        let badge = if standing.is_in_progress {
            IN_PROGRESS
        } else if standing.is_solved && standing.best.is_none() {
            SOLVED_WITH_HELP
        } else {
            return;
        };
        let zoom = self.style.ui.zoom;
        let style = Face::Bold.style(10.5 * zoom, badge.color.readable_text_color());
        let width = style.width(badge.text) + 14.0 * zoom;
        let margin = BADGE_MARGIN * zoom;
        let rect = Rect::new(margin, margin, width, BADGE_HEIGHT * zoom);
        self.items
            .push(rounded_rect(rect, rect.height, badge.color));
        self.items
            .push(style.write(badge.text, Anchor::Middle, rect.centre()));
    }
}

/// A level's title among the other levels of its pack, where the pack's own title says nothing.
fn level_title(metadata: &Metadata, number: Option<usize>) -> String {
    match (number, metadata.number_after_title) {
        (Some(number), Some(_)) => format!("Level {number}"),
        (Some(number), None) if !metadata.title.contains(&number.to_string()) => {
            format!("{number}. {}", metadata.title)
        }
        _ => metadata.numbered_title(),
    }
}

fn draw_preview(puzzle: &Arc<Puzzle>, area: Rect) -> Result<Vec<Item>, Diagnostic> {
    if let Some(picture) = &puzzle.looks.preview {
        let fitted = area.fitting(picture.part.aspect());
        return Ok(vec![
            Drawing::picture(picture, fitted, None).at(Point::default()),
        ]);
    }
    // A picture that is shuffled is easier to recognise whole.
    let own_looks = &puzzle.looks.own.pieces;
    let has_pictures = own_looks.iter().any(|look| look.artwork.is_some());
    let position = match puzzle.solved() {
        Some(solved) if has_pictures && puzzle.deals_vary() => solved,
        _ => puzzle.deal(puzzle.seed(None, 0))?,
    };
    let mut view = BoardView::new(puzzle.clone(), area);
    view.shows_numbers = false;
    let appearance = puzzle.appearance(&position);
    Ok(view.draw(&BoardFrame::at_rest(&puzzle.board, &position, &appearance)))
}
