//! Reads the fields that name pictures. One that cannot be had is a warning, and the puzzle does without.

use std::cell::RefCell;
use std::collections::HashMap;

use super::layout::Layout;
use crate::board::{Board, Cell};
use crate::geometry::Rect;
use crate::puzzle::{Artwork, Backdrop, Look, Picture, SMALLEST_TILE};
use crate::script::Pictures;
use crate::script::field::{Field, Problem, Problems, Read};

/// A 20×20 board of tiles from `slidebox cut` has one for each.
const MOST_PICTURES: usize = 512;
const MOST_PIXELS: f32 = 240e6;
const FARTHEST: f32 = 100_000.0;

pub struct Album<'a> {
    find: Pictures<'a>,
    seen: RefCell<HashMap<String, Option<Picture>>>,
    pub warnings: RefCell<Vec<Problem>>,
}

/// The pictures of the puzzle as a whole.
#[derive(Default)]
pub struct Scenery {
    mosaic: Option<Mosaic>,
    /// With the place of the board on it, if the script gives one.
    background: Option<(Picture, Option<Rect>)>,
    pub preview: Option<Picture>,
    pub info: Option<Picture>,
}

struct Mosaic {
    picture: Picture,
    pad: f32,
    sheet: bool,
    too_small: Problem,
}

pub fn info_text(info: &Field) -> Read<Vec<String>> {
    if !info.value.is_table() {
        return info.paragraphs();
    }
    info.allow_only(&["text", "picture"])?;
    Ok(info
        .optional("text", |text| text.paragraphs())?
        .unwrap_or_default())
}

impl<'a> Album<'a> {
    pub fn new(find: Pictures<'a>) -> Self {
        Self {
            find,
            seen: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    pub fn picture(&self, field: &Field) -> Read<Option<Picture>> {
        field.text()?;
        let name = field
            .value
            .as_string()
            .ok_or_else(|| field.expected("the name of a file"))?
            .to_string_lossy();
        let mut seen = self.seen.borrow_mut();
        if let Some(known) = seen.get(&name) {
            return Ok(known.clone());
        }
        if seen.len() == MOST_PICTURES
            || seen
                .values()
                .flatten()
                .map(|it| it.part.area())
                .sum::<f32>()
                > MOST_PIXELS
        {
            return Err(field.problem(format!(
                "is past the limit of {MOST_PICTURES} pictures or 240 megapixels"
            )));
        }
        let warn = |cause| {
            self.warnings
                .borrow_mut()
                .push(field.report(format!("cannot use the picture {name}: {cause}")))
        };
        let found = (self.find)(&name).map_err(warn).ok();
        seen.insert(name, found.clone());
        Ok(found)
    }

    pub fn scenery(&self, description: &Field, problems: &mut Problems) -> Scenery {
        let mosaic = problems
            .optional(description, "picture", |field| self.mosaic(field))
            .flatten();
        let background =
            |field: &Field| self.background(field, mosaic.as_ref().map(|it| it.picture.part));
        let info = |info: &Field| match info.value.is_table() {
            true => info
                .optional("picture", |field| self.picture(field))
                .map(Option::flatten),
            false => Ok(None),
        };
        Scenery {
            background: problems
                .optional(description, "background", background)
                .flatten(),
            preview: problems
                .optional(description, "preview", |field| self.picture(field))
                .flatten(),
            info: problems.optional(description, "info", info).flatten(),
            mosaic,
        }
    }

    fn mosaic(&self, field: &Field) -> Read<Option<Mosaic>> {
        let (mut pad, mut sheet) = (None, None);
        let picture = if field.value.is_table() {
            field.allow_only(&["file", "pad", "sheet"])?;
            (pad, sheet) = (
                field.optional("pad", |it| it.number(0.1..=10.0))?,
                field.optional("sheet", |it| it.boolean())?,
            );
            self.picture(&field.get("file")?)?
        } else {
            self.picture(field)?
        };
        let too_small = field.report(format!(
            "the picture is too small: a tile needs {SMALLEST_TILE} pixels a side"
        ));
        Ok(picture.map(|picture| Mosaic {
            picture,
            pad: pad.unwrap_or(1.0),
            sheet: sheet.unwrap_or(false),
            too_small,
        }))
    }

    fn background(
        &self,
        field: &Field,
        sheet: Option<Rect>,
    ) -> Read<Option<(Picture, Option<Rect>)>> {
        if !field.value.is_table() {
            return Ok(self.picture(field)?.map(|picture| (picture, None)));
        }
        field.allow_only(&["file", "x", "y", "width", "height"])?;
        let [x, y] = ["x", "y"].map(|name| field.optional(name, |it| it.number(0.0..=FARTHEST)));
        let [width, height] =
            ["width", "height"].map(|name| field.optional(name, |it| it.number(1.0..=FARTHEST)));
        let (x, y, size) = (
            x?,
            y?,
            width?
                .zip(height?)
                .or(sheet.map(|sheet| (sheet.width, sheet.height))),
        );
        let Some(picture) = self.picture(&field.get("file")?)? else {
            return Ok(None);
        };
        let place = size.map(|(width, height)| Rect::centred(picture.part.centre(), width, height));
        let place = place.map(|it| Rect {
            x: x.unwrap_or(it.x),
            y: y.unwrap_or(it.y),
            ..it
        });
        let sheer = |place: &Rect| !(0.02..50.0).contains(&place.aspect());
        if place.is_some_and(|it| {
            sheer(&it)
                || !it
                    .corners()
                    .into_iter()
                    .all(|at| picture.part.inset(-2.0).contains(at))
        }) {
            self.warnings.borrow_mut().push(
                field.report("the board does not fit on the background where it is put".into()),
            );
            return Ok(Some((picture, None)));
        }
        Ok(Some((picture, place)))
    }
}

impl Scenery {
    pub fn board_aspect(&self) -> Option<f32> {
        self.background.as_ref()?.1.map(Rect::aspect)
    }

    pub fn backdrop(&self, board: &Board) -> Option<Backdrop> {
        let ((picture, place), bounds) = (self.background.clone()?, board.bounds());
        Some(match place {
            Some(place) => Backdrop {
                area: picture.part.mapped(place, bounds),
                picture,
            },
            None => {
                let area = bounds.inset(-0.08 * bounds.area().sqrt());
                Backdrop {
                    picture: picture.cut(picture.part.fitting(area.aspect())),
                    area,
                }
            }
        })
    }

    /// Cuts `picture` among the pieces, in place of what their plugin has painted on them.
    pub fn share_out(
        &self,
        layout: &Layout,
        pieces: &mut [Look],
        floors: &mut [Look],
        album: &Album,
    ) {
        let (
            Some(Mosaic {
                picture,
                pad,
                sheet,
                too_small,
            }),
            board,
        ) = (&self.mosaic, &layout.parts.board)
        else {
            return;
        };
        let bounds = board.bounds();
        let frame = if *sheet {
            picture.part
        } else {
            picture.image.frame(bounds.aspect(), *pad)
        };
        if frame.width / bounds.width * board.unit() < SMALLEST_TILE && !picture.image.is_scalable()
        {
            return album.warnings.borrow_mut().push(too_small.clone());
        }
        let print = if *sheet { Artwork::Flat } else { Artwork::Tile };
        let share = |cells: &[Cell]| {
            Some(print(
                picture.cut(board.bounds_of(cells).mapped(bounds, frame)),
            ))
        };
        let solved = layout
            .goal
            .as_ref()
            .filter(|_| !sheet)
            .and_then(|it| it.whole_position(board, &layout.start));
        let placements = solved.as_ref().unwrap_or(&layout.start).placements(board);
        for (look, cells) in pieces
            .iter_mut()
            .zip(placements)
            .filter(|(_, cells)| !cells.is_empty())
        {
            *look = Look {
                artwork: share(&cells),
                label: look.label.take().filter(|_| !sheet),
                ..Look::default()
            };
        }
        for wall in board.cells().filter(|&cell| *sheet && board[cell].wall) {
            floors[wall.index()].artwork = share(&[wall]);
        }
    }
}
