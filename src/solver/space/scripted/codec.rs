//! Packs positions into keys, unpacks them, and changes keys without unpacking them.
//!
//! A key has its marker bit set, and holds the fields of a [`KeyLayout`]. A position with a number
//! that is too large for its field is stored in a table instead. Its key has no marker, and holds
//! its index in that table.

use std::sync::{Mutex, MutexGuard};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::classes::PieceClasses;
use super::layout::KeyLayout;
use super::placements::PlacementId;
use super::step_result::{ClassShift, NewValue};
use crate::lock::lock;
use crate::solver::space::key::{BitField, Key};
use crate::solver::tracker::LimitTracker;

/// About how many bytes an oversized position takes besides its numbers, with spare capacity.
const OVERSIZED_ENTRY_BYTES: usize = 192;

/// The numbers in a key.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct KeyContents {
    /// The placements of the pieces, class by class. Within a class they ascend, so that positions
    /// which differ only by swapping interchangeable pieces have the same key.
    pub placements: Vec<PlacementId>,
    /// The value of each variable.
    pub values: Vec<i32>,
}

type ContentsSet = IndexSet<KeyContents, FxBuildHasher>;

/// Converts between the keys of one search and their contents.
pub struct KeyCodec<'a> {
    classes: &'a PieceClasses,
    layout: KeyLayout,
    /// A variable's field holds how far it is from its value here.
    start_values: &'a [i32],
    /// The positions that do not fit the layout.
    oversized: Mutex<ContentsSet>,
    tracker: &'a LimitTracker<'a>,
}

impl<'a> KeyCodec<'a> {
    /// Makes a codec for a search whose variables begin with `start_values`.
    pub fn new(
        classes: &'a PieceClasses,
        layout: KeyLayout,
        start_values: &'a [i32],
        tracker: &'a LimitTracker<'a>,
    ) -> Self {
        Self {
            classes,
            layout,
            start_values,
            oversized: Mutex::default(),
            tracker,
        }
    }

    /// Packs `contents`, whose placements may be in any order within each class.
    pub fn pack<const W: usize>(&self, mut contents: KeyContents) -> Key<W> {
        for class in self.classes.indices() {
            contents.placements[self.classes.key_indices(class)].sort_unstable();
        }
        match self.pack_into_fields(&contents) {
            Some(key) => key,
            None => self.pack_oversized(contents),
        }
    }

    /// Replaces `contents` with those of `key`.
    #[inline]
    pub fn unpack<const W: usize>(&self, key: &Key<W>, contents: &mut KeyContents) {
        if self.is_oversized(key) {
            contents.clone_from(&self.lock_oversized()[oversized_index(key)]);
            return;
        }
        let piece_fields = self.layout.piece_fields.iter();
        let placements = piece_fields.map(|field| PlacementId::new(field.get(key) as usize));
        contents.placements.clear();
        contents.placements.extend(placements);

        let variable_fields = self.layout.variable_fields.iter().zip(self.start_values);
        let values = variable_fields.map(|(field, &start)| decode_value(field.get(key), start));
        contents.values.clear();
        contents.values.extend(values);
    }

    /// The key that `key` becomes when pieces move by `shifts` and variables get `new_values`.
    #[inline]
    pub fn changed<const W: usize>(
        &self,
        key: &Key<W>,
        shifts: &[ClassShift],
        new_values: &[NewValue],
    ) -> Key<W> {
        match self.change_fields(key, shifts, new_values) {
            Some(changed) => changed,
            None => self.change_contents(key, shifts, new_values),
        }
    }

    /// `None` means that the position before or after the change does not fit the layout.
    #[inline]
    fn change_fields<const W: usize>(
        &self,
        key: &Key<W>,
        shifts: &[ClassShift],
        new_values: &[NewValue],
    ) -> Option<Key<W>> {
        if self.is_oversized(key) {
            return None;
        }
        let mut changed = *key;
        for shift in shifts {
            self.shift_piece(&mut changed, shift)?;
        }
        for new_value in new_values {
            self.set_variable(&mut changed, new_value.variable, new_value.value)?;
        }
        Some(changed)
    }

    #[cold]
    fn change_contents<const W: usize>(
        &self,
        key: &Key<W>,
        shifts: &[ClassShift],
        new_values: &[NewValue],
    ) -> Key<W> {
        let mut contents = KeyContents::default();
        self.unpack(key, &mut contents);
        for shift in shifts {
            let mut placements =
                contents.placements[self.classes.key_indices(shift.class)].iter_mut();
            if let Some(placement) = placements.find(|placement| **placement == shift.from) {
                *placement = shift.to;
            }
        }
        for new_value in new_values {
            contents.values[new_value.variable] = new_value.value;
        }
        self.pack(contents)
    }

    /// Replaces one placement of a class by another, and keeps the class in ascending order.
    /// `None` means that the new placement does not fit.
    #[inline]
    fn shift_piece<const W: usize>(&self, key: &mut Key<W>, shift: &ClassShift) -> Option<()> {
        let fields = &self.layout.piece_fields[self.classes.key_indices(shift.class)];
        let from = shift.from.index() as u64;
        let to = shift.to.index() as u64;
        let mut index = fields.iter().position(|field| field.get(key) == from)?;
        if to > fields[index].max_value() {
            return None;
        }
        while index > 0 && fields[index - 1].get(key) > to {
            fields[index].set(key, fields[index - 1].get(key));
            index -= 1;
        }
        while index + 1 < fields.len() && fields[index + 1].get(key) < to {
            fields[index].set(key, fields[index + 1].get(key));
            index += 1;
        }
        fields[index].set(key, to);
        Some(())
    }

    /// `None` means that `value` does not fit.
    #[inline]
    fn set_variable<const W: usize>(
        &self,
        key: &mut Key<W>,
        variable: usize,
        value: i32,
    ) -> Option<()> {
        let code = encode_value(value, self.start_values[variable]);
        set_if_it_fits(key, self.layout.variable_fields[variable], code)
    }

    /// `None` means that some number does not fit its field.
    fn pack_into_fields<const W: usize>(&self, contents: &KeyContents) -> Option<Key<W>> {
        let mut key = [0; W];
        self.layout.marker.set(&mut key, 1);
        for (&field, placement) in self.layout.piece_fields.iter().zip(&contents.placements) {
            set_if_it_fits(&mut key, field, placement.index() as u64)?;
        }
        for (variable, &value) in contents.values.iter().enumerate() {
            self.set_variable(&mut key, variable, value)?;
        }
        Some(key)
    }

    /// If the position is new and there is no memory for it, the search is stopped.
    fn pack_oversized<const W: usize>(&self, contents: KeyContents) -> Key<W> {
        let bytes = OVERSIZED_ENTRY_BYTES
            + size_of_val(&contents.placements[..])
            + size_of_val(&contents.values[..]);
        let (index, is_new) = self.lock_oversized().insert_full(contents);
        if is_new {
            self.tracker.reserve_memory_or_stop(bytes);
        }
        oversized_key(index)
    }

    #[inline]
    fn is_oversized<const W: usize>(&self, key: &Key<W>) -> bool {
        self.layout.marker.get(key) == 0
    }

    fn lock_oversized(&self) -> MutexGuard<'_, ContentsSet> {
        lock(&self.oversized)
    }
}

#[inline]
fn set_if_it_fits<const W: usize>(key: &mut Key<W>, field: BitField, value: u64) -> Option<()> {
    if value > field.max_value() {
        return None;
    }
    field.set(key, value);
    Some(())
}

/// The key of the oversized position at `index`. It is not all zeros, and its marker is clear.
fn oversized_key<const W: usize>(index: usize) -> Key<W> {
    let mut key = [0; W];
    key[0] = (index as u64 + 1) << 1;
    key
}

fn oversized_index<const W: usize>(key: &Key<W>) -> usize {
    (key[0] >> 1) as usize - 1
}

/// Zigzag encoding of how far `value` is from `start`: 0, -1, 1 and -2 become 0, 1, 2 and 3.
#[inline]
fn encode_value(value: i32, start: i32) -> u64 {
    let difference = value.wrapping_sub(start);
    let code = (difference << 1) ^ (difference >> (i32::BITS - 1));
    u64::from(code.cast_unsigned())
}

#[inline]
fn decode_value(code: u64, start: i32) -> i32 {
    let magnitude = (code >> 1) as i32;
    let sign = -((code & 1) as i32);
    start.wrapping_add(magnitude ^ sign)
}
