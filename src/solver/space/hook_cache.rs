//! Remembers a hook's answers by what it looked at, so that it is not called again where that is the same.
//!
//! A hook keeps nothing between calls. So what it looks at next follows from what it has seen, and its answers
//! form a decision tree. A rule that looks at a piece and the cells ahead has a few hundred leaves.

use rustc_hash::FxHashMap;

use crate::board::{Placement, Position};
use crate::puzzle::{BoardRead, Diagnostic};

#[derive(Clone, Copy)]
enum Node {
    Ask(BoardRead),
    SearchResult(u32),
}

/// In bytes, roughly, with its share of the answers.
const NODE_SIZE: usize = 120;

pub struct Memo<T> {
    /// By the node above and what was seen there. A root is under 0.
    nodes: FxHashMap<(u32, u32), (u32, Node)>,
    answers: Vec<T>,
    placements: FxHashMap<Placement, u32>,
    most_nodes: usize,
    /// An answer that there was no room to keep.
    spare: Option<T>,
}

impl<T> Memo<T> {
    pub fn new(bytes: usize) -> Self {
        let (nodes, answers, placements) = Default::default();
        Self {
            nodes,
            answers,
            placements,
            most_nodes: bytes / NODE_SIZE,
            spare: None,
        }
    }

    /// The answer in tree number `root`. `call` works it out, and lists what it looked at.
    pub fn get(
        &mut self,
        root: u32,
        position: &Position,
        call: impl FnOnce() -> Result<(T, Vec<BoardRead>), Diagnostic>,
    ) -> Result<&T, Diagnostic> {
        let (mut link, mut depth) = ((0, root), 0);
        while let Some(&(number, node)) = self.nodes.get(&link) {
            match node {
                Node::SearchResult(index) => return Ok(&self.answers[index as usize]),
                Node::Ask(question) => {
                    (link, depth) = ((number, self.seen(question, position)), depth + 1)
                }
            }
        }
        let (answer, questions) = call()?;
        if self.nodes.len() >= self.most_nodes {
            return Ok(self.spare.insert(answer));
        }
        for &question in questions.iter().skip(depth) {
            let number = self.nodes.len() as u32 + 1;
            self.nodes.insert(link, (number, Node::Ask(question)));
            link = (number, self.seen(question, position));
        }
        self.nodes
            .insert(link, (0, Node::SearchResult(self.answers.len() as u32)));
        self.answers.push(answer);
        Ok(&self.answers[self.answers.len() - 1])
    }

    fn seen(&mut self, question: BoardRead, position: &Position) -> u32 {
        match question {
            BoardRead::At(cell) => position
                .at(cell)
                .map_or(u32::MAX, |piece| piece.index() as u32),
            BoardRead::Value(variable) => position.value(variable).cast_unsigned(),
            BoardRead::Where(piece) => match position.cells_of(piece) {
                cells if cells.len() == 1 => !(cells[0].index() as u32),
                cells => {
                    let next = self.placements.len() as u32;
                    *self.placements.entry(cells).or_insert(next)
                }
            },
        }
    }
}
