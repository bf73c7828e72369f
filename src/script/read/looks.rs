//! Reads how a whole puzzle looks: its pieces, its floors, its tray, its gauges and its animation.

use std::time::Duration;

use mlua::Value;

use super::board::BoardSetup;
use super::board_pictures::BoardPictures;
use super::goal_picture::read_goal_picture;
use super::ids::piece_for_key;
use super::known_fields::DeclaredFields;
use super::look::{NewDecals, apply_look, read_color, read_label};
use super::payoff::read_payoff;
use super::picture_cache::PictureCache;
use super::tags::tags_in_use;
use crate::board::{Board, Owner};
use crate::geometry::Color;
use crate::puzzle::{Appearance, Gauge, Look, Looks, Payoff};
use crate::script::bindings::LuaBindings;
use crate::script::error_collector::ErrorCollector;
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::field_key::FieldKey;
use crate::script::spelling::suggestion;
use crate::tween::{Easing, Timing};

const MAX_GAUGES: usize = 2;
const MAX_FLOOR_LOOKS: usize = 256;
const MAX_TWEEN_MILLISECONDS: f32 = 10_000.0;
/// The colour of links for `link_lines = true`.
const DEFAULT_LINK_COLOR: Color = Color::hex(0xd9c7a3);

/// The part of a puzzle's looks that can be read before its board is known.
pub struct BaseLooks {
    tray: TrayColors,
    tween: Timing,
}

/// A colour that is `None` is left to the theme.
#[derive(Default)]
struct TrayColors {
    rim: Option<Color>,
    floor: Option<Color>,
}

impl BaseLooks {
    /// Reads a description's `tray` and `tween`. A field that is wrong gets its default value.
    pub fn read(description: &Field, errors: &mut ErrorCollector) -> Self {
        let tray = errors.optional(description, "tray", read_tray);
        let tween = errors.optional(description, "tween", read_tween);
        Self {
            tray: tray.unwrap_or_default(),
            tween: tween.unwrap_or_default(),
        }
    }
}

/// Reads the looks of a puzzle whose board has been read.
///
/// A piece's look is built in three steps, each of which overrides the one before: the `look` that
/// its plugin gave it, its part of the tiled picture, and its entry in the script's `looks`.
pub fn read_looks(
    description: &Field,
    declared: &DeclaredFields,
    setup: &BoardSetup,
    base: BaseLooks,
    pictures: BoardPictures,
    cache: &mut PictureCache,
    errors: &mut ErrorCollector,
) -> Looks {
    let bindings = &setup.bindings;
    let board = &bindings.board;
    let mut pieces = vec![Look::default(); board.pieces().len()];
    let mut floors = vec![Look::default(); board.cells().len()];

    errors.check(apply_plugin_looks(&mut pieces, description, cache));
    errors.check(apply_floor_looks(&mut floors, description, bindings, cache));
    let mut whole_picture = None;
    let mut usual_payoff = Payoff::default();
    if let Some(tiled) = &pictures.tiled {
        usual_payoff.shows_picture = tiled.is_whole_when_won(setup);
        match tiled.cut_into_looks(setup, &mut pieces, &mut floors) {
            Ok(picture) => whole_picture = Some(picture),
            Err(warning) => cache.warn(warning),
        }
    }
    let script_looks = apply_script_looks(&mut pieces, description, board, cache, errors);
    errors.check(script_looks);

    let gauges = errors.optional(description, "gauges", |field| read_gauges(field, board));
    let numbers = errors.optional(description, "numbers", |field| field.boolean());
    let link_colors = declared.read_unless_declared(description, "link_lines", |field| {
        read_link_colors(field, board)
    });
    let goal_picture = declared.read_unless_declared(description, "goal_picture", |field| {
        read_goal_picture(field, setup, &pieces, cache)
    });
    let payoff = declared.read_unless_declared(description, "payoff", |field| {
        read_payoff(field, &usual_payoff, board, is_level(description)?)
    });
    Looks {
        own: Appearance::new(pieces, floors),
        link_colors: errors.check(link_colors).flatten().unwrap_or_default(),
        goal_picture: errors.check(goal_picture).flatten(),
        rim: base.tray.rim,
        floor: base.tray.floor,
        backdrop: pictures.backdrop(board),
        whole_picture,
        payoff: errors.check(payoff).flatten().unwrap_or(usual_payoff),
        preview: pictures.preview,
        info: pictures.info,
        numbers: numbers.unwrap_or(true),
        tween: base.tween,
        gauges: gauges.unwrap_or_default(),
        ..Looks::default()
    }
}

fn is_level(description: &Field) -> FieldResult<bool> {
    Ok(description.get("levels")?.value.is_table())
}

fn read_tray(tray: &Field) -> FieldResult<TrayColors> {
    tray.allow_only(&["rim", "floor"])?;
    Ok(TrayColors {
        rim: tray.optional("rim", read_color)?,
        floor: tray.optional("floor", read_color)?,
    })
}

fn read_tween(tween: &Field) -> FieldResult<Timing> {
    tween.allow_only(&["duration", "easing"])?;
    let mut timing = Timing::default();
    let names: Vec<&str> = Easing::names().collect();
    if let Some(offset) = tween.optional("easing", |field| field.choice(&names))?
        && let Some(easing) = Easing::named(names[offset])
    {
        timing.easing = easing;
    }
    if let Some(duration) = tween.optional("duration", read_duration)? {
        timing.duration = duration;
    }
    Ok(timing)
}

fn read_duration(field: &Field) -> FieldResult<Duration> {
    let milliseconds = field.number(0.0..=MAX_TWEEN_MILLISECONDS)?;
    Ok(Duration::from_micros((milliseconds * 1000.0) as u64))
}

/// Reads `link_lines`, and returns the colour for each direction. It is empty for `false`.
fn read_link_colors(field: &Field, board: &Board) -> FieldResult<Vec<Option<Color>>> {
    let names: Vec<&str> = board
        .directions()
        .map(|direction| board[direction].name.as_str())
        .collect();
    match field.value {
        Value::Boolean(false) => Ok(Vec::new()),
        Value::Boolean(true) => Ok(vec![Some(DEFAULT_LINK_COLOR); names.len()]),
        Value::String(_) => Ok(vec![Some(read_color(field)?); names.len()]),
        Value::Table(_) => {
            field.allow_only(&names)?;
            let colors = names.iter().map(|name| field.optional(name, read_color));
            colors.collect()
        }
        _ => Err(field.expected("true, a colour, or a table of colours by direction")),
    }
}

/// Returns a gauge for each variable that the player is shown.
fn read_gauges(field: &Field, board: &Board) -> FieldResult<Vec<Gauge>> {
    let entries = field.entries()?;
    if entries.len() > MAX_GAUGES {
        return Err(field.past_limit(MAX_GAUGES, "entries"));
    }
    // The puzzle's own variables come before the pieces' properties, so they keep their indices.
    let variables = board.variables().iter();
    let names: Vec<&str> = variables
        .take_while(|variable| variable.owner == Owner::Board)
        .map(|variable| variable.name.as_str())
        .collect();

    let mut gauges = Vec::new();
    for entry in &entries {
        let key = entry.key_text();
        let Some(index) = names.iter().position(|name| *name == key) else {
            let advice = suggestion(&key, &names);
            return Err(entry.error(format!("is not declared in variables{advice}")));
        };
        gauges.push(Gauge {
            variable: index,
            caption: read_label(entry)?,
        });
    }
    Ok(gauges)
}

/// Applies the `look` field of each piece.
fn apply_plugin_looks(
    looks: &mut [Look],
    description: &Field,
    cache: &mut PictureCache,
) -> FieldResult<()> {
    let pieces = description.get("pieces")?;
    for (look, piece) in looks.iter_mut().zip(pieces.entries()?) {
        apply_look(look, &piece.get("look")?, NewDecals::Replace, cache)?;
    }
    Ok(())
}

/// Applies the script's `looks` table. An error in one entry is collected, and the rest are read.
fn apply_script_looks(
    looks: &mut [Look],
    description: &Field,
    board: &Board,
    cache: &mut PictureCache,
    errors: &mut ErrorCollector,
) -> FieldResult<()> {
    // The levels of a script share its `looks`, but need not all have the same pieces.
    let is_level = is_level(description)?;
    for entry in description.get("looks")?.entries()? {
        if is_level && board.piece_named(&entry.key_text()).is_none() {
            continue;
        }
        if let Some(piece) = errors.check(piece_for_key(&entry, board)) {
            let look = &mut looks[piece.index()];
            errors.check(apply_look(look, &entry, NewDecals::Replace, cache));
        }
    }
    Ok(())
}

/// Gives each cell the looks that the `floors` table has for its tags.
fn apply_floor_looks(
    looks: &mut [Look],
    description: &Field,
    bindings: &LuaBindings,
    cache: &mut PictureCache,
) -> FieldResult<()> {
    let floor_table = description.get("floors")?;
    let floors = floor_table.entries()?;
    // Every entry is checked, even if no cell has its tag.
    for floor in &floors {
        apply_look(&mut Look::default(), floor, NewDecals::Stack, cache)?;
    }
    if floors.len() > MAX_FLOOR_LOOKS {
        return Err(floor_table.past_limit(MAX_FLOOR_LOOKS, "entries"));
    }
    if floors.is_empty() {
        return Ok(());
    }

    let cell_list = description.get("cells")?;
    for (cell, look) in bindings.board.cells().zip(looks) {
        let cell_table = Value::Table(bindings.cell_table(cell).clone());
        let cell_field = cell_list.child(FieldKey::for_offset(cell.index()), cell_table);
        let tags = cell_field.get("tags")?;
        for floor in &floors {
            let tag = tags.get(&floor.key_text())?;
            let has_tag = !matches!(tag.value, Value::Nil | Value::Boolean(false));
            if has_tag {
                apply_look(look, floor, NewDecals::Stack, cache)?;
            }
        }
    }
    check_for_misspelt_tags(&floors, &Vec::from_iter(tags_in_use(bindings)))
}

/// It is fine for `floors` to name a tag that no cell has, unless it is very like one that a cell
/// does have.
fn check_for_misspelt_tags(floors: &[Field], tags_in_use: &[String]) -> FieldResult<()> {
    for floor in floors {
        let tag = floor.key_text();
        if tags_in_use.contains(&tag) {
            continue;
        }
        let advice = suggestion(&tag, tags_in_use);
        if !advice.is_empty() {
            return Err(floor.error(format!("is for a tag that no cell has{advice}")));
        }
    }
    Ok(())
}
