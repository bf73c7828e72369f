//! Reads the pictures that belong to a puzzle as a whole, and not to one piece or cell.

use std::ops::Range;

use super::picture_cache::PictureCache;
use super::tiled_picture::TiledPicture;
use crate::board::Board;
use crate::geometry::Rect;
use crate::puzzle::{Backdrop, Picture};
use crate::script::error_collector::ErrorCollector;
use crate::script::field::Field;
use crate::script::field_error::FieldResult;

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
