//! Where the editor's board and buttons go.

use std::sync::Arc;

use crate::app::command::Command;
use crate::edit::{Layer, Tool};
use crate::geometry::Rect;
use crate::puzzle::Puzzle;
use crate::render::BoardView;
use crate::ui::{Column, UiStyle, Viewport};

const LAYERS: [Command; 3] = [
    Command::Layer(Layer::Start),
    Command::Layer(Layer::Finish),
    Command::Layer(Layer::Slots),
];
const TOOLS: [Command; 4] = [
    Command::Tool(Tool::Piece),
    Command::Tool(Tool::Wall),
    Command::Tool(Tool::Move),
    Command::Tool(Tool::Erase),
];
const ACTIONS: [Command; 6] = [
    Command::Undo,
    Command::Redo,
    Command::StartAsPlayed,
    Command::MakeHarder,
    Command::TestPlay,
    Command::Save,
];

// These sizes are in points.
const MARGIN: f32 = 30.0;
const SIDE_PANEL_WIDTH: f32 = 320.0;
const SIDE_PANEL_HEIGHT: f32 = 540.0;
const BOTTOM_PANEL_HEIGHT: f32 = 400.0;
const BUTTON_HEIGHT: f32 = 38.0;

/// The editor, laid out for one version of the board and one viewport. Rectangles are in pixels.
pub struct EditorLayout {
    /// The viewport that this was laid out for.
    pub viewport: Viewport,
    /// The style in which the panel fits.
    pub style: UiStyle,
    /// The layout that is being edited, as a puzzle that is only drawn.
    pub preview: Arc<Puzzle>,
    /// The preview, fitted to its area.
    pub board_view: BoardView,
    /// The board with its rim.
    pub tray: Rect,
    /// The back button.
    pub back: Rect,
    /// The puzzle's title.
    pub heading: Rect,
    /// The buttons of the layers, the tools and the actions.
    pub buttons: Vec<(Command, Rect)>,
    /// The stepper for the number of columns.
    pub columns_stepper: Rect,
    /// The stepper for the number of rows.
    pub rows_stepper: Rect,
    /// Where the advice, the file's path and the verdict begin.
    pub footer: Rect,
}

/// How the window is shared between the board and the panel.
struct Areas {
    board: Rect,
    panel: Rect,
    tools_per_row: usize,
    actions_per_row: usize,
}

impl EditorLayout {
    /// Puts the panel beside the board or, in a tall window, below it.
    pub fn new(preview: Arc<Puzzle>, viewport: Viewport) -> Self {
        let window = viewport.rect();
        let zoom_that_fits = window.height / (SIDE_PANEL_HEIGHT + MARGIN);
        let style = viewport
            .style()
            .with_zoom(viewport.zoom().min(zoom_that_fits));
        let areas = if viewport.is_wide() {
            Areas::side_by_side(window, style.zoom)
        } else {
            Areas::stacked(window, style.zoom)
        };

        let mut column = Column::new(areas.panel, style);
        let top_row = column.row(36.0, 7);
        let heading = Rect {
            width: top_row[6].right() - top_row[1].x,
            ..top_row[1]
        };
        let mut buttons = place(&LAYERS, LAYERS.len(), &mut column);
        buttons.extend(place(&TOOLS, areas.tools_per_row, &mut column));
        let steppers = column.row(48.0, 2);
        buttons.extend(place(&ACTIONS, areas.actions_per_row, &mut column));
        Self {
            viewport,
            style,
            board_view: BoardView::new(preview.clone(), areas.board),
            tray: BoardView::extent(&preview, areas.board),
            preview,
            back: top_row[0],
            heading,
            buttons,
            columns_stepper: steppers[0],
            rows_stepper: steppers[1],
            footer: column.next,
        }
    }
}

impl Areas {
    fn side_by_side(window: Rect, zoom: f32) -> Self {
        let inner = window.inset(MARGIN * zoom);
        let width = SIDE_PANEL_WIDTH * zoom;
        let top = (window.height - SIDE_PANEL_HEIGHT * zoom) / 2.0;
        Self {
            board: Rect {
                width: (inner.width - width - 36.0 * zoom).max(0.0),
                ..inner
            },
            panel: Rect::new(inner.right() - width, top, width, 0.0),
            tools_per_row: 2,
            actions_per_row: 2,
        }
    }

    fn stacked(window: Rect, zoom: f32) -> Self {
        let inner = window.inset(MARGIN * zoom);
        let top = window.height - BOTTOM_PANEL_HEIGHT * zoom;
        Self {
            board: Rect {
                height: (top - inner.y - 16.0 * zoom).max(0.0),
                ..inner
            },
            panel: Rect { y: top, ..inner },
            tools_per_row: 4,
            actions_per_row: 3,
        }
    }
}

fn place(commands: &[Command], per_row: usize, column: &mut Column) -> Vec<(Command, Rect)> {
    let cells = column.grid(commands.len(), per_row, BUTTON_HEIGHT);
    commands.iter().copied().zip(cells).collect()
}
