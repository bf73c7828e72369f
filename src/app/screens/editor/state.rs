//! `EditorScreen`, and how it keeps its picture and its verdict up to date with each change.

use std::sync::Arc;

use super::board::EditorBoard;
use super::check::LevelCheck;
use super::layout::EditorLayout;
use super::level_strip::LevelStrip;
use super::palette::Palette;
use super::solution::SolutionPlayer;
use crate::app::command::{Command, ScreenId};
use crate::app::environment::Environment;
use crate::app::input_queue::Blocking;
use crate::app::screen::Context;
use crate::app::scrolling::PageScroll;
use crate::app::task::{Task, flatten};
use crate::board::Position;
use crate::edit::{
    EditorModel, Layout, LoadedLevel, OpenDocument, PuzzleText, Refusal, Saved, Tab,
};
use crate::geometry::{Point, Rect};
use crate::puzzle::{Advice, Location, Puzzle};
use crate::script::Diagnostics;

/// The id of the editor.
pub const ID: ScreenId = ScreenId("editor");

const LOADING_LEVEL: Blocking = Blocking {
    name: "preview",
    message: "Loading…",
    is_cancellable: false,
};

/// Where a game had got to when the player left it for the editor.
pub struct PlayedPosition {
    /// The puzzle that was played.
    pub puzzle: Arc<Puzzle>,
    /// The position that was reached.
    pub position: Position,
}

/// The screen on which a puzzle is edited.
pub struct EditorScreen {
    /// The file, its edits, and the chosen tools.
    pub(super) model: EditorModel,
    /// Where everything goes.
    pub(super) layout: EditorLayout,
    /// The open level as it is drawn.
    pub(super) board: EditorBoard,
    /// The brushes.
    pub(super) palette: Palette,
    /// The thumbnails of the levels.
    pub(super) levels: LevelStrip,
    /// How far the wheel has been turned toward another level.
    pub(super) level_scroll: PageScroll,
    /// The verdict on the open level, once that has been drawn.
    pub(super) check: Option<LevelCheck>,
    /// The solution that is being stepped through, in place of the layout.
    pub(super) solution: Option<SolutionPlayer>,
    /// Whether the script fails on the layout, so that `board` shows an earlier one.
    pub(super) is_board_outdated: bool,
    /// The point of the board at which keys paint, or `None` while the pointer is in use.
    pub(super) cursor: Option<Point>,
    /// The position that was last played to, if any was.
    pub(super) played: Option<PlayedPosition>,
    /// The search for the layout that has the hardest start. It gives a message if there is none.
    pub(super) hardest_start: Option<Task<Result<Layout, String>>>,
    /// The save that is under way.
    pub(super) save: Option<Task<Result<Saved, Diagnostics>>>,
    /// What a dialog that has just closed has made of the text.
    pub(super) text_from_dialog: Option<Result<PuzzleText, Refusal>>,
    /// The level that the game under the editor shows, until a save changes the file.
    pub(super) level_in_play: Option<usize>,
    preview: Option<Task<Result<LoadedLevel, Diagnostics>>>,
}

impl EditorScreen {
    /// An editor for a document. `played` is the position of the game that it is opened from.
    pub(in crate::app) fn new(
        opened: OpenDocument,
        played: Option<PlayedPosition>,
        env: &Environment,
    ) -> Self {
        let level_in_play = played.as_ref().map(|_| opened.level);
        let model = EditorModel::new(opened);
        let layout = EditorLayout::new(env.viewport, Tab::all_of(model.layout()).len());
        Self {
            board: EditorBoard::new(&model.shown, layout.board),
            model,
            layout,
            palette: Palette::default(),
            levels: LevelStrip::default(),
            level_scroll: PageScroll::default(),
            check: None,
            solution: None,
            is_board_outdated: false,
            cursor: None,
            played,
            hardest_start: None,
            save: None,
            text_from_dialog: None,
            level_in_play,
            preview: None,
        }
    }

    /// The file, its edits, and the chosen tools.
    pub fn model(&self) -> &EditorModel {
        &self.model
    }

    /// The verdict on the open level in words, or `None` if it does not load.
    pub fn verdict(&self) -> Option<String> {
        self.check.as_ref()?.verdict()
    }

    /// What stops the open level from being played or, if nothing does, its warnings.
    pub fn problems(&self) -> &[Advice] {
        self.check.as_ref().map_or(&[], |check| &check.problems)
    }

    /// Converts a rectangle from the board's units to pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.board.view.on_screen(rect)
    }

    /// What to tell the designer when the editor opens, if anything.
    pub(super) fn opening_message(&self, context: &Context) -> Option<String> {
        let document = &self.model.document;
        if self.model.is_unsaved() {
            let undo = context.env.commands.shortcut_text(ID, Command::Undo);
            Some(format!(
                "Your unsaved edits are back. {undo} takes them away."
            ))
        } else if document.is_new() && self.played.is_some() {
            Some("This puzzle's file cannot be rewritten. Saving makes a new one, with the same rules.".into())
        } else if document.original().is_some() && !document.path.exists() {
            Some("Saving makes your own copy of this built-in puzzle.".into())
        } else {
            None
        }
    }

    /// Gives the open level another layout, as a change that can be undone.
    pub(super) fn change_layout(&mut self, layout: Layout, context: &mut Context) {
        if let Err(refusal) = self.model.change_layout(layout) {
            context.show_toast(refusal.to_string());
        }
        self.on_change(context);
    }

    /// Stores the present version as a draft, and starts loading it. Replacing the tasks of the
    /// version before cancels them.
    pub(super) fn on_change(&mut self, context: &mut Context) {
        self.model.save_draft();
        let version = self.model.version();
        let picture_hash = version.text.picture_hash(version.level);
        self.check
            .take_if(|check| check.picture_hash != picture_hash);
        self.hardest_start = None;
        self.solution = None;
        self.load_preview(context);
    }

    /// Starts loading the open level to draw it, with the changes of any stroke that is under way.
    pub(super) fn load_preview(&mut self, context: &mut Context) {
        let document = self.model.document.clone();
        let version = self.model.version().clone();
        let is_layout_known = version.is_layout_known;
        let layout = self.model.layout().clone();
        let load = move || {
            let text = layout.write(&version.layout, &version.text, version.level);
            let text =
                text.map_err(|refusal| Location::default().diagnostic(refusal.to_string()))?;
            document.preview(&text, version.level)
        };
        // A stroke must not be made on the layout of another level.
        self.preview = Some(if is_layout_known {
            context.spawn(LOADING_LEVEL.name, load)
        } else {
            context.spawn_blocking(LOADING_LEVEL, load)
        });
    }

    /// Takes the work that has finished, starts what follows from it, and fits the window.
    pub(super) fn poll_tasks(&mut self, context: &mut Context) {
        self.poll_save(context);
        self.poll_preview(context);
        // The text must stay as it is while it is being saved.
        if self.save.is_none() {
            self.poll_hardest_start(context);
        }
        if let Some(check) = &mut self.check
            && check.update(context)
        {
            self.model.pars.insert(check.rules_hash, check.par());
        }

        self.layout =
            EditorLayout::new(context.env.viewport, Tab::all_of(self.model.layout()).len());
        self.board.follow(&self.model.shown, self.layout.board);
        self.levels.follow(self.model.version(), &self.layout);
        // Thumbnails would compete with the picture that a stroke is waiting for.
        if self.preview.is_none() && self.model.stroke.is_none() && context.is_visible {
            self.palette.update(&self.model, &self.layout, context);
            self.levels.update(&self.model, &self.layout, context);
        } else {
            self.palette.thumbnails.pause();
            self.levels.thumbnails.pause();
        }
    }

    /// Cancels the work that would change the text while a dialog is changing its own copy of it.
    pub(super) fn cancel_changes_under_dialog(&mut self) {
        self.hardest_start = None;
    }

    /// The file's name, for an error message.
    pub(super) fn file_name(&self) -> String {
        self.model.document.path.display().to_string()
    }

    fn poll_preview(&mut self, context: &mut Context) {
        let Some(result) = Task::take_finished(&mut self.preview) else {
            return;
        };
        let loaded = flatten(result, &self.file_name());
        self.is_board_outdated = loaded.is_err();
        match loaded.map(|loaded| self.model.take_loaded(loaded)) {
            Ok(Ok(())) => {}
            Ok(Err(refusal)) => {
                context.show_toast(refusal.to_string());
                self.on_change(context);
                return;
            }
            // The check says what is wrong.
            Err(_) => self.model.take_failure(),
        }
        if self.check.is_none() && self.model.stroke.is_none() {
            self.check = Some(LevelCheck::start(
                &self.model.document,
                self.model.version(),
                context,
            ));
        }
    }

    fn poll_hardest_start(&mut self, context: &mut Context) {
        let Some(result) = Task::take_finished(&mut self.hardest_start) else {
            return;
        };
        match result.unwrap_or_else(|error| Err(error.to_string())) {
            // A stroke that has begun since is changing the layout that was searched.
            Ok(_) if self.model.stroke.is_some() => {}
            Ok(layout) => self.change_layout(layout, context),
            Err(reason) => context.show_toast(reason),
        }
    }

    fn poll_save(&mut self, context: &mut Context) {
        let Some(result) = Task::take_finished(&mut self.save) else {
            return;
        };
        match flatten(result, &self.file_name()) {
            Ok(saved) => {
                context.show_toast(saved.message.clone());
                // The file may have had a change to its rules.
                if saved.is_merged {
                    self.check = None;
                }
                self.model.take_saved(saved);
                self.level_in_play = None;
                self.on_change(context);
            }
            Err(errors) => context.show_errors(errors),
        }
    }
}
