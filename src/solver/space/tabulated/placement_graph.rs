//! Every place that each piece could reach on an empty board, and the steps between those places.

use rustc_hash::FxHashMap;

use crate::board::{Cell, Grab, Kind, PieceId, Placement, Position};
use crate::puzzle::{Diagnostic, Rules};
use crate::solver::space::NO_TAG;

/// Pieces of one kind that can take one another's places. Cars in different lanes are not in one group.
pub struct Group {
    pub kind: Kind,
    pub pieces: Vec<PieceId>,
    pub places: std::ops::Range<usize>,
}

pub struct Place {
    pub group: usize,
    pub cells: Placement,
}

pub struct Chart {
    pub groups: Vec<Group>,
    pub places: Vec<Place>,
    /// For each place and then each direction.
    pub steps: Vec<Option<u16>>,
    pub directions: usize,
    by_cells: FxHashMap<(Kind, Placement), u16>,
}

type Exits = Vec<Option<Placement>>;

impl Chart {
    /// `None` if there are too many places, or if pieces of one kind are not alike after all.
    pub fn new(rules: &Rules, start: &Position) -> Result<Option<Self>, Diagnostic> {
        let board = rules.board();
        let mut found: Vec<(Kind, Vec<PieceId>, Vec<Placement>)> = Vec::new();
        let mut known: FxHashMap<(Kind, Placement), (usize, Exits)> = FxHashMap::default();
        let empty = Position::empty(board.cells().len(), Vec::new());
        for (piece, cells) in board
            .pieces()
            .zip(start.placements(board))
            .filter(|(_, cells)| !cells.is_empty())
        {
            let (kind, own, free) = (
                board[piece].kind,
                found.len(),
                rules.can_grab(start, Grab::Piece(piece)),
            );
            if free
                != rules
                    .grabs
                    .contains(&Grab::Piece(PieceId::new(kind.index())))
            {
                return Ok(None);
            }
            found.push((kind, vec![piece], Vec::new()));
            let mut unvisited = vec![cells];
            while let Some(from) = unvisited.pop() {
                if let Some(&(other, _)) = known.get(&(kind, from.clone())) {
                    if other != own {
                        let (pieces, places) = (
                            std::mem::take(&mut found[other].1),
                            std::mem::take(&mut found[other].2),
                        );
                        places.iter().for_each(|cells| {
                            _ = known
                                .entry((kind, cells.clone()))
                                .and_modify(|it| it.0 = own)
                        });
                        found[own].1.extend(pieces);
                        found[own].2.extend(places);
                    }
                    continue;
                }
                let exit = |direction| {
                    Ok(rules
                        .stepper
                        .step(&empty, piece, &from, direction)?
                        .ok()
                        .filter(|_| free))
                };
                let exits: Exits = board
                    .directions()
                    .map(exit)
                    .collect::<Result<_, Diagnostic>>()?;
                unvisited.extend(exits.iter().flatten().cloned());
                found[own].2.push(from.clone());
                known.insert((kind, from), (own, exits));
                if known.len() >= usize::from(NO_TAG) {
                    return Ok(None);
                }
            }
        }
        let (groups, places, steps, by_cells) = Default::default();
        let mut chart = Self {
            groups,
            places,
            steps,
            by_cells,
            directions: board.directions().len(),
        };
        for (kind, pieces, places) in found
            .into_iter()
            .filter(|(_, pieces, _)| !pieces.is_empty())
        {
            let (group, first) = (chart.groups.len(), chart.places.len());
            chart.by_cells.extend(
                places
                    .iter()
                    .map(|cells| (kind, cells.clone()))
                    .zip(first as u16..),
            );
            chart
                .places
                .extend(places.into_iter().map(|cells| Place { group, cells }));
            chart.groups.push(Group {
                kind,
                pieces,
                places: first..chart.places.len(),
            });
        }
        let exits = |place: &Place| {
            let kind = chart.groups[place.group].kind;
            known[&(kind, place.cells.clone())]
                .1
                .iter()
                .map(move |to| (kind, to))
        };
        chart.steps = chart
            .places
            .iter()
            .flat_map(exits)
            .map(|(kind, to)| chart.place(kind, to.as_ref()?))
            .collect();
        Ok(Some(chart))
    }

    pub fn place(&self, kind: Kind, cells: &[Cell]) -> Option<u16> {
        self.by_cells.get(&(kind, cells.into())).copied()
    }

    pub fn exits(&self, place: usize) -> &[Option<u16>] {
        &self.steps[place * self.directions..][..self.directions]
    }

    /// Whether each direction has one that undoes it everywhere, so that slides can be reversed too.
    pub fn is_reversible(&self) -> bool {
        let undoes = |way: usize, back: usize| {
            (0..self.places.len()).all(|from| {
                self.exits(from)[way]
                    .is_none_or(|to| self.exits(to.into())[back] == Some(from as u16))
            })
        };
        (0..self.directions).all(|way| (0..self.directions).any(|back| undoes(way, back)))
    }

    /// The steps from each place to the nearest of `targets`, with nothing in the way.
    pub fn distances(&self, targets: &[u16]) -> Vec<u32> {
        let mut arrivals = vec![Vec::new(); self.places.len()];
        for from in 0..self.places.len() {
            self.exits(from)
                .iter()
                .flatten()
                .for_each(|&to| arrivals[usize::from(to)].push(from));
        }
        crate::solver::distances(&arrivals, targets.iter().map(|&target| target.into()))
    }

    /// Each place's image in a mirror between left and right, if the rules are the same in it.
    pub fn mirror(&self, rules: &Rules) -> Option<Vec<u16>> {
        let board = rules.board();
        let last = board.cells().map(|cell| board[cell].column).max()?;
        let at: FxHashMap<_, _> = board
            .cells()
            .map(|cell| ((board[cell].row, last - board[cell].column), cell))
            .collect();
        let image = |cells: &Placement| {
            let mut image: Placement = cells
                .iter()
                .map(|&it| at.get(&(board[it].row, board[it].column)).copied())
                .collect::<Option<_>>()?;
            image.sort_unstable();
            Some(image)
        };
        let images = |group: &Group| {
            let among = |other: &Group| {
                let within = |place: &u16| other.places.contains(&usize::from(*place));
                let found =
                    |place: &Place| self.place(other.kind, &image(&place.cells)?).filter(within);
                self.places[group.places.clone()]
                    .iter()
                    .map(found)
                    .collect::<Option<Vec<u16>>>()
            };
            std::iter::once(group)
                .chain(&self.groups)
                .filter(|other| other.pieces.len() == group.pieces.len())
                .find_map(among)
        };
        let mirror: Vec<u16> = self
            .groups
            .iter()
            .map(images)
            .collect::<Option<Vec<_>>>()?
            .concat();
        let reflect = |place: u16| mirror[usize::from(place)];
        let places = || 0..self.places.len() as u16;
        let matches = |way: usize, other: usize| {
            places().all(|from| {
                self.exits(from.into())[way].map(reflect) == self.exits(reflect(from).into())[other]
            })
        };
        let same_steps =
            (0..self.directions).all(|way| (0..self.directions).any(|other| matches(way, other)));
        let goal = rules.goal.as_ref()?;
        let targets: Vec<u16> = goal
            .targets
            .iter()
            .map(|it| self.place(board[it.piece].kind, &it.cells))
            .collect::<Option<_>>()?;
        let vacant = Placement::from_slice(&goal.vacant);
        let same_goal = targets
            .iter()
            .all(|&target| targets.contains(&reflect(target)))
            && image(&vacant)? == vacant;
        (same_steps && same_goal && places().all(|place| reflect(reflect(place)) == place))
            .then_some(mirror)
    }
}
