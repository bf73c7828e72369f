//! Reads the pictures that belong to a puzzle as a whole, and not to one piece or cell.

use std::ops::Range;

use super::board::BoardSetup;
use super::picture_cache::PictureCache;
use crate::board::{Board, Cell, Placement, Position};
use crate::geometry::Rect;
use crate::puzzle::{Artwork, Backdrop, Look, Picture, SMALLEST_TILE};
use crate::script::error_collector::ErrorCollector;
use crate::script::field::Field;
use crate::script::field_error::{FieldError, FieldResult};

/// The limit for the board's position and size on a background, in pixels.
const MAX_COORDINATE: f32 = 100_000.0;
/// The proportions, as width divided by height, that a board may have on a background.
const BOARD_ASPECTS: Range<f32> = 0.02..50.0;
/// How many pixels a board may stick out past the edge of its background.
const MAX_OVERHANG: f32 = 2.0;
/// The margin of a background that does not place the board, as a share of the board's size.
const BACKGROUND_MARGIN: f32 = 0.08;

/// The pictures that belong to a puzzle as a whole.
pub struct BoardPictures {
    /// The `picture` that is cut into tiles, or `None` if there is none.
    pub tiled: Option<TiledPicture>,
    background: Option<Background>,
    /// The picture for the gallery, or `None` if there is none.
    pub preview: Option<Picture>,
    /// The picture for the info panel, or `None` if there is none.
    pub info: Option<Picture>,
}

impl BoardPictures {
    /// Reads a description's `picture`, `background`, `preview` and `info.picture`.
    pub fn read(
        description: &Field,
        cache: &mut PictureCache,
        errors: &mut ErrorCollector,
    ) -> Self {
        let tiled = errors
            .optional(description, "picture", |field| {
                TiledPicture::read(field, cache)
            })
            .flatten();
        let tiled_area = tiled.as_ref().map(|tiled| tiled.picture.part);
        let background = errors.optional(description, "background", |field| {
            Background::read(field, tiled_area, cache)
        });
        let preview = errors.check(cache.get_optional(description, "preview"));
        let info = errors.optional(description, "info", |info| read_info_picture(info, cache));
        Self {
            tiled,
            background: background.flatten(),
            preview: preview.flatten(),
            info: info.flatten(),
        }
    }

    /// Returns the width divided by the height that the board must have to fit its place on the
    /// background. It is `None` if there is no background, or the board has no set place on it.
    pub fn board_aspect(&self) -> Option<f32> {
        let board_area = self.background.as_ref()?.board_area?;
        Some(board_area.aspect())
    }

    /// Returns the background, positioned in the board's units, or `None` if there is none.
    pub fn backdrop(&self, board: &Board) -> Option<Backdrop> {
        let background = self.background.as_ref()?;
        Some(background.behind(board.bounds()))
    }
}

fn read_info_picture(info: &Field, cache: &mut PictureCache) -> FieldResult<Option<Picture>> {
    if info.value.is_table() {
        cache.get_optional(info, "picture")
    } else {
        Ok(None)
    }
}

/// A picture that is drawn behind the board, in place of the tray.
struct Background {
    picture: Picture,
    /// Where the board lies on the picture, in pixels. `None` centres it with a margin.
    board_area: Option<Rect>,
}

impl Background {
    /// Returns `None` if the picture cannot be loaded. A board whose size is not given takes the
    /// size of `tiled_area`, which is that of the puzzle's tiled picture.
    fn read(
        field: &Field,
        tiled_area: Option<Rect>,
        cache: &mut PictureCache,
    ) -> FieldResult<Option<Self>> {
        if !field.value.is_table() {
            return Ok(cache.get(field)?.map(Self::unplaced));
        }
        field.allow_only(&["file", "x", "y", "width", "height"])?;
        let coordinate = |field: &Field| field.number(0.0..=MAX_COORDINATE);
        let side = |field: &Field| field.number(1.0..=MAX_COORDINATE);
        let x = field.optional("x", coordinate)?;
        let y = field.optional("y", coordinate)?;
        let width = field.optional("width", side)?;
        let height = field.optional("height", side)?;
        let Some(picture) = cache.get(&field.get("file")?)? else {
            return Ok(None);
        };

        let centre = picture.part.centre();
        let mut board_area = if let (Some(width), Some(height)) = (width, height) {
            Rect::centred(centre, width, height)
        } else if let Some(tiled_area) = tiled_area {
            Rect::centred(centre, tiled_area.width, tiled_area.height)
        } else {
            return Ok(Some(Self::unplaced(picture)));
        };
        board_area.x = x.unwrap_or(board_area.x);
        board_area.y = y.unwrap_or(board_area.y);

        if !fits_on(board_area, &picture) {
            let message = "the board does not fit on the background where it is put";
            cache.warn(field.error_with_message(message));
            return Ok(Some(Self::unplaced(picture)));
        }
        Ok(Some(Self {
            picture,
            board_area: Some(board_area),
        }))
    }

    fn unplaced(picture: Picture) -> Self {
        Self {
            picture,
            board_area: None,
        }
    }

    /// Positions the picture behind a board with these bounds.
    fn behind(&self, board_bounds: Rect) -> Backdrop {
        let picture = &self.picture;
        if let Some(board_area) = self.board_area {
            return Backdrop {
                picture: picture.clone(),
                area: picture.part.mapped(board_area, board_bounds),
            };
        }
        let margin = BACKGROUND_MARGIN * board_bounds.area().sqrt();
        let area = board_bounds.inset(-margin);
        Backdrop {
            picture: picture.cut(picture.part.fitting(area.aspect())),
            area,
        }
    }
}

fn fits_on(board_area: Rect, picture: &Picture) -> bool {
    let allowed_area = picture.part.inset(-MAX_OVERHANG);
    let mut corners = board_area.corners().into_iter();
    BOARD_ASPECTS.contains(&board_area.aspect())
        && corners.all(|corner| allowed_area.contains(corner))
}

/// A picture that is cut up among the pieces.
pub struct TiledPicture {
    picture: Picture,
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
    fn read(field: &Field, cache: &mut PictureCache) -> FieldResult<Option<Self>> {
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
