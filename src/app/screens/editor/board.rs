//! Draws the level that is being edited, with the marks and frames that only the editor shows.

use std::sync::Arc;

use crate::board::{Cell, Placement, Slot};
use crate::edit::{EDGE_GRAB_DISTANCE, EditorModel, Grid, Stroke, Tab};
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::{Advice, LayerRole, Look, Puzzle};
use crate::render::icon::Icon;
use crate::render::text::{Anchor, Face};
use crate::render::{BoardFrame, BoardView, Drawing, Item, Outline, PieceSprite, Px, palette};
use crate::ui::rounded_rect;

/// How strongly a piece is drawn if the layer is not about it, from 0 to 1.
const FAINT_WEIGHT: f32 = 0.24;

// In shares of a slot's side.
const BADGE_SIDE: f32 = 0.28;
const BADGE_OFFSET: f32 = 0.27;
const CROSS_SIZE: f32 = 0.24;
const FRAME_WIDTH: f32 = 0.018;
const PROBLEM_WIDTH: f32 = 0.05;

const PROBLEM_COLOR: Color = Color::hex(0xff5147);

/// A level, fitted into the area that the editor has for it.
pub struct EditorBoard {
    puzzle: Arc<Puzzle>,
    area: Rect,
    /// Draws the level as it looks in play.
    pub view: BoardView,
}

impl EditorBoard {
    /// Fits a level into `area`, which is in pixels.
    pub fn new(puzzle: &Arc<Puzzle>, area: Rect) -> Self {
        Self {
            view: BoardView::with_tray_in_parts(puzzle.clone(), area),
            puzzle: puzzle.clone(),
            area,
        }
    }

    /// Fits the board anew, if the level or the area has changed.
    pub fn follow(&mut self, puzzle: &Arc<Puzzle>, area: Rect) {
        if !Arc::ptr_eq(puzzle, &self.puzzle) || area != self.area {
            *self = Self::new(puzzle, area);
        }
    }

    /// Draws the level as the chosen tab shows it, with a ring on the `pointed` cell.
    pub fn draw(
        &self,
        model: &EditorModel,
        problems: &[Advice],
        pointed: Option<Cell>,
    ) -> Vec<Item> {
        let cells = model.layout().shape.cells_on(&self.puzzle.board);
        let frame = self.frame(model, &cells);
        let mut items = self.view.draw(&frame);
        items.extend(self.draw_problems(problems));
        if model.tools.tab == Tab::Slots {
            items.extend(self.draw_slots(model, pointed));
            return items;
        }
        items.extend(self.draw_letters(model, &frame));
        if model
            .tools
            .grid(model.layout())
            .is_some_and(|grid| grid.layer.role == LayerRole::Finish)
        {
            items.extend(self.draw_vacant_cells());
        }
        for grid in &model.layout().grids {
            let is_chosen = model
                .tools
                .grid(model.layout())
                .is_some_and(|chosen| chosen.layer.field == grid.layer.field);
            if grid.layer.shows_marks && (is_chosen || grid.layer.role == LayerRole::Floor) {
                let is_hidden = |cell: Cell| self.does_not_show_mark(grid, is_chosen, cell, &frame);
                items.extend(self.draw_marks(grid, &cells, is_hidden));
            }
        }
        items.extend(pointed.map(|cell| self.view.ring_on(cell)));
        items
    }

    /// Draws the last version that could be drawn, dimmed, with the chosen layer's marks over it.
    pub fn draw_outdated(&self, model: &EditorModel, pointed: Option<Cell>) -> Vec<Item> {
        // The parts are dimmed as one drawing, so that none shows through another.
        let mut tray = Drawing::group(self.view.draw(&BoardFrame::default())).at_origin();
        tray.opacity = 0.5;
        let mut items = vec![tray];
        if let Some(grid) = model.tools.grid(model.layout()) {
            let cells = model.layout().shape.cells_on(&self.puzzle.board);
            items.extend(self.draw_marks(grid, &cells, |_| true));
        }
        items.extend(pointed.map(|cell| self.view.ring_on(cell)));
        items
    }

    /// The start with its floors. Pieces are faint over a layer of floors, and in the finish they
    /// stand on their targets.
    fn frame(&self, model: &EditorModel, cells: &[Option<Cell>]) -> BoardFrame {
        let puzzle = &self.puzzle;
        let mut frame =
            BoardFrame::at_rest(&puzzle.board, &puzzle.start, puzzle.start_appearance());
        match model.tools.grid(model.layout()).map(|grid| grid.layer.role) {
            Some(LayerRole::Finish) => frame.pieces = self.pieces_in_finish(model, cells),
            Some(LayerRole::Floor) => {
                for sprite in &mut frame.pieces {
                    sprite.layer.weight = FAINT_WEIGHT;
                }
            }
            Some(LayerRole::Start) | None => {}
        }
        frame
    }

    /// Each piece on its target and, faintly, the pieces that have none.
    fn pieces_in_finish(&self, model: &EditorModel, cells: &[Option<Cell>]) -> Vec<PieceSprite> {
        let puzzle = &self.puzzle;
        let looks = &puzzle.start_appearance().pieces;
        let mut sprites = Vec::new();
        for untargeted in model.layout().untargeted() {
            let piece = cells[untargeted.start_cell].and_then(|cell| puzzle.start.at(cell));
            let placement: Option<Placement> =
                untargeted.cells.iter().map(|&index| cells[index]).collect();
            if let Some(piece) = piece
                && let Some(placement) = placement
            {
                let mut sprite =
                    PieceSprite::at_rest(&puzzle.board, piece, placement, &looks[piece.index()]);
                sprite.layer.weight = FAINT_WEIGHT;
                sprites.push(sprite);
            }
        }
        for target in puzzle.rules.goal.iter().flat_map(|goal| &goal.targets) {
            let look = &looks[target.piece.index()];
            sprites.push(PieceSprite::at_rest(
                &puzzle.board,
                target.piece,
                target.cells.clone(),
                look,
            ));
        }
        sprites
    }

    /// The letter of each piece that can have any shape, unless its label is that letter already.
    fn draw_letters(&self, model: &EditorModel, frame: &BoardFrame) -> Vec<Item> {
        let mut items = Vec::new();
        for sprite in &frame.pieces {
            let id = &self.puzzle.board[sprite.piece].id;
            let brush = model
                .layout()
                .start()
                .and_then(|start| start.layer.brush_for(&id.as_str().into()));
            let shows_letter =
                sprite.layer.look.label.as_ref() == Some(id) && sprite.layer.look.artwork.is_none();
            if brush.is_some_and(|brush| brush.draws_shapes()) && !shows_letter {
                items.extend(self.badge(sprite.cells[0], id, Point::new(-1.0, -1.0)));
            }
        }
        items
    }

    /// Whether a cell's mark has to be written on it, because nothing else there shows it.
    fn does_not_show_mark(
        &self,
        grid: &Grid,
        is_chosen: bool,
        cell: Cell,
        frame: &BoardFrame,
    ) -> bool {
        match grid.layer.role {
            LayerRole::Floor => {
                is_chosen || *self.puzzle.start_appearance().floors[cell.index()] == Look::default()
            }
            LayerRole::Start | LayerRole::Finish => !frame
                .pieces
                .iter()
                .any(|sprite| sprite.cells.contains(&cell)),
        }
    }

    fn draw_marks(
        &self,
        grid: &Grid,
        cells: &[Option<Cell>],
        is_wanted: impl Fn(Cell) -> bool,
    ) -> Vec<Item> {
        let mut items = Vec::new();
        for (mark, cell) in grid.marks.iter().zip(cells) {
            if let Some(cell) = *cell
                && !grid.layer.is_blank(mark)
                && is_wanted(cell)
            {
                items.extend(self.badge(cell, mark, Point::new(1.0, 1.0)));
            }
        }
        items
    }

    /// A dark disc with `text` on it, toward one `corner` of a cell.
    fn badge(&self, cell: Cell, text: &str, corner: Point) -> [Item; 2] {
        let slot = self.view.on_screen(self.puzzle.board[cell].slot.bounds());
        let slot_side = slot.width.min(slot.height);
        let side = (BADGE_SIDE * slot_side).round();
        let centre = (slot.centre() + corner * (BADGE_OFFSET * slot_side)).round();
        let style = Face::Bold
            .style(0.62 * side, palette::TEXT)
            .fitted(text, 0.85 * side);
        [
            rounded_rect(
                Rect::centred(centre, side, side),
                side,
                palette::OVERLAY.with_alpha(0.7),
            ),
            style.write(text, Anchor::Ink, centre),
        ]
    }

    /// A cross on each cell that must end up empty. Play leaves them out if the goal fills the
    /// board.
    fn draw_vacant_cells(&self) -> Vec<Item> {
        let mut crosses = Vec::new();
        for &cell in self.puzzle.rules.goal.iter().flat_map(|goal| &goal.vacant) {
            let slot = self.view.on_screen(self.puzzle.board[cell].slot.bounds());
            let size = CROSS_SIZE * slot.width.min(slot.height);
            crosses.push(Icon::Cross.drawing(size, palette::GOLD).at(slot.centre()));
        }
        crosses
    }

    fn draw_problems(&self, problems: &[Advice]) -> Vec<Item> {
        let board = &self.puzzle.board;
        let ids = problems.iter().flat_map(|problem| &problem.cell_ids);
        let cells = ids.filter_map(|id| board.cell_named(id));
        cells
            .map(|cell| self.outline(&board[cell].slot, PROBLEM_COLOR, PROBLEM_WIDTH))
            .collect()
    }

    /// Draws a frame around every slot, and grips in the corners of the held or pointed one.
    fn draw_slots(&self, model: &EditorModel, pointed: Option<Cell>) -> Vec<Item> {
        let slots = &model.layout().slots;
        if !slots.is_editable {
            return Vec::new();
        }
        let frame_of = |slot| self.outline(slot, palette::TEXT, FRAME_WIDTH);
        let mut items: Vec<Item> = slots.shapes.iter().map(frame_of).collect();
        let held = model.stroke.as_ref().and_then(Stroke::dragged_slot);
        if let Some(slot) = held
            .or(pointed)
            .and_then(|cell| slots.shapes.get(cell.index()))
        {
            let side = 0.7 * EDGE_GRAB_DISTANCE * self.puzzle.board.unit();
            for corner in slot.bounds().inset(side / 2.0).corners() {
                let grip = self.view.on_screen(Rect::centred(corner, side, side));
                items.push(rounded_rect(grip, 2.0, palette::GOLD));
            }
            items.push(self.outline(slot, palette::GOLD, FRAME_WIDTH));
        }
        items
    }

    /// A line around a slot. Its `width` is a share of a slot's side.
    fn outline(&self, slot: &Slot, color: Color, width: f32) -> Item {
        let bounds = self.view.on_screen(slot.bounds());
        let scale = bounds.width / slot.bounds().width;
        let corners = slot
            .points()
            .iter()
            .map(|&point| Px::pair((point - slot.bounds().origin()) * scale));
        let line = Drawing::Border {
            outline: Outline::new([corners.collect()], 0.0),
            color,
            width: (width * self.puzzle.board.unit() * scale).max(1.0).into(),
            dash: Px::default(),
        };
        line.at(bounds.origin())
    }
}
