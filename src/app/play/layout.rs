//! Where everything goes in the window: a panel beside the board or, in a tall window, above and below it.

use std::sync::Arc;

use super::{Command, Wish, panel};
use crate::app::View;
use crate::app::widgets::{self, Column, SPACE, Skin, Viewport};
use crate::geometry::{Point, Rect};
use crate::puzzle::Puzzle;
use crate::render::{BoardView, Item};

// In points, which `zoom` turns into pixels.
const MARGIN: f32 = 40.0;
const PANEL_WIDTH: f32 = 304.0;
const GAUGE_HEIGHT: f32 = 72.0;
const BUTTON_HEIGHT: f32 = 42.0;

const VIEWS: [View; 5] = [
    View::Gallery,
    View::Info,
    View::Editor,
    View::Settings,
    View::Keys,
];

pub struct Button {
    pub command: Command,
    pub rect: Rect,
}

pub struct Layout {
    pub viewport: Viewport,
    pub skin: Skin,
    pub board_view: BoardView,
    /// The tray, with its rim.
    pub board: Rect,
    /// For the counter, the clock and the script's own.
    pub gauges: Vec<Rect>,
    pub buttons: Vec<Button>,
    /// What does not change while playing.
    pub fixed: Vec<Item>,
    /// A line below the buttons.
    pub foot: Rect,
}

impl Layout {
    pub fn new(puzzle: &Arc<Puzzle>, viewport: Viewport) -> Self {
        let arrange = if viewport.is_wide() { beside } else { around };
        let (
            area,
            Panel {
                gauges,
                buttons,
                fixed,
                foot,
            },
            skin,
        ) = arrange(puzzle, viewport.rect(), viewport.skin());
        let mut board_view = BoardView::new(puzzle.clone(), area);
        board_view.numbers = viewport.numbers.unwrap_or(board_view.numbers);
        Self {
            viewport,
            skin,
            board_view,
            board: BoardView::extent(puzzle, area),
            gauges,
            buttons,
            fixed,
            foot,
        }
    }

    /// On the lower rim, where a line of text hides the least.
    pub fn notices(&self) -> Point {
        Point::new(
            self.board.centre().x,
            self.board.bottom() + 4.0 * self.skin.zoom,
        )
    }
}

#[derive(Default)]
struct Panel {
    gauges: Vec<Rect>,
    buttons: Vec<Button>,
    fixed: Vec<Item>,
    foot: Rect,
}

impl Panel {
    /// The ways to other screens. The first has a label, and takes three places.
    fn add_toolbar(&mut self, column: &mut Column) {
        let rects = column.row(36.0, VIEWS.len() + 2);
        let first = Rect {
            width: rects[2].right() - rects[0].x,
            ..rects[0]
        };
        let rects = std::iter::once(first).chain(rects.into_iter().skip(3));
        self.buttons
            .extend(VIEWS.into_iter().zip(rects).map(|(view, rect)| Button {
                command: Command::Show(view),
                rect,
            }));
    }

    /// Gauges, params and buttons, `across` of them to a row.
    fn add_controls(&mut self, puzzle: &Puzzle, column: &mut Column, across: usize) {
        let gauges = 2 + puzzle.looks.gauges.len();
        for first in (0..gauges).step_by(across) {
            self.gauges
                .extend(column.row(GAUGE_HEIGHT, across.min(gauges - first)));
        }
        let params: Vec<_> = puzzle.params.iter().enumerate().collect();
        for row in params.chunks(across) {
            for (&(index, param), rect) in
                row.iter().zip(column.row(BUTTON_HEIGHT + 6.0, row.len()))
            {
                self.fixed.extend(widgets::stepper(
                    &param.name,
                    &param.value,
                    rect,
                    column.skin,
                ));
                for (forward, rect) in [false, true]
                    .into_iter()
                    .zip(widgets::stepper_ends(rect, column.skin))
                {
                    let command = Command::Choose {
                        param: index,
                        forward,
                    };
                    self.buttons.push(Button { command, rect });
                }
            }
        }
        column.rest.y -= (4.0 * column.skin.zoom).round();
        self.buttons.push(Button {
            command: Command::Scrub,
            rect: column.take(16.0 * column.skin.zoom),
        });
        column.skip(6.0);
        for row in commands(puzzle).chunks(across) {
            let rects = column.row(BUTTON_HEIGHT, row.len());
            self.buttons.extend(
                row.iter()
                    .zip(rects)
                    .map(|(&command, rect)| Button { command, rect }),
            );
        }
        self.foot = column.take(19.0 * column.skin.zoom);
    }
}

/// The buttons that mean something for this puzzle.
fn commands(puzzle: &Puzzle) -> Vec<Command> {
    let mut commands = vec![
        Command::Undo,
        Command::Redo,
        Command::Ask(Wish::Hint),
        Command::Ask(Wish::Watch),
        Command::Restart,
    ];
    commands.extend(puzzle.deals_vary().then_some(Command::Shuffle));
    commands.extend(puzzle.solved().map(|_| Command::Reveal));
    commands
}

/// The board's area, the panel, and the skin in which the panel fits.
type Arrangement = (Rect, Panel, Skin);

fn beside(puzzle: &Arc<Puzzle>, window: Rect, skin @ Skin { zoom, .. }: Skin) -> Arrangement {
    let fill = |corner: Point, zoom: f32| {
        let mut column = Column {
            rest: Rect::new(corner.x, corner.y, (PANEL_WIDTH * zoom).round(), 0.0),
            skin: Skin { zoom, ..skin },
        };
        let mut panel = Panel::default();
        panel.add_toolbar(&mut column);
        panel.fixed.extend(panel::heading(puzzle, &mut column, 2));
        column.skip(12.0);
        panel.fixed.extend(panel::goal(puzzle, &mut column));
        column.skip(SPACE);
        panel.add_controls(puzzle, &mut column, 2);
        panel
            .fixed
            .extend(widgets::file_name(&puzzle.metadata.file, &mut column));
        (panel, column.rest.y - corner.y)
    };
    let wanted = fill(Point::default(), zoom).1;
    let shrink = (0.95 * window.height / wanted).clamp(0.3, 1.0);
    let (inner, zoom) = (window.inset(MARGIN * zoom), zoom * shrink);
    let gap = 1.1 * MARGIN * zoom;
    let area = Rect {
        width: (inner.width - PANEL_WIDTH * zoom - gap).max(0.0),
        ..inner
    };
    let corner = Point::new(
        BoardView::extent(puzzle, area).right() + gap,
        ((window.height - wanted * shrink) / 2.0).max(0.0),
    );
    (area, fill(corner.round(), zoom).0, Skin { zoom, ..skin })
}

fn around(puzzle: &Arc<Puzzle>, window: Rect, skin @ Skin { zoom, .. }: Skin) -> Arrangement {
    let inner = window.inset((0.6 * MARGIN * zoom).round());
    let mut trial = Column {
        rest: Rect { y: 0.0, ..inner },
        skin,
    };
    Panel::default().add_controls(puzzle, &mut trial, 3);

    let mut column = Column { rest: inner, skin };
    let mut panel = Panel::default();
    panel.add_toolbar(&mut column);
    panel.fixed.extend(panel::heading(puzzle, &mut column, 1));
    column.skip(4.0);
    panel
        .fixed
        .extend(panel::goal_in_words(puzzle, &mut column));
    column.skip(16.0);
    let area = column.take((inner.bottom() - column.rest.y - trial.rest.y - 16.0 * zoom).max(0.0));
    column.skip(26.0);
    panel.add_controls(puzzle, &mut column, 3);
    (area, panel, skin)
}
