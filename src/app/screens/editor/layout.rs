//! Where the editor's board, levels and buttons go.

use crate::app::command::Command;
use crate::edit::{LevelChange, Tool};
use crate::geometry::Rect;
use crate::ui::{Column, SPACING, UiStyle, Viewport};

const TOOLS: [Command; 3] = [
    Command::Tool(Tool::Move),
    Command::Tool(Tool::Erase),
    Command::Tool(Tool::Look),
];
const ACTIONS: [Command; 6] = [
    Command::Restore,
    Command::StartAsPlayed,
    Command::MakeHarder,
    Command::Suggest,
    Command::TestPlay,
    Command::Save,
];
const LEVEL_CHANGES: [Command; 5] = [
    Command::ChangeLevels(LevelChange::Add),
    Command::ChangeLevels(LevelChange::Copy),
    Command::ChangeLevels(LevelChange::Delete),
    Command::ChangeLevels(LevelChange::MoveEarlier),
    Command::ChangeLevels(LevelChange::MoveLater),
];

const MAX_TABS_PER_ROW: usize = 4;

// These sizes are in points.
const MARGIN: f32 = 24.0;
const PANEL_WIDTH: f32 = 330.0;
const PANEL_GAP: f32 = 28.0;
const BUTTON_HEIGHT: f32 = 35.0;
const TAB_HEIGHT: f32 = 29.0;
const PALETTE_HEIGHT: f32 = 100.0;
const STEPPER_HEIGHT: f32 = 46.0;
const VERDICT_HEIGHT: f32 = 92.0;
const STRIP_HEIGHT: f32 = 2.0 * BUTTON_HEIGHT + SPACING;
/// The least height of the board in a tall window.
const MIN_BOARD_HEIGHT: f32 = 300.0;

/// The editor, laid out for one viewport and one number of tabs. Rectangles are in pixels.
#[derive(Clone)]
pub struct EditorLayout {
    /// The style in which everything fits.
    pub style: UiStyle,
    /// The area that the board is fitted into.
    pub board: Rect,
    /// The thumbnails of the levels.
    pub levels: Rect,
    /// The puzzle's title.
    pub heading: Rect,
    /// The tab of each layer, and that of the slots.
    pub tabs: Vec<Rect>,
    /// The brushes.
    pub palette: Rect,
    /// The advice on the chosen tool, and the stepper for a piece's letter.
    pub advice: Rect,
    /// The stepper for the number of columns.
    pub columns_stepper: Rect,
    /// The stepper for the number of rows.
    pub rows_stepper: Rect,
    /// The verdict and the problems.
    pub verdict: Rect,
    /// The file's path.
    pub footer: Rect,
    /// The button that lists the keys.
    pub help: Rect,
    /// The buttons that have an icon and a text.
    pub text_buttons: Vec<(Command, Rect)>,
    /// The buttons that have only an icon.
    pub icon_buttons: Vec<(Command, Rect)>,
}

impl EditorLayout {
    /// Puts the panel beside the board or, in a tall window, in two halves below it.
    pub fn new(viewport: Viewport, tab_count: usize) -> Self {
        let window = viewport.rect();
        let heights = PanelHeights::measure(viewport.style(), tab_count);
        if viewport.is_wide() {
            let zoom_that_fits = window.height / (heights.tools + heights.actions + MARGIN);
            let style = viewport
                .style()
                .with_zoom(viewport.zoom().min(zoom_that_fits));
            return Self::side_by_side(window, style, heights, tab_count);
        }
        let height =
            heights.tools.max(heights.actions) + STRIP_HEIGHT + MIN_BOARD_HEIGHT + 3.0 * MARGIN;
        let width = 2.0 * PANEL_WIDTH + PANEL_GAP + 2.0 * MARGIN;
        let zoom_that_fits = (window.height / height).min(window.width / width);
        let style = viewport
            .style()
            .with_zoom(viewport.zoom().min(zoom_that_fits));
        Self::stacked(window, style, heights, tab_count)
    }

    fn empty(style: UiStyle) -> Self {
        let nowhere = Rect::new(0.0, 0.0, 0.0, 0.0);
        Self {
            style,
            board: nowhere,
            levels: nowhere,
            heading: nowhere,
            tabs: Vec::new(),
            palette: nowhere,
            advice: nowhere,
            columns_stepper: nowhere,
            rows_stepper: nowhere,
            verdict: nowhere,
            footer: nowhere,
            help: nowhere,
            text_buttons: Vec::new(),
            icon_buttons: Vec::new(),
        }
    }

    fn side_by_side(window: Rect, style: UiStyle, heights: PanelHeights, tab_count: usize) -> Self {
        let zoom = style.zoom;
        let inner = window.inset(MARGIN * zoom);
        let width = PANEL_WIDTH * zoom;
        let top = (window.height - (heights.tools + heights.actions) * zoom) / 2.0;
        let mut column = Column::new(
            Rect::new((inner.right() - width).round(), top.round(), width, 0.0),
            style,
        );

        let mut layout = Self::empty(style);
        layout.place_tools(&mut column, tab_count);
        layout.place_actions(&mut column);
        layout.place_board_and_levels(Rect {
            width: (inner.width - width - PANEL_GAP * zoom).max(0.0),
            ..inner
        });
        layout
    }

    fn stacked(window: Rect, style: UiStyle, heights: PanelHeights, tab_count: usize) -> Self {
        let zoom = style.zoom;
        let inner = window.inset(MARGIN * zoom);
        let top = (inner.bottom() - heights.tools.max(heights.actions) * zoom).round();
        let width = ((inner.width - PANEL_GAP * zoom) / 2.0).round();
        let half_at = |left: f32| Column::new(Rect::new(left.round(), top, width, 0.0), style);

        let mut layout = Self::empty(style);
        layout.place_tools(&mut half_at(inner.x), tab_count);
        layout.place_actions(&mut half_at(inner.right() - width));
        layout.place_board_and_levels(Rect {
            height: (top - inner.y - MARGIN * zoom).max(0.0),
            ..inner
        });
        layout
    }

    /// Places the heading, the tabs, the brushes and the other tools.
    fn place_tools(&mut self, column: &mut Column, tab_count: usize) {
        let top_row = column.row(BUTTON_HEIGHT, 8);
        self.icon_buttons.push((Command::Back, top_row[0]));
        self.heading = spanning(top_row[1], top_row[5]);
        self.icon_buttons.push((Command::Details, top_row[6]));
        self.help = top_row[7];

        let tab_rows = tab_count.div_ceil(MAX_TABS_PER_ROW);
        self.tabs = column.grid(tab_count, tab_count.div_ceil(tab_rows), TAB_HEIGHT);
        self.palette = column.row(PALETTE_HEIGHT, 1)[0];
        self.text_buttons.extend(
            TOOLS
                .into_iter()
                .zip(column.row(BUTTON_HEIGHT, TOOLS.len())),
        );
        self.advice = column.row(STEPPER_HEIGHT, 1)[0];
    }

    /// Places the steppers for the size, the buttons that act on the whole level, and the verdict.
    fn place_actions(&mut self, column: &mut Column) {
        let steppers = column.row(STEPPER_HEIGHT, 2);
        self.columns_stepper = steppers[0];
        self.rows_stepper = steppers[1];

        let history = column.row(BUTTON_HEIGHT, 2);
        self.icon_buttons.push((Command::Undo, history[0]));
        self.icon_buttons.push((Command::Redo, history[1]));

        let cells = column.grid(ACTIONS.len(), 2, BUTTON_HEIGHT);
        self.text_buttons.extend(ACTIONS.into_iter().zip(cells));

        self.verdict = column.take(VERDICT_HEIGHT * column.style.zoom);
        let cells = Column::new(self.verdict, column.style).row(TAB_HEIGHT, 8);
        self.icon_buttons.push((Command::StepBack, cells[6]));
        self.icon_buttons.push((Command::StepSolution, cells[7]));
        self.footer = column.take(16.0 * column.style.zoom);
    }

    /// Puts the strip of levels, with its buttons, along the bottom of `area` and the board above
    /// it.
    fn place_board_and_levels(&mut self, area: Rect) {
        let zoom = self.style.zoom;
        let gap = SPACING * zoom;
        let height = (STRIP_HEIGHT * zoom).round();
        let strip = Rect::new(
            area.x.round(),
            (area.bottom() - height).round(),
            area.width,
            height,
        );
        self.board = Rect {
            height: (strip.y - area.y - 2.0 * gap).max(0.0),
            ..area
        };

        let buttons_width = (3.0 * BUTTON_HEIGHT + 2.0 * SPACING) * zoom;
        let buttons_area = Rect {
            x: (strip.right() - buttons_width).round(),
            width: buttons_width,
            ..strip
        };
        let buttons =
            Column::new(buttons_area, self.style).grid(LEVEL_CHANGES.len(), 3, BUTTON_HEIGHT);
        self.icon_buttons
            .extend(LEVEL_CHANGES.into_iter().zip(buttons));
        self.levels = Rect {
            width: (buttons_area.x - strip.x - 2.0 * gap).max(0.0),
            ..strip
        };
    }
}

/// The heights of the two halves of the panel, in points.
#[derive(Clone, Copy)]
struct PanelHeights {
    tools: f32,
    actions: f32,
}

impl PanelHeights {
    fn measure(style: UiStyle, tab_count: usize) -> Self {
        let style = style.with_zoom(1.0);
        let mut layout = EditorLayout::empty(style);
        let mut column = Column::new(Rect::new(0.0, 0.0, PANEL_WIDTH, 0.0), style);
        layout.place_tools(&mut column, tab_count);
        let tools = column.next.y;
        layout.place_actions(&mut column);
        Self {
            tools,
            actions: column.next.y - tools,
        }
    }
}

/// The rectangle from the left edge of one cell of a row to the right edge of a later one.
fn spanning(first: Rect, last: Rect) -> Rect {
    Rect {
        width: last.right() - first.x,
        ..first
    }
}
