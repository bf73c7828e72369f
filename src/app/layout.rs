//! Where everything goes in the window: a panel beside the board or, in a tall window, above and below it.

use std::sync::Arc;

use super::{Command, panel};
use crate::board::{Point, Rect};
use crate::puzzle::Puzzle;
use crate::render::{Item, Size, Tableau};

// In points, which `zoom` turns into pixels.
const MARGIN: f32 = 40.0;
const PANEL_WIDTH: f32 = 304.0;
const SPACE: f32 = 10.0;
const GAUGE_HEIGHT: f32 = 76.0;
const BUTTON_HEIGHT: f32 = 46.0;

pub struct Button {
    pub command: Command,
    pub rect: Rect,
}

pub struct Layout {
    pub size: Size,
    pub scale: f32,
    /// Pixels to a point: the display's scale, and more or less for a large or a small window.
    pub zoom: f32,
    pub tableau: Tableau,
    /// The tray, with its rim.
    pub board: Rect,
    /// For the counter and the clock.
    pub gauges: [Rect; 2],
    pub buttons: Vec<Button>,
    /// What does not change while playing.
    pub fixed: Vec<Item>,
}

impl Layout {
    pub fn new(puzzle: &Arc<Puzzle>, size: Size, scale: f32) -> Self {
        let window = Rect::new(0.0, 0.0, size.width as f32, size.height as f32);
        let wide = window.width >= 1.1 * window.height;
        let usual = if wide { Point::new(1000.0, 680.0) } else { Point::new(560.0, 760.0) } * scale;
        let room = (window.width / usual.x).min(window.height / usual.y);
        // Text grows and shrinks more slowly than the window, as long as the panel still fits.
        let zoom = (scale * room.sqrt().min(1.12 * room)).max(0.05);
        let arrange = if wide { beside } else { around };
        let Parts { board, gauges, buttons, fixed } = arrange(puzzle, window, zoom);
        let tableau = Tableau::new(puzzle.clone(), board);
        Self { size, scale, zoom, tableau, board: Tableau::extent(puzzle, board), gauges, buttons, fixed }
    }
}

struct Parts {
    board: Rect,
    gauges: [Rect; 2],
    buttons: Vec<Button>,
    fixed: Vec<Item>,
}

/// Hands out strips from the top down.
pub struct Column {
    pub rest: Rect,
    pub zoom: f32,
}

impl Column {
    /// A strip of `height` pixels.
    pub fn take(&mut self, height: f32) -> Rect {
        let strip = Rect { height: height.round(), ..self.rest };
        self.rest.y += strip.height;
        strip
    }

    pub fn skip(&mut self, points: f32) {
        self.take(points * self.zoom);
    }

    /// A strip of `points` in height, cut into `count` equal parts, with a space after it.
    fn row(&mut self, points: f32, count: usize) -> Vec<Rect> {
        let (strip, space) = (self.take(points * self.zoom), (SPACE * self.zoom).round());
        self.skip(SPACE);
        let pitch = (strip.width + space) / count as f32;
        let edge = |index: usize| strip.x + (index as f32 * pitch).round();
        let part =
            |index| Rect { x: edge(index), width: (edge(index + 1) - edge(index) - space).max(0.0), ..strip };
        (0..count).map(part).collect()
    }

    fn gauges(&mut self) -> [Rect; 2] {
        let parts = self.row(GAUGE_HEIGHT, 2);
        [parts[0], parts[1]]
    }

    fn buttons(&mut self, commands: &[Command]) -> Vec<Button> {
        let rects = self.row(BUTTON_HEIGHT, commands.len());
        commands.iter().zip(rects).map(|(&command, rect)| Button { command, rect }).collect()
    }
}

/// The buttons that mean something for this puzzle.
fn commands(puzzle: &Puzzle) -> Vec<Command> {
    let mut commands = vec![Command::Undo, Command::Redo, Command::Restart];
    commands.extend(puzzle.deals_vary().then_some(Command::Shuffle));
    commands.extend(puzzle.solved().map(|_| Command::Reveal));
    commands
}

fn beside(puzzle: &Arc<Puzzle>, window: Rect, zoom: f32) -> Parts {
    let (inner, width) = (window.inset(MARGIN * zoom), (PANEL_WIDTH * zoom).round());
    let aside = width + 1.1 * MARGIN * zoom;
    let area = Rect { width: (inner.width - aside).max(0.0), ..inner };
    let left = (area.centre().x + Tableau::extent(puzzle, area).width / 2.0 + aside - width).round();

    let fill = |top: f32| {
        let mut column = Column { rest: Rect::new(left, top, width, 0.0), zoom };
        let mut fixed = panel::heading(puzzle, &mut column, 2);
        column.skip(18.0);
        fixed.extend(panel::goal(puzzle, &mut column));
        column.skip(SPACE);
        let gauges = column.gauges();
        column.skip(SPACE);
        let buttons = commands(puzzle).chunks(2).flat_map(|pair| column.buttons(pair)).collect();
        column.skip(6.0);
        fixed.extend(panel::help(puzzle, &mut column));
        (Parts { board: area, gauges, buttons, fixed }, column.rest.y - top)
    };
    let (_, height) = fill(0.0);
    fill(((window.height - height) / 2.0).max(0.0).round()).0
}

fn around(puzzle: &Arc<Puzzle>, window: Rect, zoom: f32) -> Parts {
    let inner = window.inset((0.6 * MARGIN * zoom).round());
    let mut column = Column { rest: inner, zoom };
    let mut fixed = panel::heading(puzzle, &mut column, 1);
    column.skip(4.0);
    fixed.extend(panel::goal_in_words(puzzle, &mut column));
    column.skip(16.0);
    let commands = commands(puzzle);
    let rows = commands.chunks(3);
    let below = (26.0 + GAUGE_HEIGHT + rows.len() as f32 * (BUTTON_HEIGHT + SPACE)) * zoom;
    let board = column.take((inner.bottom() - column.rest.y - below).max(0.0));
    column.skip(26.0);
    let gauges = column.gauges();
    Parts { board, gauges, buttons: rows.flat_map(|row| column.buttons(row)).collect(), fixed }
}
