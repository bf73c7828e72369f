//! The random changes that lead from one arrangement to the next.

use super::arrangement::{Arrangement, Item, ItemKind};
use super::model::Model;
use super::orientation::{Offsets, Orientation, cells_at};
use crate::edit::Place;
use crate::puzzle::{Random, ShapeKind};

/// How many places are tried for an item before it takes one from other items.
const PLACES_TRIED: usize = 12;

/// One kind of change.
#[derive(Clone, Copy)]
enum Change {
    Add,
    AddTwoAlike,
    Remove,
    Replace,
    Move,
    Nudge,
    MoveTarget,
    Swap,
}

/// The changes, each as many times as it is likely.
#[rustfmt::skip]
const CHANGES: [Change; 13] = [
    Change::Add, Change::Add, Change::Add,
    Change::AddTwoAlike,
    Change::Remove,
    Change::Replace, Change::Replace,
    Change::Move, Change::Move,
    Change::Nudge, Change::Nudge,
    Change::MoveTarget,
    Change::Swap,
];

/// Makes random changes to the arrangements of one model.
pub struct Changer<'a> {
    model: &'a Model,
    orientations: Vec<Orientation>,
    /// The source of every choice.
    pub random: Random,
}

impl<'a> Changer<'a> {
    /// Makes a changer whose choices follow from `seed`.
    pub fn new(model: &'a Model, seed: u64) -> Self {
        Self {
            model,
            orientations: Orientation::all(model.background.shape().kind),
            random: Random::new(seed),
        }
    }

    /// Returns `arrangement` with one change, or `None` if the change that was picked does not fit.
    pub fn change(&mut self, arrangement: &Arrangement) -> Option<Arrangement> {
        match *self.pick(&CHANGES)? {
            Change::Add => self.add(arrangement),
            Change::AddTwoAlike => self.add_two_alike(arrangement),
            Change::Remove => self.remove(arrangement),
            Change::Replace => {
                let smaller = self.remove(arrangement)?;
                self.add(&smaller)
            }
            Change::Move => self.move_item(arrangement),
            Change::Nudge => self.nudge(arrangement),
            Change::MoveTarget => self.move_target(arrangement),
            Change::Swap => self.swap(arrangement),
        }
    }

    /// Returns a new arrangement, with a random number of items.
    pub fn scatter(&mut self) -> Arrangement {
        let Model { own, inventory, .. } = self.model;
        let mut arrangement = own.clone();
        arrangement
            .items
            .retain(|item| !inventory.is_optional(item));
        let optional_count = own.items.len() - arrangement.items.len();

        // Some pieces stay, because they may be of use only there, as a car is in its lane.
        for _ in 0..self.below(2 * arrangement.items.len() + 1) {
            let moved = match self.below(3) {
                0 => self.move_target(&arrangement),
                1 => self.swap(&arrangement),
                _ => self.move_item(&arrangement),
            };
            arrangement = moved.unwrap_or(arrangement);
        }
        // Small numbers are the likeliest, because few crowded layouts can be solved.
        let most_added = self.below(2 * optional_count + 4);
        for _ in 0..=self.below(most_added) {
            let larger = match self.below(4) {
                0 => self.add_two_alike(&arrangement),
                _ => self.add(&arrangement),
            };
            arrangement = larger.unwrap_or(arrangement);
        }
        arrangement
    }

    fn add(&mut self, arrangement: &Arrangement) -> Option<Arrangement> {
        let sample = self.pick(&self.model.inventory.samples)?;
        self.add_copy(arrangement, sample)
    }

    /// Adds two copies of one item, because a layout with only one may be impossible to solve.
    fn add_two_alike(&mut self, arrangement: &Arrangement) -> Option<Arrangement> {
        let sample = self.pick(&self.model.inventory.samples)?;
        let with_one = self.add_copy(arrangement, sample)?;
        self.add_copy(&with_one, sample)
    }

    fn add_copy(&mut self, arrangement: &Arrangement, sample: &Item) -> Option<Arrangement> {
        let model = self.model;
        let mut item = sample.clone();
        item.mark = model
            .inventory
            .mark_for_copy(sample, &model.background, arrangement)?;
        item.target = self.anywhere(&self.outline_of(&item.target))?;
        self.place(arrangement, &item)
    }

    fn remove(&mut self, arrangement: &Arrangement) -> Option<Arrangement> {
        let item = self.pick(&arrangement.items)?;
        let is_optional = self.model.inventory.is_optional(item);
        is_optional.then(|| arrangement.without(item))
    }

    fn move_item(&mut self, arrangement: &Arrangement) -> Option<Arrangement> {
        let item = self.pick(&arrangement.items)?;
        self.place(&arrangement.without(item), item)
    }

    /// Moves an item to a neighbouring cell.
    fn nudge(&mut self, arrangement: &Arrangement) -> Option<Arrangement> {
        let shape = self.model.background.shape();
        let column = if shape.kind == ShapeKind::Staggered {
            2
        } else {
            1
        };
        let offset = self.any_orientation().turn(Place { row: 0, column });
        let item = self.pick(&arrangement.items)?;
        let mut moved = item.clone();
        let first_cell = shape.moved(item.cells[0], offset)?;
        moved.cells = shape.shifted(&item.cells, item.cells[0], first_cell)?;
        self.put(&arrangement.without(item), moved)
    }

    fn move_target(&mut self, arrangement: &Arrangement) -> Option<Arrangement> {
        if !self.model.background.has_varied_finish() {
            return None;
        }
        let pieces = Vec::from_iter(arrangement.items.iter().filter(|item| item.has_target()));
        let piece = *self.pick(&pieces)?;
        let mut moved = piece.clone();
        moved.target = self.anywhere(&self.outline_of(&piece.target))?;
        self.put(&arrangement.without(piece), moved)
    }

    /// Makes two items of one grid and one outline change places.
    fn swap(&mut self, arrangement: &Arrangement) -> Option<Arrangement> {
        let first = self.pick(&arrangement.items)?;
        let second = self.pick(&arrangement.items)?;
        let are_alike = first.grid == second.grid
            && self.outline_of(&first.cells) == self.outline_of(&second.cells);
        if !are_alike || first.mark == second.mark {
            return None;
        }
        let mut swapped = arrangement.without(first).without(second);
        for (item, other) in [(first, second), (second, first)] {
            let mut moved = item.clone();
            moved.cells.clone_from(&other.cells);
            swapped = self.put(&swapped, moved)?;
        }
        Some(swapped)
    }

    /// Adds `item` in a random place, where there is room if such a place turns up. It may be
    /// turned, unless it has to fit a target.
    fn place(&mut self, arrangement: &Arrangement, item: &Item) -> Option<Arrangement> {
        let mut placed = None;
        for _ in 0..PLACES_TRIED {
            let mut outline = self.outline_of(&item.cells);
            if item.kind == ItemKind::Piece && !item.has_target() {
                outline = self.any_orientation().apply(&outline);
            }
            let Some(cells) = self.anywhere(&outline) else {
                continue;
            };
            let moved = placed.insert(item.clone());
            moved.cells = cells;
            if arrangement.has_room_for(moved) && self.model.background.has_room_for(moved) {
                break;
            }
        }
        self.put(arrangement, placed?)
    }

    /// Adds `item` where it is, and removes whatever is in its way. Returns `None` if any of that
    /// must stay.
    fn put(&self, arrangement: &Arrangement, item: Item) -> Option<Arrangement> {
        if !self.model.background.has_room_for(&item) {
            return None;
        }
        let mut items = Vec::new();
        for other in &arrangement.items {
            if !other.collides_with(&item) {
                items.push(other.clone());
            } else if !self.model.inventory.is_optional(other) {
                return None;
            }
        }
        items.push(item);
        Some(Arrangement { items })
    }

    /// The cells of an outline in a random place, or `None` if it does not fit on the board there.
    fn anywhere(&mut self, outline: &[Place]) -> Option<Vec<usize>> {
        let shape = self.model.background.shape();
        let mut cells = cells_at(shape, outline, self.below(shape.cell_count()))?;
        cells.sort_unstable();
        Some(cells)
    }

    fn outline_of(&self, cells: &[usize]) -> Offsets {
        self.model.background.shape().outline(cells)
    }

    fn any_orientation(&mut self) -> Orientation {
        let index = self.below(self.orientations.len());
        self.orientations[index]
    }

    /// One of `choices` at random, or `None` if there are none.
    fn pick<'c, T>(&mut self, choices: &'c [T]) -> Option<&'c T> {
        choices.get(self.below(choices.len()))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.below(bound as u64) as usize
    }
}
