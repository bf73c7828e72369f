//! The rows of the table of commands that are for playing, winning and replaying.

use super::rows::{control, row, shift};
use crate::app::command::{Command, CommandSpec, ScreenId};
use crate::app::screens::play;
use crate::render::icon::Icon;
use crate::ui::{Arrow, Key};

/// The usual play screen.
pub const PLAY: &[ScreenId] = &[play::ID];
/// The usual play screen, and the editor's test play.
pub const PLAYING: &[ScreenId] = &[play::ID, play::TEST_ID];
const WIN_PANELS: &[ScreenId] = &[play::WIN_PANEL_ID, play::TEST_WIN_PANEL_ID];
const REPLAY: &[ScreenId] = &[play::REPLAY_ID];

/// Returns the rows.
pub fn commands() -> Vec<CommandSpec> {
    let mut rows = board_commands();
    rows.extend(win_panel_commands());
    rows.extend(replay_commands());
    rows
}

fn board_commands() -> Vec<CommandSpec> {
    let decrease = |index| Command::ChangeParam {
        index,
        forward: false,
    };
    let increase = |index| Command::ChangeParam {
        index,
        forward: true,
    };
    vec![
        row("play.move_up", Command::Arrow(Arrow::Up), PLAYING)
            .key(Key::Arrow(Arrow::Up))
            .repeating()
            .help("move a piece"),
        row("play.move_left", Command::Arrow(Arrow::Left), PLAYING)
            .key(Key::Arrow(Arrow::Left))
            .repeating()
            .help("move a piece"),
        row("play.move_down", Command::Arrow(Arrow::Down), PLAYING)
            .key(Key::Arrow(Arrow::Down))
            .repeating()
            .help("move a piece"),
        row("play.move_right", Command::Arrow(Arrow::Right), PLAYING)
            .key(Key::Arrow(Arrow::Right))
            .repeating()
            .help("move a piece"),
        row(
            "play.select_next",
            Command::SelectNext { forward: true },
            PLAYING,
        )
        .key(Key::Tab)
        .repeating()
        .help("select the next piece"),
        row(
            "play.select_previous",
            Command::SelectNext { forward: false },
            PLAYING,
        )
        .key(shift(Key::Tab))
        .repeating(),
        row("play.select_up", Command::SelectToward(Arrow::Up), PLAYING)
            .key(shift(Key::Arrow(Arrow::Up)))
            .repeating()
            .help("select a neighbour"),
        row(
            "play.select_left",
            Command::SelectToward(Arrow::Left),
            PLAYING,
        )
        .key(shift(Key::Arrow(Arrow::Left)))
        .repeating()
        .help("select a neighbour"),
        row(
            "play.select_down",
            Command::SelectToward(Arrow::Down),
            PLAYING,
        )
        .key(shift(Key::Arrow(Arrow::Down)))
        .repeating()
        .help("select a neighbour"),
        row(
            "play.select_right",
            Command::SelectToward(Arrow::Right),
            PLAYING,
        )
        .key(shift(Key::Arrow(Arrow::Right)))
        .repeating()
        .help("select a neighbour"),
        row("play.send", Command::Activate, PLAYING)
            .key(Key::Enter)
            .key(Key::Character(' '))
            .repeating()
            .help("send the selection"),
        row("play.cancel", Command::Cancel, PLAYING)
            .key(Key::Escape)
            .repeating()
            .button(Icon::Cross, "Close")
            .help("let go, or stop"),
        row("play.undo", Command::Undo, PLAYING)
            .key(control('z'))
            .repeating()
            .button(Icon::Undo, "Undo")
            .help("undo, redo"),
        row("play.redo", Command::Redo, PLAYING)
            .key(control('y'))
            .key(control('z').with_shift())
            .repeating()
            .button(Icon::Redo, "Redo")
            .help("undo, redo"),
        row("play.hint", Command::Hint, PLAYING)
            .key(Key::Character('h'))
            .button(Icon::Bulb, "Hint")
            .help("a hint; again, make it"),
        row("play.solve", Command::AutoPlay, PLAYING)
            .key(Key::Character('p'))
            .button(Icon::Play, "Solve")
            .alternate_button(Icon::Pause, "Pause")
            .help("solve or replay, or pause"),
        row("play.step_back", Command::StepBack, PLAYING)
            .key(Key::Character(','))
            .repeating()
            .help("step back, step on"),
        row("play.step_solution", Command::StepSolution, PLAYING)
            .key(Key::Character('.'))
            .repeating()
            .help("step back, step on"),
        row("play.restart", Command::Restart, PLAYING)
            .key(Key::Character('r'))
            .button(Icon::Restart, "Restart")
            .help("restart"),
        row("play.shuffle", Command::Shuffle, PLAYING)
            .key(Key::Character('s'))
            .button(Icon::Shuffle, "Shuffle")
            .help("shuffle"),
        row("play.reveal", Command::Reveal, PLAYING)
            .key(Key::Character('g'))
            .button(Icon::Picture, "Replace game with solved board")
            .help("set out the solved board"),
        row("play.numbers", Command::Numbers, PLAYING)
            .key(Key::Character('n'))
            .help("numbers on pictures"),
        row("play.first_param_down", decrease(0), PLAY)
            .key(Key::Character('-'))
            .repeating()
            .help("size and other choices"),
        row("play.first_param_up", increase(0), PLAY)
            .key(Key::Character('+'))
            .key(Key::Character('='))
            .repeating()
            .help("size and other choices"),
        row("play.second_param_down", decrease(1), PLAY)
            .key(Key::Character('['))
            .repeating()
            .help("size and other choices"),
        row("play.second_param_up", increase(1), PLAY)
            .key(Key::Character(']'))
            .repeating()
            .help("size and other choices"),
        row("play.first_turn", Command::First, PLAYING)
            .key(Key::Home)
            .repeating()
            .help("to the first or the last move"),
        row("play.last_turn", Command::Last, PLAYING)
            .key(Key::End)
            .repeating()
            .help("to the first or the last move"),
        row("play.page_back", Command::Page { forward: false }, PLAYING)
            .key(Key::PageUp)
            .repeating()
            .help("ten moves back or on"),
        row("play.page_on", Command::Page { forward: true }, PLAYING)
            .key(Key::PageDown)
            .repeating()
            .help("ten moves back or on"),
        // A layout in test play is in no file, so its share text would open nothing.
        row("play.share", Command::Share, PLAY)
            .key(control('c'))
            .button(Icon::Copy, "Share with moves")
            .help("copy the game as text"),
        row("play.share_puzzle", Command::SharePuzzle, PLAY)
            .key(control('c').with_shift())
            .button(Icon::Copy, "Share the puzzle")
            .help("copy it without the moves"),
        row(
            "play.mute",
            Command::Mute,
            &[play::ID, play::TEST_ID, play::REPLAY_ID],
        )
        .key(Key::Character('m'))
        .help("sound off or on"),
        row("play.starters", Command::Starter, PLAY)
            .key(Key::Character('b'))
            .button(Icon::Forward, "New here? Try the starters"),
        row("play.reload", Command::Reload, PLAY)
            .key(Key::Function(5))
            .key(control('r'))
            .help("reload the script"),
        row("play.full_screen", Command::FullScreen, PLAYING)
            .key(Key::Character('f'))
            .help("full screen"),
        row("test_play.back", Command::Back, &[play::TEST_ID])
            .key(Key::Character('e'))
            .button(Icon::Back, "Editor")
            .in_toolbar()
            .help("back to the editor"),
    ]
}

fn win_panel_commands() -> Vec<CommandSpec> {
    vec![
        row("win.next", Command::NextPuzzle, &[play::WIN_PANEL_ID])
            .key(Key::Enter)
            .button(Icon::Forward, "Next")
            .help("the next puzzle"),
        row("test_win.back", Command::Back, &[play::TEST_WIN_PANEL_ID])
            .key(Key::Enter)
            .button(Icon::Back, "Editor")
            .help("back to the editor"),
        row("win.again", Command::Again, WIN_PANELS)
            .key(Key::Character(' '))
            .button(Icon::Restart, "Again")
            .alternate_button(Icon::Shuffle, "Again")
            .help("play again"),
    ]
}

fn replay_commands() -> Vec<CommandSpec> {
    vec![
        row("replay.play", Command::AutoPlay, REPLAY)
            .key(Key::Character('p'))
            .key(Key::Character(' '))
            .button(Icon::Play, "Replay")
            .alternate_button(Icon::Pause, "Pause")
            .help("replay, or pause"),
        row("replay.step_back", Command::Undo, REPLAY)
            .key(Key::Arrow(Arrow::Left))
            .repeating()
            .help("step back, step on"),
        row("replay.step_on", Command::Redo, REPLAY)
            .key(Key::Arrow(Arrow::Right))
            .repeating()
            .help("step back, step on"),
        row("replay.first", Command::First, REPLAY)
            .key(Key::Home)
            .help("to the first or the last move"),
        row("replay.last", Command::Last, REPLAY)
            .key(Key::End)
            .help("to the first or the last move"),
        row("replay.back", Command::Back, REPLAY)
            .key(Key::Escape)
            .button(Icon::Back, "Back")
            .help("back to your records"),
    ]
}
