//! What the play screen shows, and when that goes out of date. Nothing here calls a script.

use std::time::Duration;

use super::controller::BoardController;
use super::controls::{self, ControlsState};
use super::hint_search::NO_WAY_TO_WIN;
use super::hints::HintPlayer;
use super::ids::TEST_ID;
use super::layout::PlayLayout;
use super::reload::Reloader;
use super::{panel, win_panel};
use crate::app::command::{Command, ScreenId};
use crate::app::effect::{Cursor, Wake};
use crate::app::screens::help;
use crate::app::solvability::SolvabilityCheck;
use crate::app::view_context::ViewContext;
use crate::game::Origin;
use crate::geometry::Point;
use crate::puzzle::{Diagnostic, Outcome};
use crate::render::{Item, has_rim_buttons};
use crate::session::WinHistory;
use crate::solver::WrongPar;
use crate::tween::Time;
use crate::ui::widgets::Widget;
use crate::ui::{Column, error_banner};

/// The parts of the play screen that drawing needs.
pub struct PlayView<'a> {
    /// The game, with its animation and selection.
    pub controller: &'a BoardController,
    /// The hint or the solution that is on show.
    pub hints: &'a HintPlayer,
    /// Where everything goes.
    pub layout: &'a PlayLayout,
    /// The state of the script's files. `None` in the editor's test play.
    pub reloader: Option<&'a Reloader>,
    /// The verdict on the script as it was last saved.
    pub solvability: Option<&'a SolvabilityCheck>,
    /// How the puzzle's par has been contradicted, if it has.
    pub wrong_par: Option<WrongPar>,
    /// The wins of this puzzle.
    pub wins: WinHistory<'a>,
    /// The id of the win panel, while it is on show.
    pub win_panel: Option<ScreenId>,
}

impl PlayView<'_> {
    /// The window's title.
    pub fn title(&self) -> String {
        let game = self.controller.game();
        let metadata = &game.puzzle().metadata;
        let count = metadata.metric.phrase(self.controller.count());
        let mut title = format!("{} · {count} · Slidebox", metadata.numbered_title());
        if game.outcome() == Outcome::Won {
            title.push_str(" · solved");
        }
        let errors = [
            self.reload_errors(),
            self.look_errors(),
            self.search_errors(),
        ];
        if errors.iter().any(|errors| !errors.is_empty()) {
            title.push_str(" · error");
        }
        title
    }

    /// The widgets of the side panel, and then those of the win panel.
    pub fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let mut widgets = self.panel_widgets();
        widgets.extend(self.win_panel_widgets(view));
        widgets
    }

    /// Draws the panel, the board and anything that follows a win.
    pub fn draw(&self, view: &ViewContext) -> Vec<Item> {
        let layout = self.layout;
        let mut items = layout.panel.fixed_items.clone();
        items.extend(self.draw_footer(view));
        items.extend(panel::draw_gauges(
            self.controller,
            self.wrong_par,
            &layout.panel.gauges,
            layout.style,
            view.now,
        ));
        items.extend(view.draw_widgets(&self.panel_widgets()));
        items.extend(self.draw_board(view));
        if self.win_panel.is_some() {
            items.extend(self.draw_win_panel(view));
        }
        items
    }

    /// Draws the banner for a broken script or, with none, for a move, a load or a look that
    /// failed.
    pub fn draw_errors(&self, view: &ViewContext) -> Vec<Item> {
        let (errors, consequence) = match (self.reload_errors(), view.errors) {
            ([], []) if !self.look_errors().is_empty() => {
                (self.look_errors(), "Play goes on without that look.")
            }
            ([], []) => (
                self.search_errors(),
                "A search for a solution ran into this.",
            ),
            ([], errors) => (errors, "The board is as it was."),
            (errors, _) => (errors, "The last good version is still in play."),
        };
        let sources = self.reloader.map(Reloader::files);
        error_banner::draw(self.layout.viewport, errors, sources, consequence)
    }

    /// The shape of the pointer over the board.
    pub fn cursor(&self, view: &ViewContext) -> Cursor {
        if self.controller.is_dragging() {
            Cursor::Grabbing
        } else if self
            .pointer_on_board(view)
            .is_some_and(|point| self.controller.can_press(point))
        {
            Cursor::Pointer
        } else {
            Cursor::Arrow
        }
    }

    /// What to say while there is no toast.
    pub fn status(&self, view: &ViewContext) -> Option<String> {
        let game = self.controller.game();
        if let Some(status) = self.hints.status(game, view) {
            Some(status)
        } else if let Some(reason) = self.controller.loss_reason() {
            Some(format!("{reason} Undo, or restart."))
        } else if game.outcome() == Outcome::Lost {
            Some(NO_WAY_TO_WIN.to_owned())
        } else if game.origin() == Origin::Revealed {
            let restart = view.shortcut_text(Command::Restart);
            Some(format!(
                "Free play from the solved picture. {restart} returns to the puzzle."
            ))
        } else if view.screen == TEST_ID {
            let back = view.shortcut_text(Command::Back);
            Some(format!(
                "Trying the layout. {back} goes back to the editor."
            ))
        } else {
            None
        }
    }

    /// Where a toast hides the least: on the lower rim or, above the win panel, on the upper one.
    pub fn toast_position(&self) -> Point {
        let tray = self.layout.tray;
        let zoom = self.layout.style.zoom;
        match self.win_panel {
            Some(_) => Point::new(tray.centre().x, tray.y + 12.0 * zoom),
            // The middle of the lower rim has a button, which must stay in view.
            None if has_rim_buttons(self.controller.game().puzzle()) => {
                Point::new(tray.centre().x, tray.bottom() + 24.0 * zoom)
            }
            None => Point::new(tray.centre().x, tray.bottom() + 4.0 * zoom),
        }
    }

    /// When the next frame is needed: for motion, for the clock's next second, or for a solution.
    pub fn wake(&self, now: Time) -> Wake {
        if now < self.controller.animating_until() {
            return Wake::NextFrame;
        }
        let game = self.controller.game();
        let mut wake = self.hints.wake(now);
        if game.clock_is_running() {
            let into_second = Duration::new(0, game.elapsed(now).subsec_nanos());
            wake = wake.min(Wake::At(now + Duration::from_secs(1) - into_second));
        }
        wake
    }

    fn reload_errors(&self) -> &[Diagnostic] {
        self.reloader.map_or(&[], Reloader::errors)
    }

    fn look_errors(&self) -> &[Diagnostic] {
        self.controller
            .look_error()
            .map_or(&[], std::slice::from_ref)
    }

    fn search_errors(&self) -> &[Diagnostic] {
        self.solvability
            .map_or(&[], SolvabilityCheck::script_errors)
    }

    /// Where the pointer is, in the board's units.
    fn pointer_on_board(&self, view: &ViewContext) -> Option<Point> {
        Some(self.layout.board_view.to_board(view.pointer?))
    }

    fn panel_widgets(&self) -> Vec<Widget> {
        let state = ControlsState {
            game: self.controller.game(),
            is_playing: self.hints.is_playing(),
            can_change_params: self.reloader.is_some(),
        };
        controls::panel_widgets(self.layout, &state)
    }

    fn win_panel_widgets(&self, view: &ViewContext) -> Vec<Widget> {
        match self.win_panel {
            Some(panel) => {
                win_panel::widgets(self.layout, self.controller.game(), &view.for_panel(panel))
            }
            None => Vec::new(),
        }
    }

    /// Draws the verdict on the last save or, with none, where to find the keys.
    fn draw_footer(&self, view: &ViewContext) -> Vec<Item> {
        let mut column = Column::new(self.layout.panel.footer, self.layout.style);
        if let Some(solvability) = self.solvability {
            return solvability.draw(&mut column, 1);
        }
        let help = view.shortcut_text(Command::Open(help::ID));
        let how_to_move = if has_rim_buttons(self.controller.game().puzzle()) {
            "Swipe the board, or use the arrows."
        } else {
            "Drag, click, or use the arrows."
        };
        let advice = format!("{how_to_move} {help} lists the keys.");
        column.paragraph(self.layout.style.muted(12.5), &advice, 1)
    }

    fn draw_board(&self, view: &ViewContext) -> Vec<Item> {
        let board_view = &self.layout.board_view;
        let mut frame = self.controller.frame(view.now);
        if let Some(celebration) = self.controller.celebration() {
            celebration.ripple(
                &mut frame.pieces,
                &self.controller.game().puzzle().board,
                view.now,
            );
        }
        let mut items = board_view.draw(&frame);
        items.extend(self.controller.draw_selection(
            board_view,
            &frame,
            self.pointer_on_board(view),
        ));
        if let Some(marks) = self.hints.marks() {
            items.extend(marks.draw(board_view));
        }
        if let Some(celebration) = self.controller.celebration() {
            items.extend(celebration.confetti(self.layout.tray, self.layout.style.zoom, view.now));
        }
        items
    }

    fn draw_win_panel(&self, view: &ViewContext) -> Vec<Item> {
        let game = self.controller.game();
        let elapsed = game.elapsed(view.now);
        let mut items = win_panel::draw(self.layout, game, self.wins, self.wrong_par, elapsed);
        items.extend(view.draw_widgets(&self.win_panel_widgets(view)));
        if let Some(celebration) = self.controller.celebration() {
            for item in &mut items {
                item.opacity = celebration.panel_opacity(view.now);
            }
        }
        items
    }
}
