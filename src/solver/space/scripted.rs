//! The space of any puzzle at all, which asks the script's hooks.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use smallvec::{SmallVec, smallvec};

use super::moves;
use crate::board::{Grab, Metric, PieceId, Position, Step};
use crate::puzzle::{Changes, Diagnostic, Outcome, Rules, record_reads};
use crate::solver::limits::{Meter, StopReason};
use crate::solver::space::hook_cache::Memo;
use crate::solver::space::{BitPlan, Bits, Key, NO_TAG, Space, Tag, Visitor};

/// A key has the piece on each cell, and then the variables. Interchangeable pieces are renamed in the order
/// in which the cells meet them.
struct Packing {
    cells: Vec<Bits>,
    values: Vec<Bits>,
    /// Always set.
    mark: Bits,
    /// For each piece, those that are like it, as a place in `alike`.
    classes: Vec<usize>,
    alike: Vec<Vec<PieceId>>,
}

pub struct Scripted<'a> {
    rules: &'a Rules,
    meter: &'a Meter<'a>,
    metric: Metric,
    packing: Packing,
    memos: Mutex<Memos>,
}

struct Memos {
    steps: Memo<Option<Changes>>,
    outcomes: Memo<Outcome>,
}

pub fn visit<V: Visitor>(
    rules: &Rules,
    meter: &Meter,
    metric: Metric,
    visitor: V,
) -> Result<V::Output, StopReason> {
    let (board, mut plan) = (rules.board(), BitPlan::default());
    let has_properties = |piece| {
        board
            .variables()
            .iter()
            .any(|variable| variable.owner == Some(piece))
    };
    let class = |piece: PieceId| {
        (
            board[piece].kind,
            rules.grabs.contains(&Grab::Piece(piece)),
            has_properties(piece).then_some(piece),
        )
    };
    let (mut alike, mut classes) = (Vec::<Vec<PieceId>>::new(), Vec::new());
    let names: Vec<_> = board.pieces().map(class).collect();
    for piece in board.pieces() {
        let found = alike
            .iter()
            .position(|others| names[others[0].index()] == names[piece.index()]);
        let number = found.unwrap_or(alike.len());
        alike.resize_with(alike.len().max(number + 1), Vec::new);
        alike[number].push(piece);
        classes.push(number);
    }
    let values = board.variables().iter().map(|_| plan.take(32)).collect();
    let cells = board
        .cells()
        .map(|_| plan.take_for(board.pieces().len()))
        .collect();
    let packing = Packing {
        cells,
        values,
        mark: plan.take(1),
        classes,
        alike,
    };
    let bytes = (meter.limits.memory / 16).min(128 << 20);
    let memos = Mutex::new(Memos {
        steps: Memo::new(bytes),
        outcomes: Memo::new(bytes),
    });
    let space = Scripted {
        rules,
        meter,
        metric,
        packing,
        memos,
    };
    match plan.words() {
        ..=2 => Ok(visitor.visit::<2>(&space)),
        3..=8 => Ok(visitor.visit::<8>(&space)),
        9..=128 => Ok(visitor.visit::<128>(&space)),
        _ => Err(StopReason::TooLarge),
    }
}

impl Scripted<'_> {
    fn memos(&self) -> MutexGuard<'_, Memos> {
        self.memos.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A hook that fails ends the search.
    fn or_halt<T>(&self, answer: Result<T, Diagnostic>) -> Option<T> {
        answer
            .map_err(|diagnostic| self.meter.halt(diagnostic.into()))
            .ok()
    }

    fn outcome(&self, memos: &mut Memos, position: &Position) -> Option<Outcome> {
        let rules = self.rules;
        let pattern_holds = rules
            .goal
            .as_ref()
            .is_none_or(|goal| goal.is_met(rules.board(), position));
        let call = || record_reads(|| rules.outcome(position));
        self.or_halt(
            memos
                .outcomes
                .get(pattern_holds.into(), position, call)
                .copied(),
        )
    }

    fn after(&self, memos: &mut Memos, position: &Position, step: Step) -> Option<Position> {
        let (rules, grab) = (self.rules, self.rules.grabs.binary_search(&step.grab).ok()?);
        if rules.is_plain() {
            return self.or_halt(rules.after(position, step))?;
        }
        let call = || {
            let go_on = self.meter.count(0).is_ok();
            record_reads(|| {
                if go_on {
                    Ok(rules.judge(position, step)?.ok())
                } else {
                    Ok(None)
                }
            })
        };
        let root = grab * rules.board().directions().len() + step.direction.index();
        let effect = self
            .or_halt(memos.steps.get(root as u32, position, call))?
            .as_ref()?;
        let mut next = position.clone();
        effect.iter().for_each(|change| next.apply(change));
        Some(next)
    }
}

impl<const W: usize> Space<W> for Scripted<'_> {
    fn key(&self, position: &Position) -> Key<W> {
        let (packing, mut key) = (&self.packing, [0; W]);
        let mut names: SmallVec<[u16; 32]> = smallvec![0; packing.classes.len()];
        let mut used: SmallVec<[u16; 32]> = smallvec![0; packing.alike.len()];
        for (cell, bits) in self.rules.board().cells().zip(&packing.cells) {
            let Some(piece) = position.at(cell).map(PieceId::index) else {
                continue;
            };
            if names[piece] == 0 {
                let class = packing.classes[piece];
                names[piece] = packing.alike[class][usize::from(used[class])].index() as u16 + 1;
                used[class] += 1;
            }
            bits.toggle(&mut key, names[piece].into());
        }
        for (variable, bits) in packing.values.iter().enumerate() {
            bits.toggle(&mut key, position.value(variable).cast_unsigned().into());
        }
        packing.mark.toggle(&mut key, 1);
        key
    }

    fn position(&self, key: &Key<W>) -> Position {
        let values = self
            .packing
            .values
            .iter()
            .map(|bits| bits.get(key) as i32)
            .collect();
        let mut position = Position::empty(self.packing.cells.len(), values);
        for (cell, bits) in self.rules.board().cells().zip(&self.packing.cells) {
            position.fill(
                &[cell],
                (bits.get(key) as usize).checked_sub(1).map(PieceId::new),
            );
        }
        position
    }

    fn expand(&self, key: &Key<W>, _: Tag, mut emit: impl FnMut(Key<W>, Tag)) {
        let (memos, mut found) = (&mut *self.memos(), 0);
        // The last position that was asked about, and whether it is lost.
        let mut last: Option<(Position, bool)> = None;
        let after = |position: &Position, step| {
            if self.rules.lost_hook.is_some()
                && last.as_ref().is_none_or(|(other, _)| other != position)
            {
                last = Some((
                    position.clone(),
                    self.outcome(memos, position)? == Outcome::Lost,
                ));
            }
            if last.as_ref().is_some_and(|&(_, lost)| lost) {
                None
            } else {
                self.after(memos, position, step)
            }
        };
        // One piece that goes anywhere, changing things as it goes, can make one move a search in itself.
        let size = 4 * (size_of::<Key<W>>() + 2 * self.packing.cells.len() + 64);
        let visit = |next: &Position, _: &dyn Fn() -> Vec<Step>| {
            emit(self.key(next), NO_TAG);
            found += 1;
            let go_on = if found % 1024 == 0 {
                self.meter.count(0).and(self.meter.afford(found * size))
            } else {
                Ok(())
            };
            go_on.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        };
        if let ControlFlow::Break(stop) =
            moves::each_move(self.rules, self.metric, &self.position(key), after, visit)
        {
            self.meter.halt(stop);
        }
    }

    fn is_won(&self, key: &Key<W>) -> bool {
        let (position, goal) = (self.position(key), self.rules.goal.as_ref());
        goal.is_none_or(|goal| goal.is_met(self.rules.board(), &position))
            && self.meter.count(0).is_ok()
            && self.outcome(&mut self.memos(), &position) == Some(Outcome::Won)
    }

    /// How far each target is from the nearest piece that would do, in rows and columns.
    fn estimate(&self, key: &Key<W>) -> u32 {
        let (board, position) = (self.rules.board(), self.position(key));
        let placements = position.placements(board);
        let distance = |target: &crate::puzzle::Target| {
            let (kind, to) = (board[target.piece].kind, &board[target.cells[0]]);
            let alike = board
                .pieces()
                .zip(&placements)
                .filter(|(piece, _)| board[*piece].kind == kind);
            let places = alike.filter_map(|(_, cells)| Some(&board[*cells.first()?]));
            places
                .map(|from| from.row.abs_diff(to.row) + from.column.abs_diff(to.column))
                .min()
                .unwrap_or(100) as u32
        };
        self.rules
            .goal
            .iter()
            .flat_map(|goal| &goal.targets)
            .map(distance)
            .sum()
    }

    fn is_scripted(&self) -> bool {
        true
    }
}
