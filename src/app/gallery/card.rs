//! One puzzle of a gallery, loaded and drawn off the window's thread.

use std::path::Path;
use std::sync::Arc;

use crate::app::widgets::{Column, Skin, card, stars};
use crate::geometry::Color;
use crate::geometry::{Point, Rect};
use crate::library::{FileDeps, Library, Request};
use crate::puzzle::{Metadata, Puzzle, printable};
use crate::render::text::{Anchor, Face};
use crate::render::{BoardView, Drawing, DrawingRef, Item, PieceSprite, palette};
use crate::script::Diagnostics;
use crate::session;
use crate::store::Store;

/// In points, below the preview.
pub const TEXT_HEIGHT: f32 = 116.0;

/// What a card is drawn for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    pub rect: Rect,
    pub skin: Skin,
}

pub struct Card {
    pub name: String,
    /// The listing that it was loaded for.
    pub generation: u64,
    /// What the filter looks in.
    pub words: String,
    pub art: Option<(DrawingRef, Format)>,
}

/// In lower case and without accents, so that `ane` finds `Âne`.
pub fn folded(text: &str) -> String {
    let plain = |letter: char| {
        let families = ["aàáâãäå", "cç", "eèéêë", "iìíîï", "nñ", "oòóôõöø", "uùúûü"];
        families
            .iter()
            .find(|family| !letter.is_ascii() && family.contains(letter))
            .and_then(|it| it.chars().next())
            .unwrap_or(letter)
    };
    text.to_lowercase().chars().map(plain).collect()
}

pub fn file_name(name: &str) -> String {
    printable(
        &Path::new(name)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy(),
    )
}

impl Card {
    /// With no format, only its words are wanted.
    pub fn load(
        library: &Library,
        store: Option<&Store>,
        name: String,
        generation: u64,
        format: Option<Format>,
    ) -> Self {
        let mut is_pack = false;
        let loaded = library
            .open(&Request::new(&name), &FileDeps::default())
            .and_then(|volume| {
                let mut puzzle = volume.puzzle(volume.indices().start)?;
                is_pack = volume.is_pack();
                if is_pack {
                    let goal = Some(format!("A pack of {} puzzles.", volume.indices().len()));
                    puzzle.metadata = Metadata {
                        title: printable(&volume.title()),
                        goal,
                        difficulty: None,
                        par: None,
                        ..puzzle.metadata
                    };
                }
                Ok(Arc::new(puzzle))
            });
        let words = loaded.as_ref().map(|puzzle| {
            let Metadata {
                title,
                goal,
                creator,
                ..
            } = &puzzle.metadata;
            folded(
                &[Some(title), goal.as_ref(), creator.as_ref()]
                    .into_iter()
                    .flatten()
                    .cloned()
                    .collect::<Vec<_>>()
                    .join(" "),
            )
        });
        let words = words.unwrap_or_default();
        let draw = |format: Format| {
            let items = loaded
                .and_then(|puzzle| sound(&puzzle, store.filter(|_| !is_pack), format))
                .unwrap_or_else(|diagnostics| broken(&name, &diagnostics, format));
            (DrawingRef::from(Drawing::group(items)).baked(), format)
        };
        Self {
            art: format.map(draw),
            name,
            generation,
            words,
        }
    }
}

/// The place of the preview, and the column below it.
fn parts(Format { rect, skin }: Format) -> (Rect, Column) {
    let mut column = Column {
        rest: rect.inset(13.0 * skin.zoom),
        skin,
    };
    let preview = column.take((rect.height - (TEXT_HEIGHT + 13.0) * skin.zoom).max(0.0));
    column.skip(8.0);
    (preview, column)
}

/// How far the player has come.
fn standing(puzzle: &Puzzle, store: &Store) -> Option<(&'static str, Color)> {
    let (identity, metadata) = (session::identity(puzzle), &puzzle.metadata);
    let wins = store.wins(&identity);
    if wins.iter().any(|win| {
        !win.helped
            && metadata
                .par
                .is_some_and(|par| session::win_length(win, metadata.metric) <= par)
    }) {
        Some(("★ at par", palette::GOLD))
    } else if wins.is_empty() {
        store
            .is_in_progress(&identity)
            .then_some(("in progress", Color::hex(0x9fd0f0)))
    } else {
        Some(("✓ solved", Color::hex(0x8fdcab)))
    }
}

fn sound(
    puzzle: &Arc<Puzzle>,
    store: Option<&Store>,
    format: Format,
) -> Result<Vec<Item>, Diagnostics> {
    let ((preview, mut column), metadata, skin) = (parts(format), &puzzle.metadata, format.skin);
    let mut items = vec![skin.card(format.rect)];
    if let Some(picture) = &puzzle.looks.preview {
        items.push(
            Drawing::picture(picture, preview.fitting(picture.part.aspect()), None)
                .at(Point::default()),
        );
    } else {
        // A picture is better known whole.
        let whole = puzzle.solved().filter(|_| {
            puzzle.deals_vary() && puzzle.looks.pieces.iter().any(|it| it.artwork.is_some())
        });
        let position = whole.map_or_else(|| puzzle.deal(puzzle.seed(None, 0)), Ok)?;
        let mut board_view = BoardView::new(puzzle.clone(), preview);
        board_view.numbers = false;
        items.extend(board_view.draw(&PieceSprite::all_at_rest(&puzzle.board, &position)));
    }
    if let Some((text, color)) = store.and_then(|store| standing(puzzle, store)) {
        let style = Face::Bold.style(11.0 * skin.zoom, color.ink());
        let (width, margin) = (style.width(text) + 16.0 * skin.zoom, 7.0 * skin.zoom);
        let tag = Rect::new(
            format.rect.right() - width - margin,
            margin,
            width,
            21.0 * skin.zoom,
        );
        items.extend([
            card(tag, tag.height, color),
            style.write(text, Anchor::Middle, tag.centre()),
        ]);
    }
    items.extend(column.paragraph(skin.heading(16.0), &metadata.title, 1));
    items.extend(column.paragraph(
        skin.plain(12.5),
        metadata.goal.as_deref().unwrap_or_default(),
        2,
    ));
    column.rest.y = format.rect.bottom() - 46.0 * skin.zoom;
    items.extend(column.paragraph(
        skin.muted(11.5),
        metadata.creator.as_deref().unwrap_or_default(),
        1,
    ));
    let foot = column.take(20.0 * skin.zoom);
    let at = |x| Point::new(x, foot.centre().y);
    items.extend(metadata.difficulty.map(|it| {
        skin.accented(12.5)
            .write(stars(it), Anchor::Start, at(foot.x))
    }));
    items.extend(metadata.par.map(|par| {
        skin.muted(11.5)
            .write(format!("par {par}"), Anchor::End, at(foot.right()))
    }));
    Ok(items)
}

fn broken(name: &str, Diagnostics(diagnostics): &Diagnostics, format: Format) -> Vec<Item> {
    let ((preview, mut column), Skin { zoom, .. }) = (parts(format), format.skin);
    let mut items = vec![card(
        format.rect,
        12.0 * zoom,
        palette::ERROR.mix(palette::OVERLAY, 0.45),
    )];
    items.push(Face::Bold.style(54.0 * zoom, palette::TEXT).write(
        "⚠",
        Anchor::Ink,
        preview.centre(),
    ));
    items.extend(column.paragraph(
        Face::Bold.style(13.5 * zoom, palette::TEXT),
        &file_name(name),
        1,
    ));
    let line = diagnostics[0]
        .location
        .line
        .map(|line| format!("{}:{line}: ", file_name(&diagnostics[0].location.file)));
    let message = line.unwrap_or_default() + &diagnostics[0].message;
    items.extend(column.paragraph(Face::Plain.style(12.0 * zoom, palette::TEXT), &message, 5));
    items
}
