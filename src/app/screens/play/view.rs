//! What the play screen shows, and when that goes out of date. Nothing here calls a script.

use std::time::Duration;

use super::controller::BoardController;
use super::controls::{self, ControlsState};
use super::gauges::Gauges;
use super::hint_search::NO_WAY_TO_WIN;
use super::hints::HintPlayer;
use super::ids::TEST_ID;
use super::layout::PlayLayout;
use super::payoff::WonBoard;
use super::reload::Reloader;
use super::win_panel::WinPanel;
use super::win_summary::WinSummary;
use crate::app::command::{Command, ScreenId};
use crate::app::effect::{Cursor, Wake};
use crate::app::screens::help;
use crate::app::solvability::SolvabilityCheck;
use crate::app::view_context::ViewContext;
use crate::game::Origin;
use crate::geometry::{Color, Point, Rect};
use crate::puzzle::{Diagnostic, Outcome};
use crate::render::text::{Anchor, Face};
use crate::render::{Item, has_rim_buttons, palette};
use crate::session::WinHistory;
use crate::session::statistics::Best;
use crate::solver::WrongPar;
use crate::tween::Time;
use crate::ui::widgets::Widget;
use crate::ui::{Column, error_banner, rounded_rect};

/// What is laid over the board while the clock is paused.
const DIMMING: Color = Color::BLACK.with_alpha(0.5);
const PAUSED: &str = "Paused";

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
    /// Whether the clock has stopped because the player is away, or has yet to come back.
    pub is_player_away: bool,
    /// Whether the player is editing the script, and so is shown what an author needs.
    pub is_being_edited: bool,
    /// Whether the clock shows tenths of a second.
    pub shows_tenths: bool,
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

    /// The toolbar, and then either the controls or the buttons of the win panel.
    pub fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let mut widgets = self.permanent_widgets(view);
        match self.lay_out_win_panel(view) {
            Some(panel) => widgets.extend(panel.widgets),
            None => widgets.extend(self.control_widgets()),
        }
        widgets
    }

    /// Draws the panel, the board and anything that follows a win.
    pub fn draw(&self, view: &ViewContext) -> Vec<Item> {
        let mut items = self.layout.panel.heading.clone();
        if self.shows_goal() {
            items.extend_from_slice(&self.layout.panel.goal.items);
        }
        items.extend(view.draw_widgets(&self.permanent_widgets(view)));
        match self.lay_out_win_panel(view) {
            Some(panel) => {
                items.extend(self.draw_won_board(view));
                items.extend(self.draw_win_panel(panel, view));
            }
            None => {
                items.extend(self.draw_controls(view));
                items.extend(self.draw_board(view));
            }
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
                "Free play from the solved board. {restart} returns to the puzzle."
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

    /// Where a toast hides the least, which is on the lower rim.
    pub fn toast_position(&self) -> Point {
        let tray = self.layout.tray;
        // The middle of the lower rim may have a button, which must stay in view.
        let has_button = has_rim_buttons(self.controller.game().puzzle());
        let points_below = if has_button { 24.0 } else { 4.0 };
        Point::new(
            tray.centre().x,
            tray.bottom() + points_below * self.layout.style.zoom,
        )
    }

    /// When the next frame is needed: for motion, for the clock's next digit, or for a solution.
    pub fn wake(&self, now: Time) -> Wake {
        if now < self.controller.animating_until() {
            return Wake::NextFrame;
        }
        let game = self.controller.game();
        let mut wake = self.hints.wake(now);
        if game.clock_is_running() {
            let tick_nanos = if self.shows_tenths {
                100_000_000
            } else {
                1_000_000_000
            };
            let nanos_left = tick_nanos - game.elapsed(now).subsec_nanos() % tick_nanos;
            wake = wake.min(Wake::At(now + Duration::new(0, nanos_left)));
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

    fn shows_goal(&self) -> bool {
        self.win_panel.is_none() || !self.layout.win_panel_covers_goal()
    }

    /// The widgets that do not give way to the win panel.
    fn permanent_widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let mut widgets = controls::toolbar(self.layout);
        if self.shows_goal() {
            widgets.extend(controls::goal_button(self.layout, view));
        }
        widgets
    }

    fn control_widgets(&self) -> Vec<Widget> {
        let state = ControlsState {
            game: self.controller.game(),
            is_playing: self.hints.is_playing(),
            can_change_params: self.reloader.is_some(),
        };
        controls::panel_widgets(self.layout, &state)
    }

    fn lay_out_win_panel(&self, view: &ViewContext) -> Option<WinPanel> {
        let panel_id = self.win_panel?;
        let game = self.controller.game();
        let summary = WinSummary::new(game, self.wins, self.wrong_par, game.elapsed(view.now));
        Some(WinPanel::new(
            &summary,
            game,
            self.layout,
            panel_id,
            self.solvability.is_some(),
            view,
        ))
    }

    fn draw_controls(&self, view: &ViewContext) -> Vec<Item> {
        let game = self.controller.game();
        let gauges = Gauges {
            controller: self.controller,
            elapsed: game.elapsed(view.now),
            shows_tenths: self.shows_tenths,
            is_paused: self.is_player_away || game.clock_is_paused(),
            best: Best::of(self.wins.all, game.puzzle().metadata.metric),
            wrong_par: self.wrong_par,
            is_being_edited: self.is_being_edited,
        };
        let mut items = self.draw_footer(self.layout.panel.footer, view);
        items.extend(gauges.draw(&self.layout.panel.gauges, self.layout.style));
        items.extend(view.draw_widgets(&self.control_widgets()));
        items
    }

    /// Draws the verdict on the last save or, with none, where to find the keys. A script that is
    /// being edited also gets its path.
    fn draw_footer(&self, area: Rect, view: &ViewContext) -> Vec<Item> {
        let puzzle = self.controller.game().puzzle();
        let mut column = Column::new(area, self.layout.style);
        let mut items = match self.solvability {
            Some(solvability) => solvability.draw(&mut column, 1),
            None => {
                let help = view.shortcut_text(Command::Open(help::ID));
                let how_to_move = if has_rim_buttons(puzzle) {
                    "Swipe the board, or use the arrows."
                } else {
                    "Drag, click, or use the arrows."
                };
                let advice = format!("{how_to_move} {help} lists the keys.");
                column.paragraph(self.layout.style.muted(12.5), &advice, 1)
            }
        };
        if self.is_being_edited {
            items.extend(column.file_path(&puzzle.metadata.file));
        }
        items
    }

    fn draw_board(&self, view: &ViewContext) -> Vec<Item> {
        let board_view = &self.layout.board_view;
        let frame = self.controller.frame(view.now);
        let pointer = self.pointer_on_board(view);
        let mut items = board_view.draw(&frame);
        items.extend(self.controller.draw_selection(board_view, &frame, pointer));
        if let Some(marks) = self.hints.marks() {
            items.extend(marks.draw(board_view, &frame));
        }
        // An author watches the board from a text editor, and needs its true colours.
        if self.is_player_away && !self.is_being_edited {
            items.extend(self.draw_dimming());
        }
        items
    }

    fn draw_dimming(&self) -> [Item; 3] {
        let tray = self.layout.tray;
        let zoom = self.layout.style.zoom;
        let style = Face::Heading.style(26.0 * zoom, palette::TEXT);
        let plate = Rect::centred(
            tray.centre(),
            style.width(PAUSED) + 52.0 * zoom,
            54.0 * zoom,
        );
        let tray_radius = 0.05 * tray.area().sqrt();
        [
            rounded_rect(tray, tray_radius, DIMMING),
            rounded_rect(plate, plate.height, palette::OVERLAY),
            style.write(PAUSED, Anchor::Middle, plate.centre()),
        ]
    }

    fn draw_won_board(&self, view: &ViewContext) -> Vec<Item> {
        let layout = self.layout;
        let won_board = WonBoard {
            game: self.controller.game(),
            celebration: self.controller.celebration(),
            now: view.now,
        };
        let frame = self.controller.frame(view.now);
        won_board.draw(frame, &layout.board_view, layout.tray, layout.style.zoom)
    }

    fn draw_win_panel(&self, panel: WinPanel, view: &ViewContext) -> Vec<Item> {
        let mut items = panel.items;
        items.extend(view.draw_widgets(&panel.widgets));
        if let Some(footer) = panel.footer {
            items.extend(self.draw_footer(footer, view));
        }
        if let Some(celebration) = self.controller.celebration() {
            for item in &mut items {
                item.opacity = celebration.panel_opacity(view.now);
            }
        }
        items
    }
}
