//! What each of the editor's commands does, and when it can be used.

use std::sync::Arc;

use super::details_dialog::DetailsDialog;
use super::level_strip::neighbouring_level;
use super::state::{EditorScreen, ID};
use super::suggestions_dialog::SuggestionsDialog;
use crate::app::command::Command;
use crate::app::input_queue::Blocking;
use crate::app::screen::{Context, OpenTarget};
use crate::app::screens::play::PlayScreen;
use crate::edit::{
    Layout, LevelChange, SaveRequest, SizeChange, Tab, Tool, Version, hardest_layout, read_details,
};
use crate::puzzle::{Diagnostic, LayerRole};
use crate::script::Diagnostics;
use crate::session::{Seeds, Session};
use crate::ui::Arrow;

const SAVING: Blocking = Blocking {
    name: "save",
    message: "Saving…",
    is_cancellable: false,
};

impl EditorScreen {
    /// Whether a command would do anything. Its button is disabled, and its key ignored, if not.
    pub(super) fn is_enabled(&self, command: Command) -> bool {
        let model = &self.model;
        let layout = model.layout();
        let version = model.version();
        let grid = model.tools.grid(layout).filter(|grid| grid.is_editable);
        match command {
            Command::Tool(Tool::Brush(index)) => {
                grid.is_some_and(|grid| index < grid.layer.brushes.len())
            }
            Command::LastBrush | Command::StepBrush { .. } => {
                self.is_enabled(Command::Tool(Tool::Brush(0)))
            }
            Command::Tool(Tool::Move) => grid.is_some(),
            Command::Tool(Tool::Erase) | Command::Delete => {
                grid.is_some_and(|grid| grid.layer.blank.is_some())
            }
            Command::Tool(Tool::Look) | Command::Details => version.text.script().is_ok(),
            Command::StepMark { .. } => model
                .tools
                .brush(layout)
                .is_some_and(|brush| brush.takes_unused_mark),
            Command::Arrow(arrow) => layout.shape_after(size_change(arrow)).is_some(),
            Command::ResizeSlot(_) => model.tools.tab == Tab::Slots,
            Command::Page { forward } => neighbouring_level(version, forward).is_some(),
            Command::ChangeLevels(change) => change.applies_to(version),
            Command::Undo => model.can_undo(),
            Command::Redo => model.can_redo(),
            Command::StepBack => self.solution.is_some(),
            Command::StepSolution => match &self.solution {
                Some(solution) => solution.moves_played() < solution.move_count(),
                None => self
                    .check
                    .as_ref()
                    .is_some_and(|check| check.has_solution()),
            },
            Command::StartAsPlayed => self.layout_as_played().is_some(),
            Command::MakeHarder => layout.start().is_some_and(|start| start.is_editable),
            Command::Suggest => {
                let mut varied = layout
                    .grids
                    .iter()
                    .filter(|grid| grid.layer.varies)
                    .peekable();
                let is_script = version.text.script().is_ok();
                is_script && varied.peek().is_some() && varied.all(|grid| grid.is_editable)
            }
            Command::Restore => {
                model.document.original().is_some() && !model.document.is_original(&version.text)
            }
            Command::Save => model.has_something_to_save(),
            _ => true,
        }
    }

    /// Runs a command, unless it cannot be used.
    pub(super) fn run(&mut self, command: Command, context: &mut Context) {
        self.end_stroke(context);
        if !self.is_enabled(command) {
            return;
        }
        let is_stepping = matches!(command, Command::StepBack | Command::StepSolution);
        let closed_solution = self.solution.take_if(|_| !is_stepping);
        if closed_solution.is_some() && command == Command::Back {
            return;
        }
        let layout = self.model.layout().clone();
        let tools = &mut self.model.tools;
        match command {
            Command::SelectNext { forward } => tools.step_tab(forward, &layout),
            Command::Tool(tool) => self.choose_tool(tool),
            Command::LastBrush => tools.choose_last_brush(&layout),
            Command::StepBrush { forward } => tools.step_brush(forward, &layout),
            Command::StepMark { forward } => tools.step_mark(forward, &layout),
            Command::Arrow(arrow) => self.resize(size_change(arrow), context),
            Command::SelectToward(arrow) => self.move_cursor(arrow),
            Command::DragToward(arrow) => self.drag_from_cursor(arrow, context),
            Command::ResizeSlot(arrow) => self.resize_slot_at_cursor(arrow, context),
            Command::Activate => self.click_at_cursor(context),
            Command::Delete => self.delete_at_cursor(context),
            Command::Page { forward } => self.step_level(forward, context),
            Command::ChangeLevels(change) => self.change_levels(change, context),
            Command::Details => self.open_details(context),
            Command::Undo => {
                self.model.undo();
                self.on_change(context);
            }
            Command::Redo => {
                self.model.redo();
                self.on_change(context);
            }
            Command::StepBack => self.step_back(context),
            Command::StepSolution => self.step_solution(context),
            Command::StartAsPlayed => self.start_as_played(context),
            Command::MakeHarder => self.start_search_for_hardest(context),
            Command::Suggest => self.open_suggestions(context),
            Command::TestPlay => self.start_test_play(context),
            Command::Restore => self.restore(context),
            Command::Save => self.start_save(context),
            Command::Back => self.leave(context),
            _ => {}
        }
    }

    /// Opens the level that has this index.
    pub(super) fn open_level(&mut self, level: usize, context: &mut Context) {
        self.model.open_level(level);
        self.on_change(context);
    }

    /// Takes a tool. Pieces are recoloured where they start, so that tool also opens the start.
    fn choose_tool(&mut self, tool: Tool) {
        if tool == Tool::Look
            && let Some(start) = self.model.layout().index_with(LayerRole::Start)
        {
            self.model.tools.tab = Tab::Layer(start);
        }
        self.model.tools.choose_tool(tool);
    }

    fn resize(&mut self, change: SizeChange, context: &mut Context) {
        let mut layout = self.model.layout().clone();
        if let Some(shape) = layout.shape_after(change) {
            layout.resize(shape);
            self.change_layout(layout, context);
        }
    }

    fn step_level(&mut self, forward: bool, context: &mut Context) {
        if let Some(level) = neighbouring_level(self.model.version(), forward) {
            self.open_level(level, context);
        }
    }

    fn change_levels(&mut self, change: LevelChange, context: &mut Context) {
        match change.apply(self.model.version()) {
            Ok(version) => {
                self.model.change(version);
                self.on_change(context);
            }
            Err(refusal) => context.show_toast(refusal.to_string()),
        }
    }

    fn open_details(&mut self, context: &mut Context) {
        self.cancel_changes_under_dialog();
        let document = self.model.document.clone();
        let Version { text, level, .. } = self.model.version().clone();
        let read = move || {
            Ok(DetailsDialog::new(
                read_details(&document, &text, level)?,
                text,
            ))
        };
        context.load(&self.file_name(), read, |dialog, context| {
            context.push(dialog)
        });
    }

    fn open_suggestions(&mut self, context: &mut Context) {
        self.cancel_changes_under_dialog();
        let document = self.model.document.clone();
        context.push(SuggestionsDialog::new(
            document,
            self.model.version().clone(),
        ));
    }

    fn step_solution(&mut self, context: &mut Context) {
        if self.solution.is_none() {
            let speed = context.env.settings.animation;
            self.solution = self
                .check
                .as_ref()
                .and_then(|check| check.solution_player(speed));
        }
        if let Some(solution) = &mut self.solution {
            solution.step_forward(context.now);
        }
    }

    /// Takes a move of the solution back or, from its start, returns to the layout.
    fn step_back(&mut self, context: &mut Context) {
        match &mut self.solution {
            Some(solution) if solution.moves_played() > 0 => solution.step_back(context.now),
            _ => self.solution = None,
        }
    }

    /// The layout that starts where the game had got to, if that was a game of this very layout.
    fn layout_as_played(&self) -> Option<Layout> {
        let played = self.played.as_ref()?;
        let shown = &self.model.shown;
        if played.puzzle.start.rows(&played.puzzle.board) != shown.start.rows(&shown.board) {
            return None;
        }
        let layout = self.model.layout();
        layout
            .starting_from(&played.puzzle, &played.position)
            .filter(|changed| changed != layout)
    }

    fn start_as_played(&mut self, context: &mut Context) {
        if let Some(layout) = self.layout_as_played() {
            self.change_layout(layout, context);
        }
    }

    fn start_search_for_hardest(&mut self, context: &mut Context) {
        let document = self.model.document.clone();
        let version = self.model.version().clone();
        let limits = context.env.search_limits;
        let search = move || hardest_layout(&document, &version, limits);
        self.hardest_start = Some(context.spawn("hardest start", search));
    }

    fn start_test_play(&self, context: &mut Context) {
        let document = self.model.document.clone();
        let Version { text, level, .. } = self.model.version().clone();
        let begin = move || {
            let puzzle = document
                .load(&text, level)
                .map_err(with_advice_as_messages)?;
            Ok(Session::begin(
                Arc::new(puzzle),
                None,
                &Seeds::new(None, 0),
                None,
            )?)
        };
        context.load(&self.file_name(), begin, |session, context| {
            let screen = PlayScreen::test_play(session, context.env);
            context.push(screen);
        });
    }

    /// Brings back the text of the built-in puzzle, as a change that can be undone.
    fn restore(&mut self, context: &mut Context) {
        let Some(original) = self.model.document.original().cloned() else {
            return;
        };
        self.model.change_text(original);
        self.model.pars.clear();
        self.check = None;
        self.on_change(context);
        if self.model.is_unsaved() {
            let save = context.env.commands.shortcut_text(ID, Command::Save);
            context.show_toast(format!(
                "The original is back. Save ({save}) to remove your copy."
            ));
        }
    }

    fn start_save(&mut self, context: &mut Context) {
        let request = SaveRequest {
            document: self.model.document.clone(),
            version: self.model.version().clone(),
            pars: self.model.pars.clone(),
            limits: context.env.search_limits,
        };
        self.save = Some(context.spawn_blocking(SAVING, move || request.run()));
    }

    /// Closes the editor, and plays the open level as it was last saved.
    fn leave(&self, context: &mut Context) {
        context.pop();
        let level = self.model.version().level;
        if self.level_in_play != Some(level)
            && let Some(request) = self.model.document.request(level)
        {
            context.open(OpenTarget::Request(request));
        }
    }
}

/// What an arrow key does to the board's size: right and down add, and left and up remove.
fn size_change(arrow: Arrow) -> SizeChange {
    match arrow {
        Arrow::Left => SizeChange::RemoveColumn,
        Arrow::Right => SizeChange::AddColumn,
        Arrow::Up => SizeChange::RemoveRow,
        Arrow::Down => SizeChange::AddRow,
    }
}

/// Replaces the message of each error with its advice, if it has any.
fn with_advice_as_messages(errors: Diagnostics) -> Diagnostics {
    let reword = |error: &Diagnostic| error.location.diagnostic(error.for_designer());
    Diagnostics(errors.0.iter().map(reword).collect())
}
