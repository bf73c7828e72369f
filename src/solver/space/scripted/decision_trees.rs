//! Caches a hook's answers by what the hook read from the board, so that it is not called again
//! for a position that differs only elsewhere.
//!
//! A hook has no state between calls, so its answer follows from what its reads find. The answers
//! therefore form a decision tree, with a read at each node. A rule that looks at the cells ahead
//! of a piece has a few leaves for each placement and direction.

use rustc_hash::{FxHashMap, FxHashSet};

use super::indexed_position::{IndexedPosition, Observation};
use crate::board::{Cell, PieceId, Position};
use crate::puzzle::{BoardRead, ReadLog};

/// About how many bytes a node takes, with spare capacity and its share of the rare branches.
const NODE_BYTES: usize = 80;

/// The index at which an answer is held when the cache is full. The next such answer overwrites it.
const UNCACHED: usize = 0;

/// Identifies one tree. Trees come in groups, each of which is an array that grows as needed.
#[derive(Clone, Copy)]
pub struct TreeId {
    /// The index of the group.
    pub group: usize,
    /// The index of the tree within its group.
    pub index: usize,
}

/// Identifies an answer in [`DecisionTrees`].
#[derive(Clone, Copy)]
pub struct AnswerId(usize);

/// One call of a hook.
pub struct HookCall<T> {
    /// The hook's answer.
    pub answer: T,
    /// The memory that `answer` holds, in bytes.
    pub answer_bytes: usize,
    /// What the hook read.
    pub reads: ReadLog,
    /// The piece whose class and placement chose the tree, if one did.
    pub known_piece: Option<PieceId>,
}

/// Where a branch leads: to a node, to an answer, or nowhere yet. It is packed into 32 bits so that
/// more of a tree fits in the processor's cache.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link(u32);

impl Link {
    const ANSWER_BIT: u32 = 1 << 31;
    const MISSING: Self = Self(u32::MAX);

    fn to_node(index: usize) -> Self {
        Self(index as u32)
    }

    fn to_answer(index: usize) -> Self {
        Self(index as u32 | Self::ANSWER_BIT)
    }

    #[inline]
    fn node(self) -> Option<usize> {
        (self.0 & Self::ANSWER_BIT == 0).then_some(self.0 as usize)
    }

    /// The answer of a link that does not lead to a node, or `None` if the link is missing.
    #[inline]
    fn answer(self) -> Option<AnswerId> {
        let index = self.0 & !Self::ANSWER_BIT;
        (self != Self::MISSING).then_some(AnswerId(index as usize))
    }
}

#[derive(Clone, Copy)]
struct Node {
    read: BoardRead,
    /// The branches for the observations 0 and 1.
    common_branches: [Link; 2],
}

/// The branch that leaves a node when its read makes some observation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Branch {
    node: usize,
    observation: Observation,
}

/// The place in which a link is stored.
#[derive(Clone, Copy)]
enum LinkSource {
    Root(TreeId),
    Branch(Branch),
}

/// A set of decision trees, whose leaves are answers of type `T`.
#[derive(Clone)]
pub struct DecisionTrees<T> {
    /// The link to the root of each tree, by group and index.
    roots: Vec<Vec<Link>>,
    nodes: Vec<Node>,
    /// The branches for observations other than 0 and 1.
    rare_branches: FxHashMap<Branch, Link>,
    answers: Vec<T>,
    /// How much more memory the trees may take.
    bytes_left: usize,
    /// What is known on the way to the leaf that is being added. Its memory is reused.
    known: KnownReads,
}

impl<T: Default> DecisionTrees<T> {
    /// Makes `group_count` groups of empty trees, which stop growing at about `bytes` of memory.
    pub fn new(group_count: usize, bytes: usize) -> Self {
        Self {
            roots: vec![Vec::new(); group_count],
            nodes: Vec::new(),
            rare_branches: FxHashMap::default(),
            answers: vec![T::default()],
            bytes_left: bytes,
            known: KnownReads::default(),
        }
    }

    /// The answer that has this id.
    #[inline]
    pub fn answer(&self, id: AnswerId) -> &T {
        &self.answers[id.0]
    }

    /// Looks up the answer of `tree` for `position`. `None` means that it is not cached.
    #[inline(always)]
    pub fn find(&self, tree: TreeId, position: &IndexedPosition) -> Option<AnswerId> {
        self.find_with_reads(tree, position, |_| {})
    }

    /// Does the same as `find`, and calls `visit` with each read on the way.
    #[inline(always)]
    pub fn find_with_reads(
        &self,
        tree: TreeId,
        position: &IndexedPosition,
        mut visit: impl FnMut(BoardRead),
    ) -> Option<AnswerId> {
        let mut link = self.root(tree);
        while let Some(node) = link.node() {
            let read = self.nodes[node].read;
            visit(read);
            // Most nodes read a vacant cell. Testing for that first is quicker than a full `match`.
            let observation = match read.cell() {
                Some(cell) if position.position().at(cell).is_none() => 0,
                _ => position.observe(read),
            };
            link = self.follow(Branch { node, observation });
        }
        link.answer()
    }

    /// Adds the answer of a call about `position`, for which `find` has found none.
    ///
    /// If there is no room for it, the returned id holds only until the next insertion.
    pub fn insert(
        &mut self,
        tree: TreeId,
        position: &IndexedPosition,
        call: HookCall<T>,
    ) -> AnswerId {
        if self.bytes_left == 0 {
            self.answers[UNCACHED] = call.answer;
            return AnswerId(UNCACHED);
        }
        self.known.reset(call.known_piece);
        let mut source = LinkSource::Root(tree);
        let mut link = self.root(tree);
        while let Some(node) = link.node() {
            let branch = self.record_read_and_branch(node, position);
            source = LinkSource::Branch(branch);
            link = self.follow(branch);
        }

        // The nodes so far may come from a call in which interchangeable pieces were swapped, so
        // they need not be the first reads of this one.
        for read in call.reads {
            if !self.known.implies(read, position.position()) {
                let node = self.add_node(source, read);
                source = LinkSource::Branch(self.record_read_and_branch(node, position));
            }
        }

        let index = self.answers.len();
        self.answers.push(call.answer);
        self.set_link(source, Link::to_answer(index));
        self.spend(2 * size_of::<T>() + call.answer_bytes);
        AnswerId(index)
    }

    #[inline]
    fn root(&self, tree: TreeId) -> Link {
        let link = self.roots[tree.group].get(tree.index);
        link.copied().unwrap_or(Link::MISSING)
    }

    #[inline]
    fn follow(&self, branch: Branch) -> Link {
        // With a jump for each common branch, the processor can guess the way and read ahead.
        let [if_zero, if_one] = self.nodes[branch.node].common_branches;
        match branch.observation {
            0 => if_zero,
            1 => if_one,
            _ => *self.rare_branches.get(&branch).unwrap_or(&Link::MISSING),
        }
    }

    /// Notes the read of `node` as known, and returns the branch that `position` takes from it.
    fn record_read_and_branch(&mut self, node: usize, position: &IndexedPosition) -> Branch {
        let read = self.nodes[node].read;
        self.known.add(read, position.position());
        let observation = position.observe(read);
        Branch { node, observation }
    }

    fn add_node(&mut self, source: LinkSource, read: BoardRead) -> usize {
        let index = self.nodes.len();
        self.nodes.push(Node {
            read,
            common_branches: [Link::MISSING; 2],
        });
        self.set_link(source, Link::to_node(index));
        self.spend(NODE_BYTES);
        index
    }

    fn set_link(&mut self, source: LinkSource, link: Link) {
        match source {
            LinkSource::Root(tree) => self.set_root(tree, link),
            LinkSource::Branch(branch) if branch.observation <= 1 => {
                self.nodes[branch.node].common_branches[branch.observation as usize] = link;
            }
            LinkSource::Branch(branch) => {
                self.rare_branches.insert(branch, link);
            }
        }
    }

    fn set_root(&mut self, tree: TreeId, link: Link) {
        let group = &mut self.roots[tree.group];
        let added = (tree.index + 1).saturating_sub(group.len());
        group.resize(group.len() + added, Link::MISSING);
        group[tree.index] = link;
        self.spend(2 * added * size_of::<Link>());
    }

    fn spend(&mut self, bytes: usize) {
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
    }
}

/// The reads whose results are settled by the branches from a root to some node.
#[derive(Clone, Default)]
struct KnownReads(FxHashSet<BoardRead>);

impl KnownReads {
    /// Forgets everything but where `piece` is.
    fn reset(&mut self, piece: Option<PieceId>) {
        self.0.clear();
        self.0.extend(piece.map(BoardRead::Where));
    }

    fn add(&mut self, read: BoardRead, position: &Position) {
        let known = match read {
            BoardRead::At(cell) => read_that_settles(cell, position),
            other => other,
        };
        self.0.insert(known);
    }

    /// Whether `read` finds the same as in `position` wherever the known reads do.
    fn implies(&self, read: BoardRead, position: &Position) -> bool {
        if self.0.contains(&read) {
            return true;
        }
        let settling_read = read.cell().map(|cell| read_that_settles(cell, position));
        settling_read.is_some_and(|read| self.0.contains(&read))
    }
}

/// A read that tells everything about `cell` in `position`: where its piece is, or that it has
/// none.
fn read_that_settles(cell: Cell, position: &Position) -> BoardRead {
    match position.at(cell) {
        Some(piece) => BoardRead::Where(piece),
        None => BoardRead::IsOccupied(cell),
    }
}
