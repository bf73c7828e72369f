//! One puzzle's card. It is loaded and drawn on a worker thread.

use std::path::Path;
use std::sync::Arc;

use crate::app::task::catch_panic;
use crate::geometry::{Color, Point, Rect};
use crate::library::{FileDeps, Library, Request, pack_of_endless};
use crate::puzzle::{Diagnostic, Metadata, Puzzle, printable};
use crate::render::text::{Anchor, Face};
use crate::render::{BoardFrame, BoardView, Drawing, DrawingRef, Item, palette};
use crate::script::Diagnostics;
use crate::session::statistics::Best;
use crate::session::{self, RequestedPuzzle};
use crate::store::Store;
use crate::ui::{Column, UiStyle, difficulty_stars, rounded_rect};

/// The height of the text below a card's preview, in points.
pub const TEXT_HEIGHT: f32 = 116.0;
const PADDING: f32 = 13.0;

const ENDLESS_TITLE: &str = "Endless";

/// The size and style that a card is drawn for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardStyle {
    /// The card's size in pixels, at the origin.
    pub rect: Rect,
    /// The zoom and colours.
    pub ui: UiStyle,
}

/// A card's pixels.
pub struct CardPicture {
    /// The finished picture.
    pub drawing: DrawingRef,
    /// The size and style that it was drawn for.
    pub style: CardStyle,
}

/// What the gallery knows about one puzzle.
pub struct Card {
    /// The text that the filter looks in, as `search_form` gives it.
    pub search_text: String,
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

/// A label in a card's corner that says how far the player has come.
struct Badge {
    text: &'static str,
    color: Color,
}

/// The puzzle that a card shows. A pack is shown by its first puzzle, under the pack's own title.
struct Subject {
    puzzle: Arc<Puzzle>,
    is_pack: bool,
}

/// Text in lower case and without accents, so that `ane` finds `Âne`.
pub fn search_form(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

/// The last part of a puzzle's name or path.
pub fn file_name(name: &str) -> String {
    printable(
        &Path::new(name)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy(),
    )
}

impl CardLoader {
    /// Loads a card, and draws it if `style` is given. Whatever goes wrong is shown on the card, so
    /// that one bad file does not keep the others from appearing.
    pub fn load(&self, name: &str, style: Option<CardStyle>) -> Card {
        let error = match catch_panic(|| self.try_load(name, style)) {
            Ok(Ok(card)) => return card,
            Ok(Err(mut errors)) => errors.0.swap_remove(0),
            Err(error) => error.in_file(name),
        };
        Card {
            search_text: String::new(),
            picture: style.map(|style| bake(draw_error(name, &error, style), style)),
        }
    }

    fn try_load(&self, name: &str, style: Option<CardStyle>) -> Result<Card, Diagnostics> {
        if pack_of_endless(name).is_some() {
            return Ok(Card {
                search_text: search_form(ENDLESS_TITLE),
                picture: style.map(|style| bake(draw_endless(style), style)),
            });
        }
        let subject = self.load_subject(name)?;
        let mut picture = None;
        if let Some(style) = style {
            let badge = self.badge(&subject);
            picture = Some(bake(draw_puzzle(&subject.puzzle, badge, style)?, style));
        }
        Ok(Card {
            search_text: search_text(&subject.puzzle.metadata),
            picture,
        })
    }

    fn load_subject(&self, name: &str) -> Result<Subject, Diagnostics> {
        let request = Request::new(name);
        let files = FileDeps::default();
        let source = self.library.open(&request, &files)?;
        let mut puzzle = source.puzzle(source.indices().start)?;
        if source.is_pack() {
            let metadata = &mut puzzle.metadata;
            metadata.title = printable(&source.title());
            metadata.goal_text = Some(format!("A pack of {} puzzles.", source.indices().len()));
            metadata.number_after_title = None;
            metadata.difficulty = None;
            metadata.par = None;
        } else {
            let loaded = RequestedPuzzle { request, puzzle };
            let chosen = loaded.with_last_choices(&self.library, self.store.as_ref(), &files);
            puzzle = chosen.puzzle;
        }
        Ok(Subject {
            puzzle: Arc::new(puzzle),
            is_pack: source.is_pack(),
        })
    }

    fn badge(&self, subject: &Subject) -> Option<Badge> {
        if subject.is_pack {
            return None;
        }
        let store = self.store.as_ref()?;
        let key = session::save_key(&subject.puzzle);
        let metadata = &subject.puzzle.metadata;
        let wins = store.wins(&key);
        match (Best::of(&wins, metadata.metric), metadata.par) {
            (Some(best), Some(par)) if best.length <= par => Some(Badge::AT_PAR),
            (Some(_), _) => Some(Badge::SOLVED),
            (None, _) if !wins.is_empty() => Some(Badge::SOLVED_WITH_HELP),
            (None, _) if store.is_in_progress(&key) => Some(Badge::IN_PROGRESS),
            (None, _) => None,
        }
    }
}

fn search_text(metadata: &Metadata) -> String {
    let goal = metadata.goal_text.as_deref().unwrap_or_default();
    let creator = metadata.creator.as_deref().unwrap_or_default();
    search_form(&format!("{} {goal} {creator}", metadata.numbered_title()))
}

/// Makes the card's pixels now, so that the window's thread need not.
fn bake(items: Vec<Item>, style: CardStyle) -> CardPicture {
    CardPicture {
        drawing: DrawingRef::from(Drawing::group(items)).baked(),
        style,
    }
}

/// The area of the preview, and the column for the text below it.
fn preview_and_text(style: CardStyle) -> (Rect, Column) {
    let zoom = style.ui.zoom;
    let mut column = Column::new(style.rect.inset(PADDING * zoom), style.ui);
    let preview = column.take((style.rect.height - (TEXT_HEIGHT + PADDING) * zoom).max(0.0));
    column.skip(8.0);
    (preview, column)
}

fn draw_puzzle(
    puzzle: &Arc<Puzzle>,
    badge: Option<Badge>,
    style: CardStyle,
) -> Result<Vec<Item>, Diagnostic> {
    let ui = style.ui;
    let metadata = &puzzle.metadata;
    let (preview, mut column) = preview_and_text(style);
    let mut items = vec![ui.card(style.rect)];
    items.extend(draw_preview(puzzle, preview)?);
    if let Some(badge) = badge {
        items.extend(badge.draw(style));
    }

    let goal = metadata.goal_text.as_deref().unwrap_or_default();
    let creator = metadata.creator.as_deref().unwrap_or_default();
    items.extend(column.paragraph(ui.heading(16.0), &metadata.numbered_title(), 1));
    items.extend(column.paragraph(ui.plain(12.5), goal, 2));
    column.next.y = style.rect.bottom() - 46.0 * ui.zoom;
    items.extend(column.paragraph(ui.muted(11.5), creator, 1));

    let footer = column.take(20.0 * ui.zoom);
    if let Some(difficulty) = metadata.difficulty {
        let start = Point::new(footer.x, footer.centre().y);
        items.push(
            ui.accented(12.5)
                .write(difficulty_stars(difficulty), Anchor::Start, start),
        );
    }
    if let Some(par) = metadata.par {
        let end = Point::new(footer.right(), footer.centre().y);
        items.push(ui.muted(11.5).write(format!("par {par}"), Anchor::End, end));
    }
    Ok(items)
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

/// Draws the card that asks for a new level of a pack.
fn draw_endless(style: CardStyle) -> Vec<Item> {
    let ui = style.ui;
    let (preview, mut column) = preview_and_text(style);
    let symbol = ui.accented(96.0).write("∞", Anchor::Ink, preview.centre());
    let mut items = vec![ui.card(style.rect), symbol];
    items.extend(column.paragraph(ui.heading(16.0), ENDLESS_TITLE, 1));
    items.extend(column.paragraph(ui.plain(12.5), "Another new level, as hard as you like.", 2));
    items
}

fn draw_error(name: &str, error: &Diagnostic, style: CardStyle) -> Vec<Item> {
    let zoom = style.ui.zoom;
    let (preview, mut column) = preview_and_text(style);
    let background = palette::ERROR.mix(palette::OVERLAY, 0.45);
    let message = match error.location.line {
        Some(line) => format!(
            "{}:{line}: {}",
            file_name(&error.location.file),
            error.message
        ),
        None => error.message.clone(),
    };
    let mut items = vec![
        rounded_rect(style.rect, style.ui.card_radius(), background),
        Face::Bold
            .style(54.0 * zoom, palette::TEXT)
            .write("⚠", Anchor::Ink, preview.centre()),
    ];
    items.extend(column.paragraph(
        Face::Bold.style(13.5 * zoom, palette::TEXT),
        &file_name(name),
        1,
    ));
    items.extend(column.paragraph(Face::Plain.style(12.0 * zoom, palette::TEXT), &message, 5));
    items
}

impl Badge {
    const AT_PAR: Self = Self {
        text: "★ at par",
        color: palette::GOLD,
    };
    const SOLVED: Self = Self {
        text: "✓ solved",
        color: Color::hex(0x8fdcab),
    };
    const SOLVED_WITH_HELP: Self = Self {
        text: "solved with help",
        color: Color::hex(0xcfc6e8),
    };
    const IN_PROGRESS: Self = Self {
        text: "in progress",
        color: Color::hex(0x9fd0f0),
    };

    fn draw(&self, style: CardStyle) -> [Item; 2] {
        let zoom = style.ui.zoom;
        let text_style = Face::Bold.style(11.0 * zoom, self.color.readable_text_color());
        let width = text_style.width(self.text) + 16.0 * zoom;
        let margin = 7.0 * zoom;
        let rect = Rect::new(
            style.rect.right() - width - margin,
            margin,
            width,
            21.0 * zoom,
        );
        [
            rounded_rect(rect, rect.height, self.color),
            text_style.write(self.text, Anchor::Middle, rect.centre()),
        ]
    }
}
