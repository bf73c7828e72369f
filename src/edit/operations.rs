//! What can be done to a sketch. After each change, its finish fits its start again.

use super::sketch::{ANYTHING, EMPTY, Sketch, WALL, letters};
use crate::geometry::{Point, Rect};

pub const LONGEST_SIDE: usize = 30;

fn cells_of(marks: &[char], mark: char) -> Vec<usize> {
    (0..marks.len())
        .filter(|&cell| marks[cell] == mark)
        .collect()
}

fn is_piece(mark: char) -> bool {
    mark.is_ascii_alphanumeric()
}

/// `cells` moved by the way from `from` to `to`, if they all stay on the board.
fn shifted(sketch: &Sketch, cells: &[usize], from: usize, to: usize) -> Option<Vec<usize>> {
    let columns = sketch.columns;
    let shift = |&cell: &usize| {
        let column = (cell % columns + to % columns)
            .checked_sub(from % columns)
            .filter(|&it| it < columns)?;
        Some(
            (cell / columns + to / columns)
                .checked_sub(from / columns)
                .filter(|&it| it < sketch.rows())?
                * columns
                + column,
        )
    };
    cells.iter().map(shift).collect()
}

/// Puts a piece's shape into the finish with its first cell on `first`, if it fits there.
fn stamp(sketch: &mut Sketch, piece: char, first: usize) -> Option<()> {
    let shape = cells_of(&sketch.start, piece);
    let cells = shifted(sketch, &shape, *shape.first()?, first)?;
    let is_free = |&cell: &usize| sketch.start[cell] != WALL && !is_piece(sketch.finish[cell]);
    cells
        .iter()
        .all(is_free)
        .then(|| cells.iter().for_each(|&cell| sketch.finish[cell] = piece))
}

fn wipe(marks: &mut [char], mark: char, blank: char) {
    marks
        .iter_mut()
        .filter(|it| **it == mark)
        .for_each(|it| *it = blank);
}

/// A target follows its piece's shape, or goes if it cannot.
fn reconcile(sketch: &mut Sketch) {
    let old = sketch.finish.clone();
    for (mark, &start) in sketch.finish.iter_mut().zip(&sketch.start) {
        *mark = if is_piece(*mark) || (*mark == WALL) != (start == WALL) {
            ANYTHING
        } else {
            *mark
        };
    }
    for piece in letters() {
        cells_of(&old, piece)
            .into_iter()
            .find_map(|first| stamp(sketch, piece, first));
    }
}

impl Sketch {
    pub fn unused_letter(&self) -> Option<char> {
        letters().find(|letter| !self.start.contains(letter))
    }

    pub fn paint(&mut self, cell: usize, mark: char) {
        self.start[cell] = mark;
        reconcile(self);
    }

    pub fn delete(&mut self, cell: usize) {
        let mark = self.start[cell];
        if is_piece(mark) {
            wipe(&mut self.start, mark, EMPTY);
        }
        self.paint(cell, EMPTY);
    }

    pub fn carry(&mut self, from: usize, to: usize) -> bool {
        let mark = self.start[from];
        let cells = if is_piece(mark) {
            cells_of(&self.start, mark)
        } else {
            vec![from]
        };
        let is_free = |cell: &usize| self.start[*cell] == EMPTY || cells.contains(cell);
        let Some(landing) = shifted(self, &cells, from, to).filter(|it| it.iter().all(is_free))
        else {
            return false;
        };
        cells.iter().for_each(|&cell| self.start[cell] = EMPTY);
        landing.iter().for_each(|&cell| self.start[cell] = mark);
        reconcile(self);
        true
    }

    pub fn aim(&mut self, from: usize, to: usize) -> bool {
        let shown = self.finish_in_full();
        let (piece, mut aimed) = (shown[from], self.clone());
        wipe(&mut aimed.finish, piece, ANYTHING);
        let first = shifted(self, &cells_of(&shown, piece), from, to).filter(|_| is_piece(piece));
        first
            .and_then(|cells| stamp(&mut aimed, piece, cells[0]))
            .map(|()| *self = aimed)
            .is_some()
    }

    pub fn unaim(&mut self, cell: usize) {
        let mark = std::mem::replace(&mut self.finish[cell], ANYTHING);
        if is_piece(mark) {
            wipe(&mut self.finish, mark, ANYTHING);
        }
    }

    pub fn resize(&mut self, columns: usize, rows: usize) {
        let places = || (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        let (last_column, last_row) = (self.columns - 1, self.rows() - 1);
        let nearest = |(column, row): (usize, usize)| {
            row.min(last_row) * (last_column + 1) + column.min(last_column)
        };
        let kept = |marks: &[char], blank| {
            places()
                .map(|it| {
                    if it.0 <= last_column && it.1 <= last_row {
                        marks[nearest(it)]
                    } else {
                        blank
                    }
                })
                .collect()
        };
        let beside = |slots: &Vec<Rect>, place: (usize, usize)| {
            let (slot, beyond) = (slots[nearest(place)], |at: usize, last| {
                at.saturating_sub(last) as f32
            });
            slot.shifted(Point::new(
                beyond(place.0, last_column) * slot.width,
                beyond(place.1, last_row) * slot.height,
            ))
        };
        let slots = self
            .slots
            .as_ref()
            .map(|slots| places().map(|place| beside(slots, place)).collect());
        *self = Self {
            columns,
            start: kept(&self.start, EMPTY),
            finish: kept(&self.finish, ANYTHING),
            slots,
        };
        reconcile(self);
    }

    pub fn restart_from(&mut self, marks: Vec<char>) {
        self.start = marks;
        reconcile(self);
    }

    pub fn finish_in_full(&self) -> Vec<char> {
        let mut full = self.clone();
        for piece in
            letters().filter(|piece| self.start.contains(piece) && !self.finish.contains(piece))
        {
            // One whose own place is taken waits wherever there is room, so that it can still be picked up.
            cells_of(&self.start, piece)
                .into_iter()
                .take(1)
                .chain(0..self.start.len())
                .find_map(|first| stamp(&mut full, piece, first));
        }
        full.finish
    }
}
