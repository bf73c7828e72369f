//! What the designer has chosen to work on, and to work with.

use super::layout::{Grid, Layout};
use crate::puzzle::{Brush, LayerRole, Mark};

/// The part of a layout that is being edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    /// The layer with this index.
    Layer(usize),
    /// The slots, which are moved and resized whatever the tool.
    Slots,
}

/// What a click or a drag does on a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// It paints with the layer's brush that has this index.
    Brush(usize),
    /// It moves what is there. In the finish, that sets where a piece must end up.
    Move,
    /// It makes cells blank.
    Erase,
    /// It opens the colour and the label of a piece.
    Look,
}

/// The chosen tab, tool and mark.
pub struct Tools {
    /// The part of the layout that is being edited.
    pub tab: Tab,
    /// What a click or a drag does.
    pub tool: Tool,
    /// The mark that the brush paints, or `None` if each new piece takes one that is not in use.
    pub chosen_mark: Option<Mark>,
    /// The marks that the start had when its level was opened. If one has been deleted since, it is
    /// the first that a new piece gets, because the script may name it.
    pub earlier_marks: Vec<Mark>,
}

impl Tab {
    /// Returns the tabs of a layout, in order.
    pub fn all_of(layout: &Layout) -> Vec<Self> {
        let layers = (0..layout.grids.len()).map(Self::Layer);
        layers.chain([Self::Slots]).collect()
    }
}

impl Tools {
    /// Returns the tools with which editing a layout begins.
    pub fn new(layout: &Layout) -> Self {
        let mut tools = Self {
            tab: Tab::Slots,
            tool: Tool::Move,
            chosen_mark: None,
            earlier_marks: layout.start().map(Grid::marks_in_use).unwrap_or_default(),
        };
        tools.choose_tab(Tab::all_of(layout)[0], layout);
        tools
    }

    /// Returns the grid that is being edited, or `None` if the slots are.
    pub fn grid<'a>(&self, layout: &'a Layout) -> Option<&'a Grid> {
        match self.tab {
            Tab::Layer(index) => layout.grids.get(index),
            Tab::Slots => None,
        }
    }

    /// Returns the chosen brush, or `None` if the tool is not one.
    pub fn brush<'a>(&self, layout: &'a Layout) -> Option<&'a Brush> {
        match self.tool {
            Tool::Brush(index) => self.grid(layout)?.layer.brushes.get(index),
            Tool::Move | Tool::Erase | Tool::Look => None,
        }
    }

    /// Goes to a tab, and takes its first brush. In a finish whose pieces are not painted but
    /// dragged into place, it takes the move tool.
    pub fn choose_tab(&mut self, tab: Tab, layout: &Layout) {
        self.tab = tab;
        let tool = match self.grid(layout) {
            Some(grid) if has_main_brush(grid, layout) => Tool::Brush(0),
            _ => Tool::Move,
        };
        self.choose_tool(tool);
    }

    /// Goes to the next tab or to the previous one, going round.
    pub fn step_tab(&mut self, forward: bool, layout: &Layout) {
        let tabs = Tab::all_of(layout);
        let index = tabs.iter().position(|&tab| tab == self.tab);
        self.choose_tab(tabs[step(index, tabs.len(), forward)], layout);
    }

    /// Takes a tool.
    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.chosen_mark = None;
    }

    /// Takes the layer's last brush, if it has any.
    pub fn choose_last_brush(&mut self, layout: &Layout) {
        self.tool = Tool::Move;
        self.step_brush(false, layout);
    }

    /// Takes the next brush or the previous one, going round.
    pub fn step_brush(&mut self, forward: bool, layout: &Layout) {
        let count = self.grid(layout).map_or(0, |grid| grid.layer.brushes.len());
        let index = match self.tool {
            Tool::Brush(index) => Some(index),
            Tool::Move | Tool::Erase | Tool::Look => None,
        };
        if count > 0 {
            self.choose_tool(Tool::Brush(step(index, count, forward)));
        }
    }

    /// Chooses the brush's next mark or its previous one. Between the last and the first comes
    /// having chosen none.
    pub fn step_mark(&mut self, forward: bool, layout: &Layout) {
        let Some(brush) = self.brush(layout) else {
            return;
        };
        let index = brush
            .marks
            .iter()
            .position(|mark| Some(mark) == self.chosen_mark.as_ref());
        let none = brush.marks.len();
        let next = step(index.or(Some(none)), none + 1, forward);
        self.chosen_mark = brush.marks.get(next).cloned();
    }

    /// Returns the mark that `brush` gives the next thing that it paints on `grid`, or `None` if it
    /// has none left.
    pub fn next_mark(&self, brush: &Brush, grid: &Grid) -> Option<Mark> {
        if self.chosen_mark.is_some() || !brush.takes_unused_mark {
            return self.chosen_mark.as_ref().or(brush.marks.first()).cloned();
        }
        let earlier = self
            .earlier_marks
            .iter()
            .filter(|mark| brush.marks.contains(mark));
        earlier
            .chain(&brush.marks)
            .find(|mark| !grid.marks.contains(mark))
            .cloned()
    }

    /// Keeps to the same layer and brush when `new` replaces `old`, as far as it has them.
    pub fn follow(&mut self, old: &Layout, new: &Layout) {
        let Some(old_grid) = self.grid(old) else {
            return;
        };
        let Some(index) = new.index_of(&old_grid.layer.field) else {
            self.choose_tab(Tab::all_of(new)[0], new);
            return;
        };
        if let Some(old_brush) = self.brush(old) {
            let brushes = &new.grids[index].layer.brushes;
            match brushes
                .iter()
                .position(|brush| brush.label == old_brush.label)
            {
                Some(brush) => self.tool = Tool::Brush(brush),
                None => self.choose_tab(Tab::Layer(index), new),
            }
        }
        self.tab = Tab::Layer(index);
    }
}

/// Returns whether a layer's first brush paints what the layer is mainly for.
fn has_main_brush(grid: &Grid, layout: &Layout) -> bool {
    let Some(brush) = grid.layer.brushes.first() else {
        return false;
    };
    let paints_pieces = |start: &Grid| {
        brush
            .marks
            .iter()
            .all(|mark| start.layer.brush_for(mark).is_some())
    };
    grid.layer.role != LayerRole::Finish || layout.start().is_none_or(paints_pieces)
}

/// Returns the index after `index` or before it, going round `count` of them. From `None`, it is
/// the first or the last.
fn step(index: Option<usize>, count: usize, forward: bool) -> usize {
    match (index, forward) {
        (Some(index), true) => (index + 1) % count,
        (Some(index), false) => (index + count - 1) % count,
        (None, true) => 0,
        (None, false) => count - 1,
    }
}
