//! Where everything on the play screen goes: the panel is beside the board or, in a tall window,
//! above and below it.

use std::sync::Arc;

use super::{goal_card, panel};
use crate::app::command::{Command, CommandSpec, ScreenId};
use crate::app::environment::Environment;
use crate::geometry::{Point, Rect};
use crate::puzzle::Puzzle;
use crate::render::{BoardView, Item};
use crate::ui::{Column, SPACING, UiStyle, Viewport};

// These sizes are in points.
const MARGIN: f32 = 40.0;
const PANEL_WIDTH: f32 = 304.0;
const TOOLBAR_HEIGHT: f32 = 36.0;
const GAUGE_HEIGHT: f32 = 72.0;
const BUTTON_HEIGHT: f32 = 42.0;
const STEPPER_HEIGHT: f32 = 48.0;

/// How many icon buttons wide the toolbar's first button is. It alone has a label.
const FIRST_BUTTON_SPAN: usize = 3;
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
    /// The buttons that open other screens.
    pub toolbar: Vec<PlacedButton>,
    /// The counter, the clock, and then the script's own gauges.
    pub gauges: Vec<Rect>,
    /// A stepper for each of the puzzle's params.
    pub params: Vec<Rect>,
    /// The slider that goes through the history.
    pub history_slider: Rect,
    /// Undo, Hint and the rest.
    pub buttons: Vec<PlacedButton>,
    /// The line of text below the buttons.
    pub footer: Rect,
    /// The drawings that do not change during play, such as the title and the goal.
    pub fixed_items: Vec<Item>,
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
    /// The panel.
    pub panel: PanelLayout,
    numbers_setting: Option<bool>,
}

struct Arrangement {
    board_area: Rect,
    panel: PanelLayout,
    style: UiStyle,
}

/// What the panel has to hold.
struct PanelContents<'a> {
    puzzle: &'a Arc<Puzzle>,
    toolbar: Vec<&'static CommandSpec>,
    buttons: Vec<&'static CommandSpec>,
}

impl PlayLayout {
    /// Lays out `puzzle` with the buttons that `screen` has in the table of commands.
    pub fn new(puzzle: &Arc<Puzzle>, screen: ScreenId, env: &Environment) -> Self {
        let contents = PanelContents::new(puzzle, screen, env);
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
            panel: arrangement.panel,
            numbers_setting: env.settings.numbers,
        }
    }

    /// Whether the window or the settings have changed since this was laid out.
    pub fn is_outdated(&self, env: &Environment) -> bool {
        self.viewport != env.viewport || self.numbers_setting != env.settings.numbers
    }
}

impl<'a> PanelContents<'a> {
    fn new(puzzle: &'a Arc<Puzzle>, screen: ScreenId, env: &Environment) -> Self {
        let mut buttons = vec![
            Command::Undo,
            Command::Redo,
            Command::Hint,
            Command::Watch,
            Command::Restart,
        ];
        if puzzle.deals_vary() {
            buttons.push(Command::Shuffle);
        }
        if puzzle.solved().is_some() {
            buttons.push(Command::Reveal);
        }
        let commands = env.commands;
        Self {
            puzzle,
            toolbar: commands.toolbar(screen).collect(),
            buttons: buttons
                .into_iter()
                .filter_map(|command| commands.find(screen, command))
                .collect(),
        }
    }

    /// Puts the panel to the right of the board, and shrinks it if the window is too low for it.
    fn beside_board(&self, viewport: Viewport) -> Arrangement {
        let window = viewport.rect();
        let full_size = viewport.style();
        let column_at = |corner: Point, style: UiStyle| {
            let width = (PANEL_WIDTH * style.zoom).round();
            Column::new(Rect::new(corner.x, corner.y, width, 0.0), style)
        };
        let mut measuring = column_at(Point::default(), full_size);
        self.fill_side_panel(&mut measuring);
        let full_height = measuring.next.y;
        let shrink = (0.95 * window.height / full_height).clamp(0.3, 1.0);
        let style = full_size.with_zoom(full_size.zoom * shrink);

        let inner = window.inset(MARGIN * full_size.zoom);
        let gap = 1.1 * MARGIN * style.zoom;
        let board_area = Rect {
            width: (inner.width - PANEL_WIDTH * style.zoom - gap).max(0.0),
            ..inner
        };
        let left = BoardView::extent(self.puzzle, board_area).right() + gap;
        let top = ((window.height - full_height * shrink) / 2.0).max(0.0);
        let panel = self.fill_side_panel(&mut column_at(Point::new(left, top).round(), style));
        Arrangement {
            board_area,
            panel,
            style,
        }
    }

    fn fill_side_panel(&self, column: &mut Column) -> PanelLayout {
        let mut panel = PanelLayout::default();
        self.add_toolbar(&mut panel, column);
        panel
            .fixed_items
            .extend(panel::draw_heading(self.puzzle, column, 2));
        column.skip(12.0);
        panel
            .fixed_items
            .extend(goal_card::draw(self.puzzle, column));
        column.skip(SPACING);
        self.add_controls(&mut panel, column, 2);
        panel
            .fixed_items
            .extend(column.file_path(&self.puzzle.metadata.file));
        panel
    }

    /// Puts the title above the board and the controls below it.
    fn around_board(&self, viewport: Viewport) -> Arrangement {
        const PER_ROW: usize = 3;
        let style = viewport.style();
        let inner = viewport.rect().inset((0.6 * MARGIN * style.zoom).round());
        let mut measuring = Column::new(Rect { y: 0.0, ..inner }, style);
        self.add_controls(&mut PanelLayout::default(), &mut measuring, PER_ROW);
        let controls_height = measuring.next.y;

        let mut column = Column::new(inner, style);
        let mut panel = PanelLayout::default();
        self.add_toolbar(&mut panel, &mut column);
        panel
            .fixed_items
            .extend(panel::draw_heading(self.puzzle, &mut column, 1));
        column.skip(4.0);
        panel
            .fixed_items
            .extend(goal_card::draw_compact(self.puzzle, &mut column));
        column.skip(16.0);
        let board_height = inner.bottom() - column.next.y - controls_height - 16.0 * style.zoom;
        let board_area = column.take(board_height.max(0.0));
        column.skip(26.0);
        self.add_controls(&mut panel, &mut column, PER_ROW);
        Arrangement {
            board_area,
            panel,
            style,
        }
    }

    fn add_toolbar(&self, panel: &mut PanelLayout, column: &mut Column) {
        let mut cells = column.row(TOOLBAR_HEIGHT, self.toolbar.len() + FIRST_BUTTON_SPAN - 1);
        cells[0].width = cells[FIRST_BUTTON_SPAN - 1].right() - cells[0].x;
        cells.drain(1..FIRST_BUTTON_SPAN);
        for (&spec, rect) in self.toolbar.iter().zip(cells) {
            panel.toolbar.push(PlacedButton { spec, rect });
        }
    }

    /// Adds the gauges, the params, the history slider and the buttons, `per_row` to a row.
    fn add_controls(&self, panel: &mut PanelLayout, column: &mut Column, per_row: usize) {
        let zoom = column.style.zoom;
        let gauge_count = STANDARD_GAUGES + self.puzzle.looks.gauges.len();
        panel.gauges = column.grid(gauge_count, per_row, GAUGE_HEIGHT);
        panel.params = column.grid(self.puzzle.params.len(), per_row, STEPPER_HEIGHT);

        // The slider is thin, and needs less than the usual gap above and below it.
        column.next.y -= (4.0 * zoom).round();
        panel.history_slider = column.take(16.0 * zoom);
        column.skip(6.0);

        let cells = column.grid(self.buttons.len(), per_row, BUTTON_HEIGHT);
        for (&spec, rect) in self.buttons.iter().zip(cells) {
            panel.buttons.push(PlacedButton { spec, rect });
        }
        panel.footer = column.take(19.0 * zoom);
    }
}
