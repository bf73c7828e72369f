//! What all the threads of a search under hooks have in common.

use super::classes::PieceClasses;
use super::codec::{KeyCodec, KeyContents};
use super::layout::KeyLayout;
use super::placements::{PlacementId, PlacementTable};
use crate::board::{Board, Cell, Grab, Kind, PieceId, Placement, Position};
use crate::puzzle::{Puzzle, Rules};
use crate::solver::request::SearchRequest;
use crate::solver::space::key::Key;
use crate::solver::tracker::LimitTracker;

/// A target of the goal, with its placement numbered.
pub struct NumberedTarget {
    /// The kind of piece that meets the target.
    pub kind: Kind,
    /// The placement that such a piece must have.
    pub placement: PlacementId,
    /// One of the cells of that placement.
    pub first_cell: Cell,
}

/// The puzzle of a search, and the way in which its positions are packed.
pub struct SearchContext<'a> {
    /// The puzzle that is searched. Only one thread may call its hooks.
    pub puzzle: &'a Puzzle,
    /// The position from which the search starts.
    pub start: &'a Position,
    /// The tracker that holds the search to its limits.
    pub tracker: &'a LimitTracker<'a>,
    /// Which pieces are interchangeable.
    pub classes: &'a PieceClasses,
    /// The number of each placement.
    pub placements: PlacementTable<'a>,
    /// Packs and unpacks keys.
    pub codec: KeyCodec<'a>,
    /// The targets of the goal. There are none if the puzzle has no goal.
    pub targets: Vec<NumberedTarget>,
}

impl<'a> SearchContext<'a> {
    /// Makes the context of a search for `request`.
    pub fn new(
        request: &SearchRequest<'a>,
        classes: &'a PieceClasses,
        layout: KeyLayout,
        tracker: &'a LimitTracker<'a>,
    ) -> Self {
        let SearchRequest { puzzle, start, .. } = *request;
        let placements = PlacementTable::new(&puzzle.board, tracker);
        let mut targets = Vec::new();
        for target in puzzle.rules.goal.iter().flat_map(|goal| &goal.targets) {
            targets.push(NumberedTarget {
                kind: puzzle.board[target.piece].kind,
                placement: placements.id_of(&target.cells),
                first_cell: target.cells[0],
            });
        }
        Self {
            puzzle,
            start,
            tracker,
            classes,
            placements,
            codec: KeyCodec::new(classes, layout, start.values(), tracker),
            targets,
        }
    }

    /// The puzzle's rules.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        &self.puzzle.rules
    }

    /// The puzzle's board.
    #[inline]
    pub fn board(&self) -> &'a Board {
        &self.puzzle.board
    }

    /// The kind of the pieces of `class`.
    fn kind_of(&self, class: usize) -> Kind {
        self.board()[self.classes.pieces(class)[0]].kind
    }

    /// The classes whose pieces are of `kind`.
    pub fn classes_of(&self, kind: Kind) -> Vec<usize> {
        let classes = self.classes.indices();
        classes
            .filter(|&class| self.kind_of(class) == kind)
            .collect()
    }

    /// The placements that pieces of `kind` must have in a win.
    pub fn targets_of(&self, kind: Kind) -> Vec<PlacementId> {
        let targets = self.targets.iter().filter(|target| target.kind == kind);
        targets.map(|target| target.placement).collect()
    }

    /// The *walker*, which is the one piece that the player can grab. It is `None` if the player
    /// can grab anything else.
    pub fn walker(&self) -> Option<PieceId> {
        match self.rules().grabs[..] {
            [Grab::Piece(piece)] => Some(piece),
            _ => None,
        }
    }

    /// Whether the goal has a target for the kind of `class`.
    pub fn has_target(&self, class: usize) -> bool {
        let kind = self.kind_of(class);
        self.targets.iter().any(|target| target.kind == kind)
    }

    /// Packs `position` into its key.
    pub fn key<const W: usize>(&self, position: &Position) -> Key<W> {
        let cells_by_piece = position.placements(self.board());
        let mut placements = Vec::new();
        for piece in self.classes.pieces_in_key_order() {
            placements.push(self.placements.id_of(&cells_by_piece[piece.index()]));
        }
        self.codec.pack(KeyContents {
            placements,
            values: position.values().to_vec(),
        })
    }

    /// Unpacks `key` into a position. The pieces of each class are given out in the order of the
    /// cells, because the order of placement ids may differ from one search to the next.
    pub fn position<const W: usize>(&self, key: &Key<W>) -> Position {
        let mut contents = KeyContents::default();
        self.codec.unpack(key, &mut contents);
        let mut position = Position::empty(self.board().cells().len(), contents.values);
        for class in self.classes.indices() {
            let ids = contents.placements[self.classes.key_indices(class)].iter();
            let mut placements: Vec<Placement> =
                ids.map(|&id| self.placements.cells_of(id)).collect();
            placements.retain(|cells| !cells.is_empty());
            placements.sort_unstable();
            for (cells, &piece) in placements.iter().zip(self.classes.pieces(class)) {
                position.fill(cells, Some(piece));
            }
        }
        position
    }
}
