//! A puzzle fitted into a rectangle of the screen, and the sprites of its pieces there.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::transform::{BEVEL, BoardTransform, GAP};
use super::{PieceSprite, Pose, tray};
use crate::board::{Cell, Placement, Position};
use crate::geometry::Color;
use crate::geometry::Size;
use crate::geometry::{Point, Rect};
use crate::puzzle::{Artwork, Look, Puzzle};
use crate::render::{Drawing, Item, Outline, Px, Scene, palette};

pub struct BoardView {
    fit: BoardTransform,
    under: Item,
    over: Vec<Item>,
    /// Whether pieces with pictures wear their labels.
    pub numbers: bool,
}

impl BoardView {
    /// As large as fits, in the middle of `area`.
    pub fn new(puzzle: Arc<Puzzle>, area: Rect) -> Self {
        let fit = BoardTransform::new(puzzle, area);
        Self {
            under: tray::under_pieces(&fit),
            over: tray::over_pieces(&fit),
            numbers: fit.puzzle.looks.numbers,
            fit,
        }
    }

    /// The part of `area` that a tableau would cover.
    pub fn extent(puzzle: &Arc<Puzzle>, area: Rect) -> Rect {
        let fit = BoardTransform::new(puzzle.clone(), area);
        fit.on_screen(fit.outer)
    }

    /// A picture of one position and nothing else.
    pub fn still(puzzle: Arc<Puzzle>, position: &Position, size: Size) -> Scene {
        let whole = Rect::new(0.0, 0.0, size.width as f32, size.height as f32);
        let piece_sprites = PieceSprite::all_at_rest(&puzzle.board, position);
        Scene {
            background: palette::BACKGROUND,
            size,
            items: Self::new(puzzle, whole.inset(0.06 * whole.width.min(whole.height)))
                .draw(&piece_sprites),
        }
    }

    pub fn to_board(&self, point: Point) -> Point {
        self.fit.to_board(point)
    }

    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.fit.on_screen(rect)
    }

    /// The tray with `piece_sprites` in it, the last one uppermost.
    pub fn draw(&self, piece_sprites: &[PieceSprite]) -> Vec<Item> {
        let split = self.split_if_scattered(piece_sprites);
        let piece_sprites = split.as_deref().unwrap_or(piece_sprites);
        let (mut items, mut bodies) = (vec![self.under.clone()], Vec::new());
        for figure in piece_sprites
            .iter()
            .filter(|figure| figure.pose.presence > 0.0)
        {
            let (outline, rect) = self.fit.outline(&figure.cells);
            if !matches!(self.look(figure).artwork, Some(Artwork::Flat(_))) {
                let outline = self.fit.shaped(&outline, self.look(figure));
                let (color, blur) = (Color::BLACK.with_alpha(0.6), (0.08 * self.fit.unit).into());
                let mut shadow = self.posed(
                    Drawing::Shadow {
                        outline,
                        color,
                        blur,
                    },
                    figure,
                );
                shadow.at.y += (0.04 * self.fit.unit).round();
                items.extend(self.across_seam(shadow, figure.pose));
            }
            bodies.extend(self.across_seam(
                self.posed(self.body(figure, &outline, rect), figure),
                figure.pose,
            ));
        }
        items.extend(bodies);
        items.extend_from_slice(&self.over);
        items
    }

    /// Something at `pose` that is on its way over an edge shows at both edges, and under the rim of each.
    fn across_seam(&self, item: Item, pose: Pose) -> SmallVec<[Item; 2]> {
        let board = &self.fit.puzzle.board;
        let Some(offset) = board.seams().echo(pose.rect.centre()) else {
            return smallvec![item];
        };
        let item = Item {
            clip: Some(self.fit.floor.into()),
            ..item
        };
        smallvec![
            Item {
                at: item.at + (offset * self.fit.scale).round(),
                ..item.clone()
            },
            item
        ]
    }

    fn look(&self, figure: &PieceSprite) -> &Look {
        &self.fit.puzzle.looks.pieces[figure.piece.index()]
    }

    /// A sprite is as large as its piece's bounds. Pieces strewn all over the board would take gigabytes
    /// that way, and so are drawn a cell at a time.
    fn split_if_scattered(&self, piece_sprites: &[PieceSprite]) -> Option<Vec<PieceSprite>> {
        let board = &self.fit.puzzle.board;
        let area: f32 = piece_sprites
            .iter()
            .map(|figure| board.bounds_of(&figure.cells).area())
            .sum();
        let parts = piece_sprites
            .iter()
            .filter(|figure| figure.pose.presence > 0.0)
            .flat_map(|figure| {
                figure.cells.iter().map(|&cell| {
                    PieceSprite::at_rest(board, figure.piece, Placement::from_slice(&[cell]))
                })
            });
        (area > 16.0 * board.bounds().area()).then(|| parts.collect())
    }

    /// A ring around a piece that is selected.
    pub fn ring_around(&self, figure: &PieceSprite) -> SmallVec<[Item; 2]> {
        let ring = self.ring(
            self.fit
                .shaped(&self.fit.outline(&figure.cells).0, self.look(figure)),
        );
        self.across_seam(self.posed(ring, figure), figure.pose)
    }

    /// A ring around a part of the board.
    pub fn ring_at(&self, rect: Rect) -> Item {
        let rect = self.on_screen(rect);
        let outline = Outline::rect(
            Rect {
                x: 0.0,
                y: 0.0,
                ..rect
            },
            0.0,
        );
        self.ring(self.fit.rounded(&outline, 0.0)).at(rect.origin())
    }

    /// A ring around a cell's slot.
    pub fn ring_on(&self, cell: Cell) -> Item {
        let (outline, rect) = self.fit.outline(&[cell]);
        self.ring(self.fit.rounded(&outline, GAP)).at(rect.origin())
    }

    /// Light on dark, so that it shows on any colour.
    fn ring(&self, outline: Outline) -> Drawing {
        let width = (0.04 * self.fit.unit).max(2.0);
        let border = |color, width: f32| {
            Drawing::Border {
                outline: outline.clone(),
                color,
                width: width.into(),
                dash: Px::default(),
            }
            .at(Point::default())
        };
        Drawing::group([
            border(palette::OVERLAY, 2.0 * width),
            border(palette::SELECTION, width),
        ])
    }

    /// An arrow through points in the board's units.
    pub fn arrow(&self, points: &[Point]) -> Option<Item> {
        let mut line: Vec<Point> = points
            .iter()
            .map(|&it| self.on_screen(Rect::centred(it, 0.0, 0.0)).origin())
            .collect();
        let (unit, &[.., before, end]) = (self.fit.unit, &line[..]) else {
            return None;
        };
        let (way, last) = ((end - before).normalized(), line.len() - 1);
        let first_way = (line[1] - line[0]).normalized();
        (line[0], line[last]) = (line[0] + first_way * 0.22 * unit, end - way * 0.12 * unit);
        let (back, aside) = (
            line[last] - way * 0.17 * unit,
            Point::new(-way.y, way.x) * 0.17 * unit,
        );
        let lines = [vec![back + aside, line[last], back - aside], line]
            .map(|line| line.into_iter().map(Px::pair).collect());
        let stroke = |color, width: f32| {
            Drawing::Strokes {
                lines: lines.to_vec(),
                color,
                width: (width * unit).max(1.5).into(),
            }
            .at(Point::default())
        };
        Some(
            Drawing::group([stroke(palette::OVERLAY, 0.135), stroke(palette::GOLD, 0.08)])
                .at(Point::default()),
        )
    }

    /// A dot on a cell that the selection can be sent to.
    pub fn dot(&self, cell: Cell) -> Item {
        let side = 0.16 * self.fit.unit;
        let outline = Outline::rect(Rect::centred(Point::default(), side, side), side);
        let centre = self
            .on_screen(self.fit.puzzle.board[cell].slot.bounds())
            .centre();
        Drawing::Fill {
            outline,
            color: palette::SELECTION.with_alpha(0.75),
        }
        .at(centre)
    }

    /// One sprite with the label baked in, so that a number rides on its tile.
    fn body(&self, figure: &PieceSprite, slots: &Outline, rect: Rect) -> Drawing {
        let look = self.look(figure);
        let color = look.color.unwrap_or(palette::PIECE);
        let (bevel, patches) = ((BEVEL * self.fit.unit).into(), self.fit.patches(look, rect));
        let body = match (self.fit.print(look, slots, rect), &look.artwork) {
            (Some(print), Some(Artwork::Flat(_))) => print,
            (print, _) => {
                let (outline, print) = (self.fit.shaped(slots, look), print.map(Into::into));
                Drawing::Solid {
                    outline,
                    color,
                    bevel,
                    grain: false,
                    patches,
                    print,
                }
            }
        };
        let label = match look.label.as_deref().filter(|label| !label.is_empty()) {
            Some(label) if look.artwork.is_none() => {
                vec![self.fit.label(
                    label,
                    &figure.cells,
                    look.label_color.unwrap_or(color.ink()),
                    look.size,
                )]
            }
            Some(label) if self.numbers => self.fit.badge(label, &figure.cells).into(),
            _ => return body,
        };
        Drawing::group(std::iter::once(body.at(Point::default())).chain(label))
    }

    /// Puts something that was drawn to fit a figure's cells at its pose.
    fn posed(&self, drawing: Drawing, PieceSprite { cells, pose, .. }: &PieceSprite) -> Item {
        let (own, shown) = (
            self.on_screen(self.fit.puzzle.board.bounds_of(cells)),
            self.on_screen(pose.rect),
        );
        let item = Item {
            opacity: pose.presence,
            ..drawing.at(shown.origin())
        };
        if (own.width - shown.width)
            .abs()
            .max((own.height - shown.height).abs())
            < 0.5
        {
            return item;
        }
        Item {
            at: shown.origin(),
            scale: Point::new(shown.width / own.width, shown.height / own.height),
            ..item
        }
    }
}
