//! Where everything goes in the window: a panel beside the board or, in a tall window, above and below it.

use std::sync::Arc;

use super::{Command, panel};
use crate::app::widgets::{Column, SPACE, Viewport};
use crate::board::{Point, Rect};
use crate::puzzle::Puzzle;
use crate::render::{Item, Tableau};

// In points, which `zoom` turns into pixels.
const MARGIN: f32 = 40.0;
const PANEL_WIDTH: f32 = 304.0;
const GAUGE_HEIGHT: f32 = 76.0;
const BUTTON_HEIGHT: f32 = 46.0;

pub struct Button {
    pub command: Command,
    pub rect: Rect,
}

pub struct Layout {
    pub viewport: Viewport,
    pub zoom: f32,
    pub tableau: Tableau,
    /// The tray, with its rim.
    pub board: Rect,
    /// For the counter, the clock and the script's own.
    pub gauges: Vec<Rect>,
    pub buttons: Vec<Button>,
    /// What does not change while playing.
    pub fixed: Vec<Item>,
}

impl Layout {
    pub fn new(puzzle: &Arc<Puzzle>, viewport: Viewport) -> Self {
        let (arrange, zoom) = (if viewport.is_wide() { beside } else { around }, viewport.zoom());
        let (area, Panel { gauges, buttons, fixed }, zoom) = arrange(puzzle, viewport.rect(), zoom);
        let tableau = Tableau::new(puzzle.clone(), area);
        Self { viewport, zoom, tableau, board: Tableau::extent(puzzle, area), gauges, buttons, fixed }
    }

    /// On the lower rim, where a line of text hides the least.
    pub fn notices(&self) -> Point {
        Point::new(self.board.centre().x, self.board.bottom() + 4.0 * self.zoom)
    }
}

#[derive(Default)]
struct Panel {
    gauges: Vec<Rect>,
    buttons: Vec<Button>,
    fixed: Vec<Item>,
}

impl Panel {
    /// Gauges, params and buttons, `across` of them to a row.
    fn add_controls(&mut self, puzzle: &Puzzle, column: &mut Column, across: usize) {
        let gauges = 2 + puzzle.looks.gauges.len();
        for first in (0..gauges).step_by(across) {
            self.gauges.extend(column.row(GAUGE_HEIGHT, across.min(gauges - first)));
        }
        let params: Vec<_> = puzzle.params.iter().enumerate().collect();
        for row in params.chunks(across) {
            for (&(index, param), rect) in row.iter().zip(column.row(BUTTON_HEIGHT + 6.0, row.len())) {
                self.fixed.extend(panel::param(param, rect, column.zoom));
                let (inner, width) = (rect.inset((6.0 * column.zoom).round()), (32.0 * column.zoom).round());
                for (onwards, x) in [(false, inner.x), (true, inner.right() - width)] {
                    let command = Command::Choose { param: index, onwards };
                    self.buttons.push(Button { command, rect: Rect { x, width, ..inner } });
                }
            }
        }
        column.skip(SPACE);
        for row in commands(puzzle).chunks(across) {
            let rects = column.row(BUTTON_HEIGHT, row.len());
            self.buttons.extend(row.iter().zip(rects).map(|(&command, rect)| Button { command, rect }));
        }
    }
}

/// The buttons that mean something for this puzzle.
fn commands(puzzle: &Puzzle) -> Vec<Command> {
    let mut commands = vec![Command::Undo, Command::Redo, Command::Restart];
    commands.extend(puzzle.deals_vary().then_some(Command::Shuffle));
    commands.extend(puzzle.solved().map(|_| Command::Reveal));
    commands
}

/// The board's area, the panel, and the zoom at which the panel fits.
type Arrangement = (Rect, Panel, f32);

fn beside(puzzle: &Arc<Puzzle>, window: Rect, zoom: f32) -> Arrangement {
    let fill = |corner: Point, zoom: f32| {
        let mut column =
            Column { rest: Rect::new(corner.x, corner.y, (PANEL_WIDTH * zoom).round(), 0.0), zoom };
        let mut panel = Panel { fixed: panel::heading(puzzle, &mut column, 2), ..Panel::default() };
        column.skip(18.0);
        panel.fixed.extend(panel::goal(puzzle, &mut column));
        column.skip(SPACE);
        panel.add_controls(puzzle, &mut column, 2);
        column.skip(6.0);
        panel.fixed.extend(panel::help(puzzle, &mut column));
        (panel, column.rest.y - corner.y)
    };
    let wanted = fill(Point::default(), zoom).1;
    let shrink = (0.95 * window.height / wanted).clamp(0.3, 1.0);
    let (inner, zoom) = (window.inset(MARGIN * zoom), zoom * shrink);
    let gap = 1.1 * MARGIN * zoom;
    let area = Rect { width: (inner.width - PANEL_WIDTH * zoom - gap).max(0.0), ..inner };
    let corner = Point::new(
        Tableau::extent(puzzle, area).right() + gap,
        ((window.height - wanted * shrink) / 2.0).max(0.0),
    );
    (area, fill(corner.round(), zoom).0, zoom)
}

fn around(puzzle: &Arc<Puzzle>, window: Rect, zoom: f32) -> Arrangement {
    let inner = window.inset((0.6 * MARGIN * zoom).round());
    let mut trial = Column { rest: Rect { y: 0.0, ..inner }, zoom };
    Panel::default().add_controls(puzzle, &mut trial, 3);

    let mut column = Column { rest: inner, zoom };
    let mut panel = Panel { fixed: panel::heading(puzzle, &mut column, 1), ..Panel::default() };
    column.skip(4.0);
    panel.fixed.extend(panel::goal_in_words(puzzle, &mut column));
    column.skip(16.0);
    let area = column.take((inner.bottom() - column.rest.y - trial.rest.y - 16.0 * zoom).max(0.0));
    column.skip(26.0);
    panel.add_controls(puzzle, &mut column, 3);
    (area, panel, zoom)
}
