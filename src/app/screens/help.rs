//! The dialog that lists the keys of the screen below it: those in the table of commands, and any
//! that a puzzle adds.

use super::dialog::{self, Contents};
use crate::app::command::{CommandTable, ScreenId};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, ExtraKeys, Screen};
use crate::app::view_context::ViewContext;
use crate::geometry::Point;
use crate::render::Item;
use crate::render::text::Anchor;
use crate::ui::modal::Modal;
use crate::ui::widgets::Widget;
use crate::ui::{Column, Key, KeyPress, Modifiers, Shortcut};

/// The id of the help dialog.
pub const ID: ScreenId = ScreenId("help");

// These sizes are in points.
const COLUMN_WIDTH: f32 = 340.0;
const KEYS_WIDTH: f32 = 136.0;

/// The dialog has room for no more than this many lines that are not from the table.
const MAX_EXTRA_LINES: usize = 8;

/// Opens the list of the keys of `from`.
pub fn open(from: &dyn Screen, context: &mut Context) {
    let mut scopes = from.command_scopes();
    scopes.push(ScreenId::EVERYWHERE);
    let extras = from.extra_keys();
    let mut lines = Vec::new();
    for extra in extras.iter().take(MAX_EXTRA_LINES) {
        lines.push(HelpLine {
            keys: extra.text.clone(),
            help: extra.help.clone(),
        });
    }
    for group in key_groups(context.env.commands, &scopes, &extras) {
        lines.push(HelpLine {
            keys: group.keys_text(),
            help: group.help.to_owned(),
        });
    }
    context.push(HelpScreen { lines });
}

/// The two texts of one line of the dialog.
struct HelpLine {
    keys: String,
    help: String,
}

/// The keys of the commands that share a help text.
struct KeyGroup {
    keys: Vec<Shortcut>,
    help: &'static str,
}

struct HelpScreen {
    lines: Vec<HelpLine>,
}

/// One group for each different help text among the commands that apply. A key that one of `extras`
/// has taken is left out.
fn key_groups(commands: &CommandTable, scopes: &[ScreenId], extras: &[ExtraKeys]) -> Vec<KeyGroup> {
    let taken: Vec<Shortcut> = extras
        .iter()
        .filter_map(|extra| extra.key)
        .map(Shortcut::from)
        .collect();
    let is_taken = |key: Shortcut| taken.iter().any(|other| other.is_same_on_us_keyboard(key));
    let mut groups: Vec<KeyGroup> = Vec::new();
    for row in commands.rows.iter().filter(|row| !row.help.is_empty()) {
        let Some(&key) = row.keys.iter().find(|&&key| !is_taken(key)) else {
            continue;
        };
        let triggered = commands.for_shortcut(scopes, key);
        if triggered.is_none_or(|triggered| triggered.name != row.name) {
            continue;
        }
        match groups.iter_mut().find(|group| group.help == row.help) {
            Some(group) => group.keys.push(key),
            None => groups.push(KeyGroup {
                keys: vec![key],
                help: row.help,
            }),
        }
    }
    groups
}

impl KeyGroup {
    fn keys_text(&self) -> String {
        let is_arrow = |shortcut: &Shortcut| matches!(shortcut.key, Key::Arrow(_));
        if self.keys.len() == 4 && self.keys.iter().all(is_arrow) {
            let modifiers = self.keys[0].modifiers;
            if modifiers == Modifiers::default() {
                return "Arrows".to_owned();
            }
            return format!("{modifiers}arrows");
        }
        let names: Vec<String> = self.keys.iter().map(Shortcut::to_string).collect();
        // A comma between signs such as `[` and `]` would look like one of the keys.
        let are_signs = names
            .iter()
            .all(|name| !name.starts_with(char::is_alphabetic));
        names.join(if are_signs { "  " } else { ", " })
    }
}

impl HelpScreen {
    fn lay_out(&self, env: &Environment) -> Modal<Contents> {
        let column_count = if env.viewport.is_wide() { 2 } else { 1 };
        let width = COLUMN_WIDTH * column_count as f32;
        dialog::lay_out(env, width, |column| Contents {
            text: self.fill(column, column_count),
            ..Contents::default()
        })
    }

    fn fill(&self, column: &mut Column, column_count: usize) -> Vec<Item> {
        let style = column.style;
        let mut items = column.paragraph(style.heading(26.0), "Keys", 1);
        column.skip(12.0);
        let row_count = self.lines.len().div_ceil(column_count);
        for row in 0..row_count {
            let lines = self.lines.iter().skip(row).step_by(row_count);
            for (cell, line) in column.row(17.0, column_count).into_iter().zip(lines) {
                let keys_style = style
                    .accented(13.0)
                    .fitted(&line.keys, (KEYS_WIDTH - 8.0) * style.zoom);
                let keys_start = Point::new(cell.x, cell.centre().y);
                let help_start = keys_start + Point::new(KEYS_WIDTH * style.zoom, 0.0);
                items.push(keys_style.write(&line.keys, Anchor::Start, keys_start));
                let help_style = style
                    .plain(14.5)
                    .fitted(&line.help, cell.right() - help_start.x);
                items.push(help_style.write(&line.help, Anchor::Start, help_start));
            }
        }
        items
    }
}

impl Screen for HelpScreen {
    fn id(&self) -> ScreenId {
        ID
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        self.lay_out(view.env).contents.widgets
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        dialog::draw(self.lay_out(view.env), view)
    }

    fn on_unbound_key(&mut self, press: &KeyPress, context: &mut Context) {
        context.close_on_key(press);
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        context.close_on_press(event);
    }
}
