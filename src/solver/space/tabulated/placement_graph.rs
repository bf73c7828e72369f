//! Every placement that each piece could reach on an empty board, and the steps between them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::board::{Cell, Grab, Kind, PieceId, Placement, Position};
use crate::puzzle::{Diagnostic, Rules};
use crate::solver::distances::distances_or_zero;
use crate::solver::space::traits::NO_TAG;

/// The index of a placement in a [`PlacementGraph`], in the size in which it is stored.
pub type PlacementId = u16;

/// A graph has fewer placements than this, so that their ids can serve as move tags.
const MAX_PLACEMENTS: usize = NO_TAG as usize;

/// Pieces of one kind that can take each other's placements. Cars of one kind in different lanes
/// are in different groups.
pub struct PieceGroup {
    /// The kind of all of the group's pieces.
    pub kind: Kind,
    /// The pieces in the group.
    pub pieces: Vec<PieceId>,
    /// The indices of the placements that the group's pieces can reach.
    pub placements: Range<usize>,
}

/// One set of cells that a piece of some group can cover.
pub struct GroupPlacement {
    /// The index of the group whose pieces can be here.
    pub group: usize,
    /// The cells that a piece covers here.
    pub cells: Placement,
}

/// A graph whose nodes are placements, and whose edges are steps that an empty board allows.
pub struct PlacementGraph {
    /// The groups of the pieces that are on the board.
    pub groups: Vec<PieceGroup>,
    /// The placements of all of the groups, group by group.
    pub placements: Vec<GroupPlacement>,
    /// How many directions the board has.
    pub direction_count: usize,
    /// For each placement and then each direction, where a step leads.
    steps: Vec<Option<PlacementId>>,
    ids: FxHashMap<(Kind, Placement), PlacementId>,
}

impl PlacementGraph {
    /// Explores the placements that the pieces of `start` can reach.
    ///
    /// `None` means that there are too many, or that only some pieces of a kind can be grabbed.
    pub fn build(rules: &Rules, start: &Position) -> Result<Option<Self>, Diagnostic> {
        let board = rules.board();
        let mut builder = GraphBuilder::new(rules);
        for (piece, cells) in board.pieces().zip(start.placements(board)) {
            if cells.is_empty() {
                continue;
            }
            let first_of_kind = PieceId::new(board[piece].kind.index());
            let kind_can_be_grabbed = rules.grabs.contains(&Grab::Piece(first_of_kind));
            if rules.can_grab(start, Grab::Piece(piece)) != kind_can_be_grabbed {
                return Ok(None);
            }
            builder.add_piece(piece, cells)?;
            if builder.is_too_large() {
                return Ok(None);
            }
        }
        Ok(Some(builder.finish()))
    }

    /// The placement of a piece of `kind` on `cells`, or `None` if no such piece can get there.
    pub fn find(&self, kind: Kind, cells: &[Cell]) -> Option<PlacementId> {
        self.ids.get(&(kind, cells.into())).copied()
    }

    /// For each direction, where a step from `placement` leads, or `None` if there is no such step.
    #[inline]
    pub fn steps_from(&self, placement: usize) -> &[Option<PlacementId>] {
        &self.steps[placement * self.direction_count..][..self.direction_count]
    }

    /// Whether each direction has one other that undoes it everywhere. Then every step can be
    /// reversed, and so can every straight slide.
    pub fn is_reversible(&self) -> bool {
        let directions = || 0..self.direction_count;
        directions().all(|direction| directions().any(|back| self.undoes(back, direction)))
    }

    /// Whether some piece can do anything after a step but go straight on or go back.
    pub fn can_turn(&self) -> bool {
        (0..self.placements.len()).any(|from| {
            (0..self.direction_count).any(|direction| self.can_turn_after(from, direction))
        })
    }

    fn can_turn_after(&self, from: usize, direction: usize) -> bool {
        let Some(to) = self.steps_from(from)[direction] else {
            return false;
        };
        let next_steps = self.steps_from(to.into());
        let mut other_directions = (0..self.direction_count).filter(|&other| other != direction);
        other_directions
            .any(|other| next_steps[other].is_some_and(|next| usize::from(next) != from))
    }

    /// How many other placements a piece reaches from `from` by steps in one direction.
    pub fn line_len(&self, from: usize, direction: usize) -> usize {
        // Links may lead round in a circle that `from` is not on. A line is then cut off at the
        // size of its group, by when it has been everywhere that it can go.
        let group_len = self.groups[self.placements[from].group].placements.len();
        let step = |&placement: &usize| self.steps_from(placement)[direction].map(usize::from);
        let line = std::iter::successors(step(&from), step);
        line.take_while(|&placement| placement != from)
            .take(group_len)
            .count()
    }

    /// The fewest steps from each placement to any of `targets` on an empty board. The distance is
    /// 0 where no steps lead to a target.
    pub fn distances_to(&self, targets: &[usize]) -> Vec<u32> {
        let mut predecessors = vec![Vec::new(); self.placements.len()];
        for from in 0..self.placements.len() {
            for &to in self.steps_from(from).iter().flatten() {
                predecessors[usize::from(to)].push(from);
            }
        }
        distances_or_zero(&predecessors, targets.iter().copied())
    }

    /// Whether a step in direction `back` undoes every step in `direction`.
    fn undoes(&self, back: usize, direction: usize) -> bool {
        (0..self.placements.len()).all(|from| match self.steps_from(from)[direction] {
            Some(to) => self.steps_from(to.into())[back] == Some(from as PlacementId),
            None => true,
        })
    }
}

/// A group while the graph is being built. It is left empty if it is merged into another.
struct PartialGroup {
    kind: Kind,
    pieces: Vec<PieceId>,
    placements: Vec<Placement>,
}

/// What is known about a placement while the graph is being built.
struct Explored {
    /// The index of the partial group that the placement belongs to.
    group: usize,
    /// For each direction, the cells that a step leads to.
    steps: Vec<Option<Placement>>,
}

struct GraphBuilder<'a> {
    rules: &'a Rules,
    empty_board: Position,
    groups: Vec<PartialGroup>,
    explored: FxHashMap<(Kind, Placement), Explored>,
}

impl<'a> GraphBuilder<'a> {
    fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            empty_board: Position::empty(rules.board().cells().len(), Vec::new()),
            groups: Vec::new(),
            explored: FxHashMap::default(),
        }
    }

    fn is_too_large(&self) -> bool {
        self.explored.len() >= MAX_PLACEMENTS
    }

    /// Starts a group for `piece`, and explores from `start` until all is known or the graph is too
    /// large. An earlier group whose placements the piece can reach is merged into the new one.
    fn add_piece(&mut self, piece: PieceId, start: Placement) -> Result<(), Diagnostic> {
        let kind = self.rules.board()[piece].kind;
        let group = self.groups.len();
        self.groups.push(PartialGroup {
            kind,
            pieces: vec![piece],
            placements: Vec::new(),
        });
        let mut pending = vec![start];
        while let Some(cells) = pending.pop() {
            if let Some(explored) = self.explored.get(&(kind, cells.clone())) {
                if explored.group != group {
                    self.merge(explored.group, group);
                }
                continue;
            }
            let steps = self.steps_from(piece, &cells)?;
            pending.extend(steps.iter().flatten().cloned());
            self.groups[group].placements.push(cells.clone());
            self.explored
                .insert((kind, cells), Explored { group, steps });
            if self.is_too_large() {
                break;
            }
        }
        Ok(())
    }

    /// For each direction, the cells that `piece` reaches by one step from `cells`.
    fn steps_from(
        &self,
        piece: PieceId,
        cells: &Placement,
    ) -> Result<Vec<Option<Placement>>, Diagnostic> {
        let rules = self.rules;
        let can_be_grabbed = rules.grabs.binary_search(&Grab::Piece(piece)).is_ok();
        let mut steps = Vec::with_capacity(rules.board().directions().len());
        for direction in rules.board().directions() {
            let result = rules
                .stepper
                .step(&self.empty_board, piece, cells, direction)?;
            steps.push(if can_be_grabbed { result.ok() } else { None });
        }
        Ok(steps)
    }

    /// Moves the pieces and placements of the group `source` into the group `destination`.
    fn merge(&mut self, source: usize, destination: usize) {
        let kind = self.groups[source].kind;
        let pieces = std::mem::take(&mut self.groups[source].pieces);
        let placements = std::mem::take(&mut self.groups[source].placements);
        for cells in &placements {
            if let Some(explored) = self.explored.get_mut(&(kind, cells.clone())) {
                explored.group = destination;
            }
        }
        self.groups[destination].pieces.extend(pieces);
        self.groups[destination].placements.extend(placements);
    }

    /// Numbers the placements group by group, and links them by those numbers.
    fn finish(self) -> PlacementGraph {
        let mut graph = PlacementGraph {
            groups: Vec::new(),
            placements: Vec::new(),
            direction_count: self.rules.board().directions().len(),
            steps: Vec::new(),
            ids: FxHashMap::default(),
        };
        graph.ids.reserve(self.explored.len());
        for partial in self.groups {
            if partial.pieces.is_empty() {
                continue;
            }
            let group = graph.groups.len();
            let first = graph.placements.len();
            for cells in partial.placements {
                let id = graph.placements.len() as PlacementId;
                graph.ids.insert((partial.kind, cells.clone()), id);
                graph.placements.push(GroupPlacement { group, cells });
            }
            graph.groups.push(PieceGroup {
                kind: partial.kind,
                pieces: partial.pieces,
                placements: first..graph.placements.len(),
            });
        }
        for placement in &graph.placements {
            let kind = graph.groups[placement.group].kind;
            for step in &self.explored[&(kind, placement.cells.clone())].steps {
                let to = step.as_ref().and_then(|cells| graph.find(kind, cells));
                graph.steps.push(to);
            }
        }
        graph
    }
}
