//! Caches a hook's answers by what the hook read from the board, so that it is not called again
//! for a position that differs only elsewhere.
//!
//! A hook has no state between calls, so what it reads next follows from what it has read so far.
//! Its answers therefore form a decision tree. A rule that reads a piece and the cells ahead of it
//! has a few hundred leaves.

use rustc_hash::FxHashMap;

use crate::board::{Placement, Position};
use crate::puzzle::{BoardRead, Diagnostic};

/// About how many bytes a node takes, with its share of the answers.
const NODE_BYTES: usize = 120;

/// The parent of every tree's root. The ids of real nodes start at 1.
const NO_PARENT: u32 = 0;

/// The observed value of a cell that holds no piece.
const VACANT: u32 = u32::MAX;

/// A branch of a decision tree. It is two plain numbers, so that it is quick to hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Branch {
    /// The id of the node that the branch leaves, or `NO_PARENT`.
    parent: u32,
    /// The value that the parent's read gave. For a root, this is the number of its tree.
    observed: u32,
}

#[derive(Clone, Copy)]
enum Node {
    /// The hook's next action is this read.
    Read { id: u32, read: BoardRead },
    /// The hook has finished, with the answer at this index.
    Answer(u32),
}

/// A set of numbered decision trees, whose leaves are answers of type `T`.
pub struct HookCache<T> {
    /// Each node, under the branch that leads to it.
    nodes: FxHashMap<Branch, Node>,
    answers: Vec<T>,
    /// A number for each placement that has been observed, other than those of a single cell.
    placement_ids: FxHashMap<Placement, u32>,
    max_nodes: usize,
    /// The latest answer that there was no room for. It is held so that it can be borrowed.
    uncached: Option<T>,
}

impl<T> HookCache<T> {
    /// Makes an empty cache, which stops growing when it holds about `bytes` of memory.
    pub fn new(bytes: usize) -> Self {
        Self {
            nodes: FxHashMap::default(),
            answers: Vec::new(),
            placement_ids: FxHashMap::default(),
            max_nodes: bytes / NODE_BYTES,
            uncached: None,
        }
    }

    /// Looks up the answer for `position` in the tree numbered `tree`.
    ///
    /// If the answer is not there, `call_hook` must work it out, and list its reads in order.
    pub fn get(
        &mut self,
        tree: u32,
        position: &Position,
        call_hook: impl FnOnce() -> Result<(T, Vec<BoardRead>), Diagnostic>,
    ) -> Result<&T, Diagnostic> {
        let mut branch = Branch {
            parent: NO_PARENT,
            observed: tree,
        };
        let mut known_reads = 0;
        while let Some(&node) = self.nodes.get(&branch) {
            match node {
                Node::Answer(index) => return Ok(&self.answers[index as usize]),
                Node::Read { id, read } => {
                    branch = self.branch_from(id, read, position);
                    known_reads += 1;
                }
            }
        }

        let (answer, reads) = call_hook()?;
        if self.nodes.len() >= self.max_nodes {
            return Ok(self.uncached.insert(answer));
        }
        for &read in reads.iter().skip(known_reads) {
            let id = self.nodes.len() as u32 + 1;
            self.nodes.insert(branch, Node::Read { id, read });
            branch = self.branch_from(id, read, position);
        }
        let index = self.answers.len();
        self.nodes.insert(branch, Node::Answer(index as u32));
        self.answers.push(answer);
        Ok(&self.answers[index])
    }

    /// The branch that `position` takes from the node `parent`, which stands for `read`.
    fn branch_from(&mut self, parent: u32, read: BoardRead, position: &Position) -> Branch {
        let observed = match read {
            BoardRead::At(cell) => match position.at(cell) {
                Some(piece) => piece.index() as u32,
                None => VACANT,
            },
            BoardRead::Value(variable) => position.value(variable).cast_unsigned(),
            BoardRead::Where(piece) => self.placement_id(position.cells_of(piece)),
        };
        Branch { parent, observed }
    }

    /// A number that identifies `cells`. A single cell needs no look-up: its number counts down
    /// from the top of the range, while those of other placements count up from 0.
    #[inline]
    fn placement_id(&mut self, cells: Placement) -> u32 {
        if let [cell] = cells[..] {
            return u32::MAX - cell.index() as u32;
        }
        let next_id = self.placement_ids.len() as u32;
        *self.placement_ids.entry(cells).or_insert(next_id)
    }
}
