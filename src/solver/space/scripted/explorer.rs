//! Finds every way in which a step can move a piece, without visiting every position.
//!
//! Each step is tried on a board that holds nothing but the grabbed piece. If the hook reads a cell
//! or a variable that has not been decided yet, the step is tried again for each thing that it
//! could find there. In the end each case stands for all the positions that agree in what was
//! decided.
//!
//! What a hook could find depends on where steps can take the pieces, so this is repeated until no
//! new placement or value turns up.

use super::cached_rules::CachedRules;
use super::context::SearchContext;
use super::placements::PlacementId;
use super::step_graph::{StepCase, StepGraph};
use super::step_result::{ClassShift, StepResult};
use crate::board::{Cell, Grab, PieceId, Step};
use crate::puzzle::BoardRead;
use crate::solver::tracker::Deadline;

/// The most cases that one step may have.
const MAX_CASES_PER_STEP: usize = 2000;

/// The most hook calls for one step. Rules that need more read too much to be worth following.
const MAX_CALLS_PER_STEP: usize = 256;

/// The most hook calls for the whole graph.
const MAX_CALLS: usize = 40_000;

/// The most cases of a walker's steps that are kept, for a pair table.
const MAX_WALKER_CASES: usize = 10_000;

/// The most values that one variable may take.
const MAX_VALUES: usize = 16;

/// Builds the step graph of a search. `None` means that `deadline` has passed, that the search has
/// been stopped, or that the rules cannot be followed: a hook reads too much, asks where a piece is
/// that it has not met, or fails on a board with pieces missing.
pub fn explore<'a>(
    context: &'a SearchContext<'a>,
    rules: &mut CachedRules<'a>,
    deadline: Deadline,
) -> Option<StepGraph> {
    let mut explorer = Explorer::new(context, rules, deadline);
    while explorer.has_grown {
        explorer.has_grown = false;
        explorer.graph.walker_cases = context.walker().map(|_| Vec::new());
        explorer.explore_all_steps().ok()?;
    }
    explorer.graph.placement_count = context.placements.len();
    Some(explorer.graph)
}

/// The error for rules whose graph cannot be built.
struct GaveUp;

/// A piece of some class in some placement.
#[derive(Clone, Copy)]
struct Occupant {
    class: usize,
    placement: PlacementId,
}

struct Explorer<'a, 'r> {
    context: &'a SearchContext<'a>,
    /// The rules, whose current position has the pieces and the values that have been decided.
    rules: &'r mut CachedRules<'a>,
    deadline: Deadline,
    graph: StepGraph,

    /// The placements in the graph, by the cells that they cover.
    occupants_by_cell: Vec<Vec<Occupant>>,
    /// The values that each variable can have.
    values_by_variable: Vec<Vec<i32>>,
    /// Whether a placement or a value has been added since all the steps were last begun.
    has_grown: bool,

    /// The cells that have been decided to be vacant.
    vacant_cells: Vec<Cell>,
    /// For each variable, whether its value has been decided.
    is_value_decided: Vec<bool>,

    /// How many more cases the step that is being explored may have.
    cases_left: usize,
    /// The count of hook calls that the step which is being explored must not pass.
    step_call_limit: usize,
    /// The count of hook calls that the whole exploration must not pass.
    call_limit: usize,
}

impl<'a, 'r> Explorer<'a, 'r> {
    fn new(
        context: &'a SearchContext<'a>,
        rules: &'r mut CachedRules<'a>,
        deadline: Deadline,
    ) -> Self {
        let board = context.board();
        let start_values = context.start.values().iter();
        let mut explorer = Self {
            context,
            deadline,
            graph: StepGraph::new(context.classes.indices().len()),
            occupants_by_cell: vec![Vec::new(); board.cells().len()],
            values_by_variable: start_values.map(|&value| vec![value]).collect(),
            has_grown: true,
            vacant_cells: Vec::new(),
            is_value_decided: vec![false; board.variables().len()],
            cases_left: 0,
            step_call_limit: 0,
            call_limit: rules.hook_calls + MAX_CALLS,
            rules,
        };
        for (piece, cells) in board.pieces().zip(context.start.placements(board)) {
            explorer.take_off(piece);
            explorer.add_occupant(Occupant {
                class: context.classes.class_of(piece),
                placement: context.placements.id_of(&cells),
            });
        }
        explorer
    }

    fn explore_all_steps(&mut self) -> Result<(), GaveUp> {
        let classes = self.context.classes;
        for &grab in &self.context.rules().grabs {
            match grab {
                // One piece stands for its whole class.
                Grab::Piece(piece) if classes.pieces(classes.class_of(piece))[0] != piece => {}
                Grab::Piece(piece) => self.explore_piece(piece)?,
                Grab::Cell(_) | Grab::Board => self.explore_grab(grab)?,
            }
        }
        Ok(())
    }

    /// Explores the steps of `piece` from each of its placements, and from those that turn up.
    fn explore_piece(&mut self, piece: PieceId) -> Result<(), GaveUp> {
        let class = self.context.classes.class_of(piece);
        let mut index = 0;
        while let Some(&placement) = self.graph.placements_by_class[class].get_index(index) {
            self.rules.current.move_piece(piece, placement);
            self.explore_grab(Grab::Piece(piece))?;
            index += 1;
        }
        self.take_off(piece);
        Ok(())
    }

    fn explore_grab(&mut self, grab: Grab) -> Result<(), GaveUp> {
        let tracker = self.context.tracker;
        let calls_before = self.rules.hook_calls;
        for direction in self.context.board().directions() {
            self.cases_left = MAX_CASES_PER_STEP;
            self.step_call_limit = self.rules.hook_calls + MAX_CALLS_PER_STEP;
            self.explore_case(Step { grab, direction })?;
        }
        // Each call has looked at one position.
        let status = tracker.count(self.rules.hook_calls - calls_before);
        if status.is_err() || tracker.is_past(self.deadline) {
            return Err(GaveUp);
        }
        Ok(())
    }

    /// Finds what `step` does in every position that agrees with what has been decided.
    fn explore_case(&mut self, step: Step) -> Result<(), GaveUp> {
        let call_limit = self.call_limit.min(self.step_call_limit);
        if self.cases_left == 0 || self.rules.hook_calls > call_limit {
            return Err(GaveUp);
        }
        self.cases_left -= 1;

        let result = self.rules.step(step).map_err(|_| GaveUp)?.clone();
        match self.first_undecided_read(step)? {
            None => self.add_result(step, &result),
            Some(
                BoardRead::IsOccupied(cell) | BoardRead::HasKind(cell, _) | BoardRead::At(cell),
            ) => self.try_each_occupant(step, cell),
            Some(BoardRead::Value(variable)) => self.try_each_value(step, variable as usize),
            Some(BoardRead::Where(_)) => Err(GaveUp),
        }
    }

    fn first_undecided_read(&self, step: Step) -> Result<Option<BoardRead>, GaveUp> {
        let mut first = None;
        let is_cached = self.rules.visit_reads_of(step, |read| {
            if first.is_none() && !self.is_decided(read) {
                first = Some(read);
            }
        });
        if is_cached { Ok(first) } else { Err(GaveUp) }
    }

    fn is_decided(&self, read: BoardRead) -> bool {
        match read {
            BoardRead::IsOccupied(cell) | BoardRead::HasKind(cell, _) | BoardRead::At(cell) => {
                self.is_cell_decided(cell)
            }
            BoardRead::Where(piece) => self.is_on_board(piece),
            BoardRead::Value(variable) => self.is_value_decided[variable as usize],
        }
    }

    fn is_cell_decided(&self, cell: Cell) -> bool {
        self.vacant_cells.contains(&cell) || self.rules.current.position().at(cell).is_some()
    }

    fn is_on_board(&self, piece: PieceId) -> bool {
        self.rules.current.placement_of(piece) != PlacementId::OFF_BOARD
    }

    fn take_off(&mut self, piece: PieceId) {
        self.rules.current.move_piece(piece, PlacementId::OFF_BOARD);
    }

    /// Explores `step` with `cell` vacant, and then with each piece that can cover it.
    fn try_each_occupant(&mut self, step: Step, cell: Cell) -> Result<(), GaveUp> {
        self.vacant_cells.push(cell);
        self.explore_case(step)?;
        self.vacant_cells.pop();

        for index in 0..self.occupants_by_cell[cell.index()].len() {
            let occupant = self.occupants_by_cell[cell.index()][index];
            if let Some(piece) = self.spare_piece_for(occupant) {
                self.rules.current.move_piece(piece, occupant.placement);
                self.explore_case(step)?;
                self.take_off(piece);
            }
        }
        Ok(())
    }

    /// A piece that can be `occupant`. `None` means that its class has none left, or that one of
    /// its cells has been decided otherwise.
    fn spare_piece_for(&mut self, occupant: Occupant) -> Option<PieceId> {
        let cells = self.rules.current.cells_of(occupant.placement).clone();
        if cells.iter().any(|&cell| self.is_cell_decided(cell)) {
            return None;
        }
        let mut pieces = self.context.classes.pieces(occupant.class).iter().copied();
        pieces.find(|&piece| !self.is_on_board(piece))
    }

    fn try_each_value(&mut self, step: Step, variable: usize) -> Result<(), GaveUp> {
        self.is_value_decided[variable] = true;
        for value in self.values_by_variable[variable].clone() {
            self.rules.current.set_value(variable, value);
            self.explore_case(step)?;
        }
        self.is_value_decided[variable] = false;
        Ok(())
    }

    fn add_result(&mut self, step: Step, result: &StepResult) -> Result<(), GaveUp> {
        match (result, step.grab) {
            (&StepResult::Slide(to), Grab::Piece(piece)) => {
                self.add_shifts(step, &[self.rules.shift_of(piece, to)]);
            }
            (StepResult::Other(changes), _) => {
                self.add_shifts(step, &changes.shifts);
                for new_value in &changes.new_values {
                    self.add_value(new_value.variable, new_value.value)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds the shifts that `step` makes together.
    fn add_shifts(&mut self, step: Step, shifts: &[ClassShift]) {
        let mut targeted_shifts = 0;
        for &shift in shifts {
            self.graph.shifts.insert(shift);
            self.add_occupant(Occupant {
                class: shift.class,
                placement: shift.to,
            });
            targeted_shifts += usize::from(self.context.has_target(shift.class));
        }
        self.graph.most_targeted_shifts = self.graph.most_targeted_shifts.max(targeted_shifts);
        if let Grab::Piece(piece) = step.grab {
            let class = self.context.classes.class_of(piece);
            self.graph.can_move_targeted[class] |= targeted_shifts > 0;
        }
        if let Some(mut cases) = self.graph.walker_cases.take()
            && cases.len() < MAX_WALKER_CASES
        {
            cases.push(self.current_case(shifts));
            self.graph.walker_cases = Some(cases);
        }
    }

    /// Describes what has been decided, for a step that makes `shifts`.
    fn current_case(&mut self, shifts: &[ClassShift]) -> StepCase {
        let mut case = StepCase {
            cells: self.vacant_cells.clone(),
            shifts: shifts.to_vec(),
        };
        for piece in self.context.board().pieces() {
            let placement = self.rules.current.placement_of(piece);
            case.cells
                .extend(self.rules.current.cells_of(placement).iter());
            let has_moved = shifts.iter().any(|shift| shift.from == placement);
            if self.is_on_board(piece) && !has_moved {
                case.shifts.push(self.rules.shift_of(piece, placement));
            }
        }
        case
    }

    fn add_occupant(&mut self, occupant: Occupant) {
        if !self.graph.placements_by_class[occupant.class].insert(occupant.placement) {
            return;
        }
        self.has_grown = true;
        for cell in self.rules.current.cells_of(occupant.placement) {
            self.occupants_by_cell[cell.index()].push(occupant);
        }
    }

    fn add_value(&mut self, variable: usize, value: i32) -> Result<(), GaveUp> {
        let values = &mut self.values_by_variable[variable];
        if values.contains(&value) {
            return Ok(());
        }
        if values.len() == MAX_VALUES {
            return Err(GaveUp);
        }
        values.push(value);
        self.has_grown = true;
        Ok(())
    }
}
