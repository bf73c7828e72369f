//! Reads colours, labels, decals and the timing of a move.

use std::collections::BTreeSet;
use std::time::Duration;

use mlua::Value;

use super::layout::Layout;
use super::pictures::{Album, Scenery};
use crate::board::Board;
use crate::geometry::Color;
use crate::geometry::Rect;
use crate::puzzle::{Artwork, Decal, Look, Looks};
use crate::script::board_api::Parts;
use crate::script::field::{Field, Problems, Read, suggestion};
use crate::script::locator::Key;
use crate::tween::{Easing, Timing};

const LONGEST_LABEL: usize = 24;
const MOST_DECALS: usize = 32;
const MOST_GAUGES: usize = 2;

/// The part of the looks that can be read before the layout is known.
pub struct Dress {
    rim: Option<Color>,
    floor: Option<Color>,
    tween: Timing,
}

impl Dress {
    pub fn read(description: &Field, problems: &mut Problems) -> Self {
        let tray = |tray: &Field| {
            tray.allow_only(&["rim", "floor"])?;
            Ok((tray.optional("rim", color)?, tray.optional("floor", color)?))
        };
        let (rim, floor) = problems
            .optional(description, "tray", tray)
            .unwrap_or_default();
        Self {
            rim,
            floor,
            tween: problems
                .optional(description, "tween", timing)
                .unwrap_or_default(),
        }
    }

    pub fn fit(
        self,
        description: &Field,
        layout: &Layout,
        scenery: Scenery,
        album: &Album,
        problems: &mut Problems,
    ) -> Looks {
        let (Self { rim, floor, tween }, parts) = (self, &layout.parts);
        let mut pieces = vec![Look::default(); parts.board.pieces().len()];
        let mut floors = vec![Look::default(); parts.board.cells().len()];
        problems.note(plugin_looks(&mut pieces, description, album));
        problems.note(floor_looks(&mut floors, description, parts, album));
        scenery.share_out(layout, &mut pieces, &mut floors, album);
        let own = own_looks(&mut pieces, description, &parts.board, album, problems);
        problems.note(own);
        Looks {
            gauges: problems
                .optional(description, "gauges", |field| gauges(field, &parts.board))
                .unwrap_or_default(),
            numbers: problems
                .optional(description, "numbers", |field| field.boolean())
                .unwrap_or(true),
            backdrop: scenery.backdrop(&parts.board),
            preview: scenery.preview,
            info: scenery.info,
            pieces,
            floors,
            rim,
            floor,
            tween,
        }
    }
}

fn gauges(field: &Field, board: &Board) -> Read<Vec<(usize, String)>> {
    let names: Vec<&str> = board
        .variables()
        .iter()
        .take_while(|it| it.owner.is_none())
        .map(|it| it.name.as_str())
        .collect();
    let gauge = |entry: &Field| {
        let unknown = || {
            entry.problem(format!(
                "is not declared in variables{}",
                suggestion(&entry.key(), &names)
            ))
        };
        Ok((
            names
                .iter()
                .position(|name| *name == entry.key())
                .ok_or_else(unknown)?,
            label(entry)?,
        ))
    };
    match &field.entries()?[..] {
        entries if entries.len() > MOST_GAUGES => {
            Err(field.problem(format!("is past the limit of {MOST_GAUGES} entries")))
        }
        entries => entries.iter().map(gauge).collect(),
    }
}

fn plugin_looks(looks: &mut [Look], description: &Field, album: &Album) -> Read<()> {
    let pieces = description.get("pieces")?;
    looks
        .iter_mut()
        .zip(pieces.entries()?)
        .try_for_each(|(look, piece)| lay_over(look, &piece.get("look")?, album))
}

/// The script's `looks`, which are laid over the plugin's.
fn own_looks(
    looks: &mut [Look],
    description: &Field,
    board: &Board,
    album: &Album,
    problems: &mut Problems,
) -> Read<()> {
    for entry in description.get("looks")?.entries()? {
        let piece = board.piece_named(&entry.key()).ok_or_else(|| {
            let ids: Vec<&str> = board
                .pieces()
                .map(|piece| board[piece].id.as_str())
                .collect();
            entry.problem(format!(
                "is for a piece that the puzzle does not have{}",
                suggestion(&entry.key(), &ids)
            ))
        });
        problems.note(piece.and_then(|piece| lay_over(&mut looks[piece.index()], &entry, album)));
    }
    Ok(())
}

/// Each cell takes the look that `floors` gives to its tags.
fn floor_looks(looks: &mut [Look], description: &Field, parts: &Parts, album: &Album) -> Read<()> {
    let (floors, cells) = (description.get("floors")?, description.get("cells")?);
    let floors = floors.entries()?;
    floors
        .iter()
        .try_for_each(|floor| lay_over(&mut Look::default(), floor, album))?;
    if floors.len() > 64 {
        return Err(description
            .get("floors")?
            .problem("is past the limit of 64 entries"));
    }
    let mut in_use = BTreeSet::new();
    for (cell, look) in parts.board.cells().zip(looks) {
        let cell = cells.child(
            Key::Index(cell.index() as i64 + 1),
            Value::Table(parts.cells.table(cell.index())),
        );
        let tags = cell.get("tags")?;
        if !floors.is_empty() {
            in_use.extend(tags.entries()?.iter().map(Field::key).take(64));
        }
        for floor in &floors {
            if !matches!(
                tags.get(&floor.key())?.value,
                Value::Nil | Value::Boolean(false)
            ) {
                lay_over(look, floor, album)?;
            }
        }
    }
    // A tag may be on no cell just now. One that is nearly another is a slip.
    let in_use = Vec::from_iter(in_use);
    let unused = floors.iter().filter(|floor| !in_use.contains(&floor.key()));
    let slip = unused
        .map(|floor| (floor, suggestion(&floor.key(), &in_use)))
        .find(|(_, hint)| !hint.is_empty());
    slip.map_or(Ok(()), |(floor, hint)| {
        Err(floor.problem(format!("is for a tag that no cell has{hint}")))
    })
}

fn lay_over(look: &mut Look, field: &Field, album: &Album) -> Read<()> {
    field.allow_only(&[
        "picture",
        "color",
        "label",
        "label_color",
        "decals",
        "rounding",
        "size",
    ])?;
    if let Some(picture) = field
        .optional("picture", |field| album.picture(field))?
        .flatten()
    {
        look.artwork = Some(Artwork::Emblem(picture));
    }
    look.rounding = field
        .optional("rounding", |field| field.number(0.0..=1.0))?
        .or(look.rounding);
    look.size = field
        .optional("size", |field| field.number(0.2..=1.0))?
        .or(look.size);
    look.color = field.optional("color", color)?.or(look.color);
    look.label_color = field.optional("label_color", color)?.or(look.label_color);
    look.label = field.optional("label", label)?.or(look.label.take());
    if let Some(decals) = field.optional("decals", |list| {
        list.list(MOST_DECALS)?.iter().map(decal).collect()
    })? {
        look.decals = decals;
    }
    Ok(())
}

fn label(field: &Field) -> Read<String> {
    let label = Some(field.text()?).filter(|label| label.chars().count() <= LONGEST_LABEL);
    label.ok_or_else(|| field.problem(format!("is past the limit of {LONGEST_LABEL} characters")))
}

fn color(field: &Field) -> Read<Color> {
    let parsed = field
        .text()
        .ok()
        .and_then(|text| csscolorparser::parse(&text).ok());
    let expected = || field.expected("a colour such as \"#d9480f\" or \"teal\"");
    parsed
        .map(|color| Color(color.to_rgba8()))
        .ok_or_else(expected)
}

fn decal(field: &Field) -> Read<Decal> {
    field.allow_only(&["x", "y", "width", "height", "rounding", "color"])?;
    let share = |name| field.get(name)?.number(0.0..=1.0);
    Ok(Decal {
        area: Rect::new(share("x")?, share("y")?, share("width")?, share("height")?),
        rounding: field
            .optional("rounding", |_| share("rounding"))?
            .unwrap_or(0.0),
        color: color(&field.get("color")?)?,
    })
}

fn timing(tween: &Field) -> Read<Timing> {
    tween.allow_only(&["duration", "easing"])?;
    let names: Vec<&str> = Easing::names().collect();
    let easing = tween.optional("easing", |field| field.choice(&names))?;
    let duration = tween.optional("duration", |field| field.number(0.0..=10_000.0))?;
    let default = Timing::default();
    Ok(Timing {
        duration: duration.map_or(default.duration, |ms| {
            Duration::from_micros((ms * 1000.0) as u64)
        }),
        easing: easing
            .and_then(|index| Easing::named(names[index]))
            .unwrap_or(default.easing),
    })
}
