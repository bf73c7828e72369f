//! The moves between numbered positions, stored so that they can be followed backwards.

/// The number of a position in a [`MoveGraph`].
pub type Node = u32;

/// The moves from positions 0, 1, 2 and so on. They may lead to positions with higher numbers, whose
/// own moves have not been listed.
#[derive(Default)]
pub struct MoveGraph {
    /// Where each move leads, grouped by the position that it is made from.
    targets: Vec<Node>,
    /// For each position, where its group of `targets` ends.
    group_ends: Vec<usize>,
}

impl MoveGraph {
    /// How many positions have had their moves listed.
    pub fn listed_count(&self) -> usize {
        self.group_ends.len()
    }

    /// How many moves have been listed.
    pub fn move_count(&self) -> usize {
        self.targets.len()
    }

    /// Adds a move from the position whose moves are being listed.
    #[inline]
    pub fn add_move(&mut self, target: Node) {
        self.targets.push(target);
    }

    /// Ends the list of one position's moves, and begins that of the next.
    pub fn end_list(&mut self) {
        self.group_ends.push(self.targets.len());
    }

    /// Where the moves from a listed position lead.
    pub fn targets_of(&self, position: usize) -> &[Node] {
        let start = match position {
            0 => 0,
            _ => self.group_ends[position - 1],
        };
        &self.targets[start..self.group_ends[position]]
    }

    /// The graph of `position_count` positions in which every move goes the other way.
    pub fn reversed(&self, position_count: usize) -> Self {
        let mut counts = vec![0; position_count];
        for &target in &self.targets {
            counts[target as usize] += 1;
        }
        // Each group is filled from its start, so that its entry ends up as the group's end.
        let mut group_ends = Vec::with_capacity(position_count);
        let mut total = 0;
        for count in counts {
            group_ends.push(total);
            total += count;
        }
        let mut targets = vec![0; total];
        for source in 0..self.listed_count() {
            for &target in self.targets_of(source) {
                let end = &mut group_ends[target as usize];
                targets[*end] = source as Node;
                *end += 1;
            }
        }
        Self {
            targets,
            group_ends,
        }
    }

    /// The positions that are 0, 1, 2, … moves from the nearest of `sources`. Every position must
    /// have had its moves listed.
    pub fn layers_from(&self, sources: Vec<Node>) -> Vec<Vec<Node>> {
        let mut is_reached = vec![false; self.listed_count()];
        for &source in &sources {
            is_reached[source as usize] = true;
        }
        let mut layers = Vec::new();
        let mut layer = sources;
        while !layer.is_empty() {
            let mut next_layer = Vec::new();
            for &position in &layer {
                for &target in self.targets_of(position as usize) {
                    if !std::mem::replace(&mut is_reached[target as usize], true) {
                        next_layer.push(target);
                    }
                }
            }
            layers.push(layer);
            layer = next_layer;
        }
        layers
    }
}
