//! The three ways to measure the length of a game.

use super::Step;

/// The unit in which the length of a game or a solution is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// One piece going along any path counts as one.
    #[default]
    Moves,
    /// One piece going in a straight line counts as one.
    Slides,
    /// Every step counts as one.
    Steps,
}

impl Metric {
    /// Every metric, from the coarsest to the finest.
    pub const ALL: [Self; 3] = [Self::Moves, Self::Slides, Self::Steps];

    /// The metric's name in scripts and on the command line, such as `moves`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Slides => "slides",
            Self::Steps => "steps",
        }
    }

    /// A count with its unit, such as `1 move` or `12 moves`.
    pub fn phrase(self, count: u32) -> String {
        let unit = if count == 1 {
            self.singular_name()
        } else {
            self.name()
        };
        format!("{count} {unit}")
    }

    fn singular_name(self) -> &'static str {
        match self {
            Self::Moves => "move",
            Self::Slides => "slide",
            Self::Steps => "step",
        }
    }
}

/// The length of a sequence of steps in every metric. It does not depend on how the steps were
/// grouped into gestures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The number of moves. A move is one piece going along any path.
    pub moves: u32,
    /// The number of slides. A slide is one piece going in a straight line.
    pub slides: u32,
    /// The number of single steps.
    pub steps: u32,
    last_step: Option<Step>,
}

impl Counts {
    /// The counts after one more step.
    pub fn after(self, step: Step) -> Self {
        let continues_move = self
            .last_step
            .is_some_and(|last| last.is_same_move_as(&step));
        let continues_slide = continues_move && self.last_step == Some(step);
        Self {
            moves: self.moves + u32::from(!continues_move),
            slides: self.slides + u32::from(!continues_slide),
            steps: self.steps + 1,
            last_step: Some(step),
        }
    }

    /// The count in the given metric.
    pub fn get(self, metric: Metric) -> u32 {
        match metric {
            Metric::Moves => self.moves,
            Metric::Slides => self.slides,
            Metric::Steps => self.steps,
        }
    }
}
