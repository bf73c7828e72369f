//! The ids under which the table of commands lists the play screen's commands.

use crate::app::command::ScreenId;

/// The id of the usual play screen.
pub const ID: ScreenId = ScreenId("play");
/// The id of the play screen on which the editor's layout is tried.
pub const TEST_ID: ScreenId = ScreenId("test play");
/// The id of the panel that follows a win.
pub const WIN_PANEL_ID: ScreenId = ScreenId("win panel");
/// The id of the panel that follows a win in the editor's test play.
pub const TEST_WIN_PANEL_ID: ScreenId = ScreenId("test play's win panel");
/// The id of the screen that replays a recorded win.
pub const REPLAY_ID: ScreenId = ScreenId("replay");
/// The id of the dialog that shows the goal larger.
pub const GOAL_ID: ScreenId = ScreenId("goal");
