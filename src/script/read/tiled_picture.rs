//! Reads the `picture` field, and cuts that picture up among the pieces.

use super::board::BoardSetup;
use super::picture_cache::PictureCache;
use crate::board::{Cell, Placement, Position};
use crate::puzzle::{Artwork, Look, Picture, SMALLEST_TILE};
use crate::script::field::Field;
use crate::script::field_error::{FieldError, FieldResult};

/// A picture that is cut up among the pieces.
pub struct TiledPicture {
    /// The whole picture.
    pub picture: Picture,
    style: TileStyle,
    /// The warning to give if the picture turns out to have too few pixels for the board.
    too_small_warning: FieldError,
}

#[derive(Clone, Copy)]
enum TileStyle {
    /// The picture is framed to fit the board, and is whole when the puzzle is solved.
    /// The frame is the box around the picture's subject, scaled by `pad`.
    Framed { pad: f32 },
    /// The picture is a sprite sheet: the start position, with its pieces and walls already drawn.
    Sheet,
}

impl TiledPicture {
    const DEFAULT_PAD: f32 = 1.0;

    /// Returns `None` if the picture cannot be loaded.
    pub fn read(field: &Field, cache: &mut PictureCache) -> FieldResult<Option<Self>> {
        let style = Self::read_style(field)?;
        let picture = if field.value.is_table() {
            cache.get(&field.get("file")?)?
        } else {
            cache.get(field)?
        };
        let Some(picture) = picture else {
            return Ok(None);
        };
        let too_small_warning = field.error_with_message(format!(
            "the picture is too small: a tile needs {SMALLEST_TILE} pixels a side"
        ));
        Ok(Some(Self {
            picture,
            style,
            too_small_warning,
        }))
    }

    fn read_style(field: &Field) -> FieldResult<TileStyle> {
        if !field.value.is_table() {
            let pad = Self::DEFAULT_PAD;
            return Ok(TileStyle::Framed { pad });
        }
        field.allow_only(&["file", "pad", "sheet"])?;
        let pad = field.optional("pad", |pad| pad.number(0.1..=10.0))?;
        let is_sheet = field.optional("sheet", |sheet| sheet.boolean())?;
        if is_sheet == Some(true) {
            return Ok(TileStyle::Sheet);
        }
        let pad = pad.unwrap_or(Self::DEFAULT_PAD);
        Ok(TileStyle::Framed { pad })
    }

    /// Gives each piece its part of the picture, in place of the look that its plugin gave it.
    /// The walls of a sprite sheet get their parts too, in `floors`.
    ///
    /// Returns the part of the picture that covers the board. If the picture is too small, no look
    /// is changed and the error is a warning to pass on.
    pub fn cut_into_looks(
        &self,
        setup: &BoardSetup,
        pieces: &mut [Look],
        floors: &mut [Look],
    ) -> FieldResult<Picture> {
        let board = &setup.bindings.board;
        let bounds = board.bounds();
        let frame = match self.style {
            TileStyle::Framed { pad } => self.picture.image.frame(bounds.aspect(), pad),
            TileStyle::Sheet => self.picture.part,
        };
        let pixels_per_tile = frame.width / bounds.width * board.unit();
        if pixels_per_tile < SMALLEST_TILE && !self.picture.image.is_scalable() {
            return Err(self.too_small_warning.clone());
        }
        let part_under = |cells: &[Cell]| {
            let area = board.bounds_of(cells).mapped(bounds, frame);
            self.picture.cut(area)
        };

        for (look, cells) in pieces.iter_mut().zip(self.placements_in_picture(setup)) {
            if cells.is_empty() {
                continue;
            }
            *look = match self.style {
                TileStyle::Framed { .. } => Look {
                    artwork: Some(Artwork::Tile(part_under(&cells))),
                    label: look.label.take(),
                    ..Look::default()
                },
                TileStyle::Sheet => Look {
                    artwork: Some(Artwork::Flat(part_under(&cells))),
                    ..Look::default()
                },
            };
        }
        if let TileStyle::Sheet = self.style {
            for wall in board.cells().filter(|&cell| board[cell].wall) {
                floors[wall.index()].artwork = Some(Artwork::Flat(part_under(&[wall])));
            }
        }
        Ok(self.picture.cut(frame))
    }

    /// Whether the pieces make up the picture when the puzzle is won.
    pub fn is_whole_when_won(&self, setup: &BoardSetup) -> bool {
        self.winning_position(setup).is_some()
    }

    /// The position that wins, if the goal gives a whole one and the picture is no sprite sheet.
    fn winning_position(&self, setup: &BoardSetup) -> Option<Position> {
        let goal = setup.goal.as_ref()?;
        match self.style {
            TileStyle::Framed { .. } => goal.whole_position(&setup.bindings.board, &setup.start),
            TileStyle::Sheet => None,
        }
    }

    /// Where each piece is when the picture is whole. That is the start for a sprite sheet, and
    /// also for a puzzle whose goal does not give a whole position.
    fn placements_in_picture(&self, setup: &BoardSetup) -> Vec<Placement> {
        let board = &setup.bindings.board;
        match self.winning_position(setup) {
            Some(solved) => solved.placements(board),
            None => setup.start.placements(board),
        }
    }
}
