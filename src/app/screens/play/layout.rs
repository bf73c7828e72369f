//! Where everything on the play screen goes: the panel is beside the board or, in a tall window,
//! above and below it.

use std::sync::Arc;

use super::goal_card::{self, DrawnGoal};
use super::heading;
use crate::app::command::{Command, CommandSpec, CommandTable, ScreenId};
use crate::app::environment::Environment;
use crate::geometry::Rect;
use crate::puzzle::Puzzle;
use crate::render::{BoardView, Item};
use crate::ui::{Column, SPACING, UiStyle, Viewport};

// These sizes are in points.
const MARGIN: f32 = 40.0;
/// The margin above and below the side panel, and all round in a tall window.
const NARROW_MARGIN: f32 = 24.0;
const PANEL_WIDTH: f32 = 304.0;
const TOOLBAR_HEIGHT: f32 = 36.0;
const TOOLBAR_GAP: f32 = 5.0;
const GAUGE_HEIGHT: f32 = 72.0;
const BUTTON_HEIGHT: f32 = 42.0;
const WIDE_BUTTON_HEIGHT: f32 = 34.0;
const STEPPER_HEIGHT: f32 = 48.0;

/// How many icon buttons wide the toolbar's first button is. It alone has a label.
const FIRST_BUTTON_SPAN: f32 = 3.5;
/// The counter and the clock, which come before any gauges of the script's.
const STANDARD_GAUGES: usize = 2;

/// A command's button, and where it is.
pub struct PlacedButton {
    /// The command's row in the table.
    pub spec: &'static CommandSpec,
    /// Where the button is, in pixels.
    pub rect: Rect,
}

/// Where each part of the panel is, in pixels.
#[derive(Default)]
pub struct PanelLayout {
    /// The counter, the clock, and then the script's own gauges.
    pub gauges: Vec<Rect>,
    /// A stepper for each of the puzzle's params.
    pub params: Vec<Rect>,
    /// The slider that goes through the history.
    pub history_slider: Rect,
    /// Undo, Hint and the rest.
    pub buttons: Vec<PlacedButton>,
    /// The two lines of text below the buttons.
    pub footer: Rect,
    /// The title and what goes with it.
    pub heading: Vec<Item>,
    /// The goal.
    pub goal: DrawnGoal,
    /// Where the win panel goes, in place of the controls.
    pub win_area: Rect,
}

/// The whole play screen, laid out for one puzzle and one viewport.
pub struct PlayLayout {
    /// The viewport that this was laid out for.
    pub viewport: Viewport,
    /// The style in which the panel fits.
    pub style: UiStyle,
    /// The board, fitted to its area.
    pub board_view: BoardView,
    /// The board with its rim, in pixels.
    pub tray: Rect,
    /// The buttons that open other screens. Where they are depends on nothing but the viewport.
    pub toolbar: Vec<PlacedButton>,
    /// The rest of the panel.
    pub panel: PanelLayout,
    numbers_setting: Option<bool>,
    commands: &'static CommandTable,
}

struct Arrangement {
    board_area: Rect,
    toolbar_area: Rect,
    panel: PanelLayout,
    style: UiStyle,
}

/// What the panel has to hold.
struct PanelContents<'a> {
    puzzle: &'a Arc<Puzzle>,
    buttons: Vec<&'static CommandSpec>,
    /// The buttons whose labels need a whole row.
    wide_buttons: Vec<&'static CommandSpec>,
}

impl PlayLayout {
    /// Lays out `puzzle` with the buttons that `screen` has in the table of commands. With
    /// `offers_starter`, there is also a button that leads to an easier puzzle.
    pub fn new(
        puzzle: &Arc<Puzzle>,
        screen: ScreenId,
        offers_starter: bool,
        env: &Environment,
    ) -> Self {
        let contents = PanelContents::new(puzzle, screen, offers_starter, env.commands);
        let arrangement = if env.viewport.is_wide() {
            contents.beside_board(env.viewport)
        } else {
            contents.around_board(env.viewport)
        };
        let mut board_view = BoardView::new(puzzle.clone(), arrangement.board_area);
        if let Some(numbers) = env.settings.numbers {
            board_view.shows_numbers = numbers;
        }
        Self {
            viewport: env.viewport,
            style: arrangement.style,
            board_view,
            tray: BoardView::extent(puzzle, arrangement.board_area),
            toolbar: place_toolbar(arrangement.toolbar_area, screen, env),
            panel: arrangement.panel,
            numbers_setting: env.settings.numbers,
            commands: env.commands,
        }
    }

    /// Whether the window or the settings have changed since this was laid out.
    pub fn is_outdated(&self, env: &Environment) -> bool {
        self.viewport != env.viewport
            || self.numbers_setting != env.settings.numbers
            || !std::ptr::eq(self.commands, env.commands)
    }

    /// Whether the win panel takes the place of the goal, as well as that of the controls.
    pub fn win_panel_covers_goal(&self) -> bool {
        self.viewport.is_wide()
    }
}

fn place_toolbar(area: Rect, screen: ScreenId, env: &Environment) -> Vec<PlacedButton> {
    let specs: Vec<_> = env.commands.toolbar(screen).collect();
    let gap = (TOOLBAR_GAP * env.viewport.zoom()).round();
    let pitch = (area.width + gap) / (specs.len() as f32 + FIRST_BUTTON_SPAN - 1.0);
    let mut buttons = Vec::new();
    let mut left = area.x;
    for (index, spec) in specs.into_iter().enumerate() {
        let next_left = area.x + ((index as f32 + FIRST_BUTTON_SPAN) * pitch).round();
        let width = (next_left - gap - left).max(0.0);
        let rect = Rect {
            x: left,
            width,
            ..area
        };
        buttons.push(PlacedButton { spec, rect });
        left = next_left;
    }
    buttons
}

/// The part of `area` from `top` down.
fn below(top: f32, area: Rect) -> Rect {
    Rect {
        y: top,
        height: (area.bottom() - top).max(0.0),
        ..area
    }
}

impl<'a> PanelContents<'a> {
    fn new(
        puzzle: &'a Arc<Puzzle>,
        screen: ScreenId,
        offers_starter: bool,
        commands: &'static CommandTable,
    ) -> Self {
        let mut buttons = vec![
            Command::Undo,
            Command::Redo,
            Command::Hint,
            Command::AutoPlay,
            Command::Restart,
        ];
        if puzzle.deals_vary() {
            buttons.push(Command::Shuffle);
        }
        let mut wide_buttons = Vec::new();
        if puzzle.solved().is_some() {
            wide_buttons.push(Command::Reveal);
        }
        if offers_starter {
            wide_buttons.push(Command::Starter);
        }
        let rows_of = |wanted: Vec<Command>| {
            let rows = wanted
                .into_iter()
                .map(|command| commands.find(screen, command));
            rows.flatten().collect()
        };
        Self {
            puzzle,
            buttons: rows_of(buttons),
            wide_buttons: rows_of(wide_buttons),
        }
    }

    /// Puts the panel to the right of the board, and shrinks it if the window is too low for it.
    fn beside_board(&self, viewport: Viewport) -> Arrangement {
        let window = viewport.rect();
        let zoom = viewport.zoom();
        let inner = window.inset(MARGIN * zoom);
        let panel_width = (PANEL_WIDTH * zoom).round();
        let beside_board = panel_width + 1.1 * MARGIN * zoom;
        let board_width = (inner.width - beside_board).max(0.0);

        let side = Rect {
            x: (inner.right() - panel_width).round(),
            width: panel_width,
            ..window.inset((NARROW_MARGIN * zoom).round())
        };
        let mut top = Column::new(side, viewport.style());
        let toolbar_area = top.row(TOOLBAR_HEIGHT, 1)[0];
        let body = below(top.next.y, side);
        let fill = |column: &mut Column| self.fill_side_panel(column, body);
        let mut column = Column::fitted(body, viewport.style(), fill);
        Arrangement {
            board_area: Rect {
                width: board_width,
                ..inner
            },
            toolbar_area,
            panel: fill(&mut column),
            style: column.style,
        }
    }

    fn fill_side_panel(&self, column: &mut Column, body: Rect) -> PanelLayout {
        let heading = heading::draw(self.puzzle, column, 2);
        column.skip(12.0);
        let win_area = below(column.next.y, body);
        let goal = goal_card::draw(self.puzzle, column);
        column.skip(SPACING);
        PanelLayout {
            heading,
            goal,
            win_area,
            ..self.place_controls(column, 2)
        }
    }

    /// Puts the title and the goal above the board, and the controls below it.
    fn around_board(&self, viewport: Viewport) -> Arrangement {
        const PER_ROW: usize = 3;
        let style = viewport.style();
        let inner = viewport.rect().inset((NARROW_MARGIN * style.zoom).round());
        let mut measuring = Column::new(Rect { y: 0.0, ..inner }, style);
        self.place_controls(&mut measuring, PER_ROW);
        let controls_height = measuring.next.y;

        let mut column = Column::new(inner, style);
        let toolbar_area = column.row(TOOLBAR_HEIGHT, 1)[0];
        let goal = goal_card::draw_beside(self.puzzle, &mut column);
        let mut heading = heading::draw(self.puzzle, &mut column, 1);
        column.skip(4.0);
        heading.extend(column.paragraph(style.plain(14.0), goal_card::goal_text(self.puzzle), 4));
        let picture_bottom = goal.picture_area.map_or(0.0, Rect::bottom);
        column.next = below(column.next.y.max(picture_bottom), inner);

        column.skip(14.0);
        let board_height = inner.bottom() - column.next.y - controls_height - 8.0 * style.zoom;
        let board_area = column.take(board_height.max(0.0));
        column.skip(26.0);
        let win_area = below(column.next.y, viewport.rect().inset(SPACING * style.zoom));
        let panel = PanelLayout {
            heading,
            goal,
            win_area: Rect {
                x: inner.x,
                width: inner.width,
                ..win_area
            },
            ..self.place_controls(&mut column, PER_ROW)
        };
        Arrangement {
            board_area,
            toolbar_area,
            panel,
            style,
        }
    }

    /// Places the gauges, the params, the history slider and the buttons, `per_row` to a row.
    fn place_controls(&self, column: &mut Column, per_row: usize) -> PanelLayout {
        let zoom = column.style.zoom;
        let gauge_count = STANDARD_GAUGES + self.puzzle.looks.gauges.len();
        let gauges = column.grid(gauge_count, per_row, GAUGE_HEIGHT);
        let params = column.grid(self.puzzle.params.len(), per_row, STEPPER_HEIGHT);

        // The slider is thin, and needs less than the usual gap above and below it.
        column.next.y -= (4.0 * zoom).round();
        let history_slider = column.take(16.0 * zoom);
        column.skip(6.0);

        let mut cells = column.grid(self.buttons.len(), per_row, BUTTON_HEIGHT);
        cells.extend(column.grid(self.wide_buttons.len(), per_row - 1, WIDE_BUTTON_HEIGHT));
        let specs = self.buttons.iter().chain(&self.wide_buttons);
        let buttons = specs
            .zip(cells)
            .map(|(&spec, rect)| PlacedButton { spec, rect });
        PanelLayout {
            gauges,
            params,
            history_slider,
            buttons: buttons.collect(),
            footer: column.take(34.0 * zoom),
            ..PanelLayout::default()
        }
    }
}
