//! The panel that takes the place of the controls after a win: its medals, how it compares, and
//! buttons for what to do next.

use super::controls;
use super::layout::PlayLayout;
use super::win_summary::WinSummary;
use crate::app::command::{Command, CommandSpec, ScreenId};
use crate::app::view_context::ViewContext;
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::render::Item;
use crate::render::text::{Anchor, TextStyle};
use crate::ui::widgets::{Control, Widget};
use crate::ui::{Column, SPACING, medals};

// These sizes are in points.
const PADDING: f32 = 14.0;
const CLOSE_BUTTON_SIDE: f32 = 28.0;
const BUTTON_HEIGHT: f32 = 42.0;
const MAIN_BUTTON_HEIGHT: f32 = 54.0;
const LARGE_MEDAL: f32 = 58.0;
const SMALL_MEDAL: f32 = 38.0;
/// The width that is kept for the medals where they stand beside the text.
const MEDALS_WIDTH: f32 = 140.0;

/// The win panel, laid out.
#[derive(Default)]
pub struct WinPanel {
    /// Everything but the buttons.
    pub items: Vec<Item>,
    /// The buttons.
    pub widgets: Vec<Widget>,
    /// The room below the buttons for the play screen's footer, if that was asked for.
    pub footer: Option<Rect>,
}

/// What the panel is made from.
struct Contents<'a> {
    summary: &'a WinSummary,
    game: &'a Game,
    view: &'a ViewContext<'a>,
    panel_id: ScreenId,
}

impl WinPanel {
    /// Lays the panel out. `panel_id` is the id under which the table lists its own commands.
    pub fn new(
        summary: &WinSummary,
        game: &Game,
        layout: &PlayLayout,
        panel_id: ScreenId,
        has_footer: bool,
        view: &ViewContext,
    ) -> Self {
        let contents = Contents {
            summary,
            game,
            view,
            panel_id,
        };
        let fill = |column: &mut Column| {
            let mut panel = if layout.viewport.is_wide() {
                contents.fill_beside_board(column)
            } else {
                contents.fill_below_board(column)
            };
            panel.footer = has_footer.then(|| column.take(layout.panel.footer.height));
            panel
        };
        let style = layout.viewport.style();
        fill(&mut Column::fitted(layout.panel.win_area, style, fill))
    }
}

impl Contents<'_> {
    /// Puts the medals above the text, and the buttons one below another.
    fn fill_beside_board(&self, column: &mut Column) -> WinPanel {
        let style = column.style;
        let mut inner = padded(column);
        inner.skip(6.0);
        let medal_row = inner.take(LARGE_MEDAL * style.zoom);
        inner.skip(PADDING);
        let mut items = medals::draw(
            self.summary.medals,
            medal_row.centre(),
            medal_row.height,
            style,
        );
        items.extend(self.draw_text(&mut inner, 23.0));

        let mut panel = self.finish_card(items, inner.next.y, column);
        panel.widgets.extend(self.buttons(
            &[Command::NextPuzzle, Command::Back],
            MAIN_BUTTON_HEIGHT,
            column,
        ));
        for row in [
            [Command::Again, Command::AutoPlay].as_slice(),
            &[Command::SharePuzzle],
            &[Command::Share],
        ] {
            panel
                .widgets
                .extend(self.buttons(row, BUTTON_HEIGHT, column));
        }
        panel
    }

    /// Puts the medals beside the text, and the buttons in two rows.
    fn fill_below_board(&self, column: &mut Column) -> WinPanel {
        let style = column.style;
        let mut inner = padded(column);
        let top_left = inner.next.origin();
        let medals_width = MEDALS_WIDTH * style.zoom;
        inner.next.x += medals_width;
        inner.next.width -= medals_width + CLOSE_BUTTON_SIDE * style.zoom;
        let mut items = self.draw_text(&mut inner, 19.0);
        let centre = Point::new(
            top_left.x + medals_width / 2.0,
            (top_left.y + inner.next.y) / 2.0,
        );
        items.extend(medals::draw(
            self.summary.medals,
            centre,
            SMALL_MEDAL * style.zoom,
            style,
        ));

        let mut panel = self.finish_card(items, inner.next.y, column);
        for row in [
            [
                Command::Again,
                Command::AutoPlay,
                Command::NextPuzzle,
                Command::Back,
            ]
            .as_slice(),
            &[Command::SharePuzzle, Command::Share],
        ] {
            panel
                .widgets
                .extend(self.buttons(row, BUTTON_HEIGHT, column));
        }
        panel
    }

    /// Draws the headline and the details, on lines that are `line_pitch` points apart.
    fn draw_text(&self, column: &mut Column, line_pitch: f32) -> Vec<Item> {
        let style = column.style;
        let mut write = |text_style: TextStyle, text: &str, points: f32| {
            let line = column.take(points * style.zoom);
            let fitted = text_style.fitted(text, line.width);
            fitted.write(text, Anchor::Middle, line.centre())
        };
        let mut items = vec![write(
            style.accented(19.0),
            &self.summary.headline,
            line_pitch + 7.0,
        )];
        for line in &self.summary.details {
            items.push(write(style.plain(14.0), line, line_pitch));
        }
        items
    }

    /// Takes a card from `column` for `items`, which end at `bottom`, and gives it a close button.
    fn finish_card(&self, items: Vec<Item>, bottom: f32, column: &mut Column) -> WinPanel {
        let style = column.style;
        let card = column.take(bottom - column.next.y + PADDING * style.zoom);
        column.skip(SPACING);
        let mut panel = WinPanel::default();
        panel.items.push(style.card(card));
        panel.items.extend(items);
        if let Some(spec) = self.view.command(Command::Cancel) {
            let corner = card.inset((6.0 * style.zoom).round());
            let side = (CLOSE_BUTTON_SIDE * style.zoom).round();
            let rect = Rect::new(corner.right() - side, corner.y, side, side);
            panel.widgets.push(spec.icon_button(rect, style));
        }
        panel
    }

    /// Takes a row that is `height` points high, for those of `commands` that apply here.
    fn buttons(&self, commands: &[Command], height: f32, column: &mut Column) -> Vec<Widget> {
        let specs: Vec<_> = commands
            .iter()
            .filter_map(|&command| self.row_of(command))
            .collect();
        if specs.is_empty() {
            return Vec::new();
        }
        let cells = column.row(height, specs.len());
        let button = |(spec, rect): (&'static CommandSpec, Rect)| {
            spec.widget(rect, column.style, self.control_for(spec))
        };
        specs.into_iter().zip(cells).map(button).collect()
    }

    fn row_of(&self, command: Command) -> Option<&'static CommandSpec> {
        let own_row = self.view.for_panel(self.panel_id).command(command);
        own_row.or(self.view.command(command))
    }

    fn control_for(&self, spec: &'static CommandSpec) -> Control {
        match spec.command {
            Command::NextPuzzle | Command::Back => Control::MainButton(spec.label()),
            Command::AutoPlay => Control::Button(controls::auto_play_label(spec, self.game, false)),
            Command::Again if self.game.puzzle().deals_vary() => {
                Control::Button(spec.alternate_label())
            }
            _ => Control::Button(spec.label()),
        }
    }
}

/// A column for the inside of a card that begins at the top of `column`.
fn padded(column: &Column) -> Column {
    let padding = (PADDING * column.style.zoom).round();
    let area = Rect {
        x: column.next.x + padding,
        y: column.next.y + padding,
        width: column.next.width - 2.0 * padding,
        ..column.next
    };
    Column::new(area, column.style)
}
