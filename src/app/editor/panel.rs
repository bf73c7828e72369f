//! Where the editor's board and buttons go, and how they are drawn.

use std::sync::Arc;

use super::{Edit, Editor};
use crate::app::overlay;
use crate::app::widgets::{self, ButtonState, Column, Legend, Skin, Viewport};
use crate::edit::{EDGE, EditDrag, Layer, Tool};
use crate::geometry::{Point, Rect};
use crate::puzzle::Puzzle;
use crate::render::icon::Icon;
use crate::render::{BoardView, Drawing, Item, Outline, PieceSprite, Px, palette};

pub const TOOLS: [Tool; 4] = [Tool::Piece, Tool::Wall, Tool::Move, Tool::Erase];
const ACTIONS: [Edit; 6] = [
    Edit::Undo,
    Edit::Redo,
    Edit::UsePlayed,
    Edit::Harder,
    Edit::Try,
    Edit::Save,
];

// In points.
const PANEL: Point = Point::new(320.0, 540.0);
const LOW_PANEL: f32 = 400.0;

pub struct Page {
    pub viewport: Viewport,
    pub puzzle: Arc<Puzzle>,
    pub board_view: BoardView,
    pub buttons: Vec<(Edit, Rect)>,
    skin: Skin,
    board: Rect,
    heading: Rect,
    sizes: Vec<Rect>,
    foot: Rect,
}

impl Page {
    pub fn new(puzzle: Arc<Puzzle>, viewport: Viewport) -> Self {
        let (window, mut skin) = (viewport.rect(), viewport.skin());
        skin.zoom = skin.zoom.min(window.height / (PANEL.y + 30.0));
        let (inner, size) = (window.inset(30.0 * skin.zoom), PANEL * skin.zoom);
        let (area, rest, across) = if viewport.is_wide() {
            let rest = Rect::new(
                inner.right() - size.x,
                (window.height - size.y) / 2.0,
                size.x,
                0.0,
            );
            (
                Rect {
                    width: (inner.width - size.x - 36.0 * skin.zoom).max(0.0),
                    ..inner
                },
                rest,
                2,
            )
        } else {
            let y = window.height - LOW_PANEL * skin.zoom;
            (
                Rect {
                    height: (y - inner.y - 16.0 * skin.zoom).max(0.0),
                    ..inner
                },
                Rect { y, ..inner },
                4,
            )
        };
        let (mut column, mut buttons) = (Column { rest, skin }, Vec::new());
        let top = column.row(36.0, 7);
        buttons.push((Edit::Leave, top[0]));
        let heading = Rect {
            x: top[1].x,
            width: top[6].right() - top[1].x,
            ..top[0]
        };
        let layers = [Layer::Start, Layer::Finish, Layer::Slots].map(Edit::Layer);
        let tools = TOOLS.map(Edit::Tool);
        for row in [&layers[..]].into_iter().chain(tools.chunks(across)) {
            buttons.extend(row.iter().copied().zip(column.row(38.0, row.len())));
        }
        let sizes = column.row(48.0, 2);
        for (&rect, (columns, rows)) in sizes.iter().zip([(1, 0), (0, 1)]) {
            buttons.extend(
                [Edit::Grow(-columns, -rows), Edit::Grow(columns, rows)]
                    .into_iter()
                    .zip(widgets::stepper_ends(rect, skin)),
            );
        }
        for row in ACTIONS.chunks(across.min(3)) {
            buttons.extend(row.iter().copied().zip(column.row(38.0, row.len())));
        }
        let (board_view, board) = (
            BoardView::new(puzzle.clone(), area),
            BoardView::extent(&puzzle, area),
        );
        Self {
            viewport,
            puzzle,
            board_view,
            buttons,
            skin,
            board,
            heading,
            sizes,
            foot: column.rest,
        }
    }
}

impl Editor {
    pub(in crate::app) fn draw(&self, hint: Option<&str>) -> Vec<Item> {
        let (page, skin, sketch) = (&self.page, self.page.skin, self.sketch());
        let mut items = page.board_view.draw(&PieceSprite::all_at_rest(
            &page.puzzle.board,
            &page.puzzle.start,
        ));
        items.extend(self.marks());
        items.extend(
            Column {
                rest: page.heading,
                skin,
            }
            .paragraph(skin.heading(24.0), self.name(), 1),
        );
        for (&rect, (name, count)) in page
            .sizes
            .iter()
            .zip([("columns", sketch.columns), ("rows", sketch.rows())])
        {
            items.extend(widgets::stepper(name, &count.to_string(), rect, skin));
        }
        for &(edit, rect) in &page.buttons {
            let state = match edit {
                _ if !self.can(edit) => ButtonState::Disabled,
                _ if edit == Edit::Layer(self.layer) || edit == Edit::Tool(self.tool) => {
                    ButtonState::Chosen
                }
                _ => ButtonState::of(self.hovered() == Some(edit), self.pressed == Some(edit)),
            };
            items.extend(widgets::button(rect, self.legend(edit), state, skin));
        }
        let mut foot = Column {
            rest: page.foot,
            skin,
        };
        items.extend(foot.paragraph(skin.muted(12.5), self.advice(), 3));
        items.extend(widgets::file_name(
            &self.document.path.to_string_lossy(),
            &mut foot,
        ));
        foot.skip(8.0);
        items.extend(self.assessor.draw(&mut foot, 3));
        items.extend(hint.map(|hint| {
            overlay::hint(
                page.viewport,
                Point::new(page.board.centre().x, page.board.bottom()),
                hint,
            )
        }));
        items.extend(overlay::banner(page.viewport, &self.failures, None, ""));
        items
    }

    /// The slots' frames, with a grip in each corner, or else a ring on the cell under the pointer.
    fn marks(&self) -> Vec<Item> {
        let (board, board_view) = (&self.page.puzzle.board, &self.page.board_view);
        let under = self
            .pointer
            .and_then(|pointer| board.cell_near(board_view.to_board(pointer)));
        if self.layer != Layer::Slots {
            return Vec::from_iter(under.map(|cell| board_view.ring_on(cell)));
        }
        let frame = |slot: Rect, color| {
            let rect = board_view.on_screen(slot);
            let (outline, width) = (
                Outline::rect(
                    Rect {
                        x: 0.0,
                        y: 0.0,
                        ..rect
                    },
                    0.0,
                ),
                (1.5 * self.page.skin.zoom).into(),
            );
            Drawing::Border {
                outline,
                color,
                width,
                dash: Px::default(),
            }
            .at(rect.origin())
        };
        let mut items: Vec<Item> = self
            .sketch()
            .all_slots()
            .into_iter()
            .map(|slot| frame(slot, palette::TEXT))
            .collect();
        if let Some(slot) = self
            .hand
            .as_ref()
            .and_then(EditDrag::slot)
            .or(under.map(|cell| board[cell].slot.bounds()))
        {
            let side = 0.7 * EDGE * board.unit();
            let grip = |corner| {
                widgets::card(
                    board_view.on_screen(Rect::centred(corner, side, side)),
                    2.0,
                    palette::GOLD,
                )
            };
            items.extend(
                slot.inset(side / 2.0)
                    .corners()
                    .map(grip)
                    .into_iter()
                    .chain([frame(slot, palette::GOLD)]),
            );
        }
        items
    }

    fn advice(&self) -> &'static str {
        match (self.layer, self.tool) {
            (Layer::Slots, _) => "Drag a slot to move it, or its edge or corner to resize it.",
            (Layer::Start, Tool::Piece) => {
                "Drag from an empty cell for a new piece, or from a piece to add to it. Right-click deletes."
            }
            (Layer::Start, Tool::Wall) => "Drag to build walls, or from a wall to clear them.",
            (Layer::Start, Tool::Move) => "Drag a piece or a wall to wherever it fits.",
            (Layer::Start, Tool::Erase) => {
                "Drag to rub out cells. Right-click deletes a whole piece."
            }
            (Layer::Finish, Tool::Piece | Tool::Move) => {
                "Drag a piece to where it must end up. Grey ones may end anywhere."
            }
            (Layer::Finish, Tool::Wall) => "Mark the cells that must end up empty.",
            (Layer::Finish, Tool::Erase) => "Click a piece to let it end anywhere.",
        }
    }

    fn legend(&self, edit: Edit) -> Legend {
        let (icon, label, key) = match edit {
            Edit::Layer(Layer::Start) => (Icon::Play, "Start", ""),
            Edit::Layer(Layer::Finish) => (Icon::Flag, "Finish", ""),
            Edit::Layer(Layer::Slots) => (Icon::Grid, "Slots", ""),
            Edit::Tool(Tool::Piece) => (Icon::Pencil, "Piece", "1"),
            Edit::Tool(Tool::Wall) if self.layer == Layer::Finish => (Icon::Cross, "Empty", "2"),
            Edit::Tool(Tool::Wall) => (Icon::Wall, "Wall", "2"),
            Edit::Tool(Tool::Move) => (Icon::Move, "Move", "3"),
            Edit::Tool(Tool::Erase) => (Icon::Minus, "Erase", "4"),
            Edit::Grow(columns, rows) => (
                if columns + rows > 0 {
                    Icon::Plus
                } else {
                    Icon::Minus
                },
                "",
                "",
            ),
            Edit::Undo => (Icon::Undo, "Undo", "Ctrl+Z"),
            Edit::Redo => (Icon::Redo, "Redo", "Ctrl+Y"),
            Edit::UsePlayed => (Icon::Picture, "Start as played", "U"),
            Edit::Harder => (Icon::Shuffle, "Make it harder", "H"),
            Edit::Try => (Icon::Play, "Try it", "E"),
            Edit::Save => (Icon::Tick, "Save", "Ctrl+S"),
            Edit::Leave => (Icon::Back, "", ""),
        };
        Legend { icon, label, key }
    }
}
