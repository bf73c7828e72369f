//! The rows of the table of commands that are for the editor, its dialogs, and starting a puzzle.

use super::rows::{control, row, shift};
use crate::app::command::{Command, CommandSpec, ScreenId};
use crate::app::screens::{editor, new_puzzle};
use crate::edit::{LevelChange, Tool};
use crate::render::icon::Icon;
use crate::ui::{Arrow, Key, Shortcut};

const EDITOR: &[ScreenId] = &[editor::ID];
const DIALOGS: &[ScreenId] = &[editor::DETAILS_ID, editor::LOOK_ID];
const NEW_PUZZLE: &[ScreenId] = &[new_puzzle::ID];

const ARROWS: [Arrow; 4] = [Arrow::Up, Arrow::Down, Arrow::Left, Arrow::Right];

/// Returns the rows, in the order of the help page.
pub fn commands() -> Vec<CommandSpec> {
    let mut rows = tool_commands();
    rows.extend(board_commands());
    rows.extend(level_commands());
    rows.extend(file_commands());
    rows.extend(dialog_commands());
    rows.extend(new_puzzle_commands());
    rows
}

fn tool_commands() -> Vec<CommandSpec> {
    vec![
        row(
            "editor.next_layer",
            Command::SelectNext { forward: true },
            EDITOR,
        )
        .key(Key::Tab)
        .help("the next layer"),
        row(
            "editor.previous_layer",
            Command::SelectNext { forward: false },
            EDITOR,
        )
        .key(shift(Key::Tab)),
        row("editor.first_brush", Command::Tool(Tool::Brush(0)), EDITOR)
            .key(Key::Character('1'))
            .help("the first or the last brush"),
        row("editor.last_brush", Command::LastBrush, EDITOR)
            .key(Key::Character('2'))
            .help("the first or the last brush"),
        row(
            "editor.previous_brush",
            Command::StepBrush { forward: false },
            EDITOR,
        )
        .key(Key::Character('['))
        .repeating()
        .help("another brush"),
        row(
            "editor.next_brush",
            Command::StepBrush { forward: true },
            EDITOR,
        )
        .key(Key::Character(']'))
        .repeating()
        .help("another brush"),
        row(
            "editor.previous_mark",
            Command::StepMark { forward: false },
            EDITOR,
        )
        .key(Key::Character('-'))
        .repeating()
        .help("the letter to draw"),
        row(
            "editor.next_mark",
            Command::StepMark { forward: true },
            EDITOR,
        )
        .key(Key::Character('+'))
        .key(Key::Character('='))
        .repeating()
        .help("the letter to draw"),
        row("editor.move_tool", Command::Tool(Tool::Move), EDITOR)
            .key(Key::Character('3'))
            .button(Icon::Move, "Move")
            .help("move, erase, colour"),
        row("editor.erase_tool", Command::Tool(Tool::Erase), EDITOR)
            .key(Key::Character('4'))
            .button(Icon::Eraser, "Erase")
            .help("move, erase, colour"),
        row("editor.look_tool", Command::Tool(Tool::Look), EDITOR)
            .key(Key::Character('5'))
            .button(Icon::Drop, "Colour")
            .help("move, erase, colour"),
    ]
}

fn board_commands() -> Vec<CommandSpec> {
    let resizing = [
        "editor.remove_row",
        "editor.add_row",
        "editor.remove_column",
        "editor.add_column",
    ];
    let cursor = [
        "editor.cursor_up",
        "editor.cursor_down",
        "editor.cursor_left",
        "editor.cursor_right",
    ];
    let dragging = [
        "editor.drag_up",
        "editor.drag_down",
        "editor.drag_left",
        "editor.drag_right",
    ];
    let slot = [
        "editor.slot_shorter",
        "editor.slot_taller",
        "editor.slot_narrower",
        "editor.slot_wider",
    ];

    let mut rows = Vec::new();
    for (index, arrow) in ARROWS.into_iter().enumerate() {
        let key = Shortcut::from(Key::Arrow(arrow));
        rows.extend([
            row(resizing[index], Command::Arrow(arrow), EDITOR)
                .key(key)
                .help("resize the board"),
            row(cursor[index], Command::SelectToward(arrow), EDITOR)
                .key(key.with_shift())
                .repeating()
                .help("move the cursor"),
            row(dragging[index], Command::DragToward(arrow), EDITOR)
                .key(key.with_control())
                .repeating()
                .help("drag from the cursor"),
            row(slot[index], Command::ResizeSlot(arrow), EDITOR)
                .key(key.with_control().with_shift())
                .repeating()
                .help("resize a slot"),
        ]);
    }
    rows.extend([
        row("editor.click", Command::Activate, EDITOR)
            .key(Key::Character(' '))
            .help("click at the cursor"),
        row("editor.delete", Command::Delete, EDITOR)
            .key(Key::Delete)
            .key(Key::Backspace)
            .help("delete at the cursor"),
    ]);
    rows
}

fn level_commands() -> Vec<CommandSpec> {
    let change = Command::ChangeLevels;
    vec![
        row(
            "editor.previous_level",
            Command::Page { forward: false },
            EDITOR,
        )
        .key(Key::PageUp)
        .repeating()
        .button(Icon::Chevron(Arrow::Left.vector()), "The level before")
        .help("another level"),
        row("editor.next_level", Command::Page { forward: true }, EDITOR)
            .key(Key::PageDown)
            .repeating()
            .button(Icon::Chevron(Arrow::Right.vector()), "The next level")
            .help("another level"),
        row(
            "editor.move_level_earlier",
            change(LevelChange::MoveEarlier),
            EDITOR,
        )
        .key(shift(Key::PageUp))
        .button(Icon::Back, "Move this level earlier")
        .help("reorder the levels"),
        row(
            "editor.move_level_later",
            change(LevelChange::MoveLater),
            EDITOR,
        )
        .key(shift(Key::PageDown))
        .button(Icon::Forward, "Move this level later")
        .help("reorder the levels"),
        row("editor.add_level", change(LevelChange::Add), EDITOR)
            .key(control('n'))
            .button(Icon::Plus, "Add an empty level")
            .help("add or copy a level"),
        row("editor.copy_level", change(LevelChange::Copy), EDITOR)
            .key(control('d'))
            .button(Icon::Copy, "Copy this level")
            .help("add or copy a level"),
        row("editor.delete_level", change(LevelChange::Delete), EDITOR)
            .key(Shortcut::from(Key::Delete).with_control())
            .button(Icon::Bin, "Delete this level")
            .help("delete the level"),
        row("editor.details", Command::Details, EDITOR)
            .key(Key::Character('i'))
            .button(Icon::Pencil, "Title, goal and creator")
            .help("title, goal and creator"),
        row("editor.step_back", Command::StepBack, EDITOR)
            .key(Key::Character(','))
            .repeating()
            .button(
                Icon::Chevron(Arrow::Left.vector()),
                "Back through the solution",
            )
            .help("step through the solution"),
        row("editor.step_solution", Command::StepSolution, EDITOR)
            .key(Key::Character('.'))
            .repeating()
            .button(
                Icon::Chevron(Arrow::Right.vector()),
                "On through the solution",
            )
            .help("step through the solution"),
        row("editor.start_as_played", Command::StartAsPlayed, EDITOR)
            .key(Key::Character('u'))
            .button(Icon::Picture, "Start as played")
            .help("start where you played to"),
        row("editor.make_harder", Command::MakeHarder, EDITOR)
            .key(Key::Character('h'))
            .button(Icon::Shuffle, "Make it harder")
            .help("make it harder"),
        row("editor.suggest", Command::Suggest, EDITOR)
            .key(Key::Character('g'))
            .button(Icon::Bulb, "Suggest")
            .help("suggest variations"),
        row("editor.test_play", Command::TestPlay, EDITOR)
            .key(Key::Character('e'))
            .key(Key::Enter)
            .button(Icon::Play, "Try it")
            .help("try the layout"),
    ]
}

fn file_commands() -> Vec<CommandSpec> {
    vec![
        row("editor.undo", Command::Undo, EDITOR)
            .key(control('z'))
            .repeating()
            .button(Icon::Undo, "Undo")
            .help("undo, redo"),
        row("editor.redo", Command::Redo, EDITOR)
            .key(control('y'))
            .key(control('z').with_shift())
            .repeating()
            .button(Icon::Redo, "Redo")
            .help("undo, redo"),
        row("editor.restore", Command::Restore, EDITOR)
            .key(Key::Character('r'))
            .button(Icon::Restart, "Restore original")
            .help("restore a built-in puzzle"),
        row("editor.save", Command::Save, EDITOR)
            .key(control('s'))
            .button(Icon::Tick, "Save")
            .help("save"),
        row("editor.back", Command::Back, EDITOR)
            .key(Key::Escape)
            .button(Icon::Back, "Back")
            .help("leave the editor"),
    ]
}

fn dialog_commands() -> Vec<CommandSpec> {
    vec![
        row("dialog.next", Command::MoveFocus { forward: true }, DIALOGS)
            .key(Key::Tab)
            .key(Key::Arrow(Arrow::Down))
            .repeating(),
        row(
            "dialog.previous",
            Command::MoveFocus { forward: false },
            DIALOGS,
        )
        .key(shift(Key::Tab))
        .key(Key::Arrow(Arrow::Up))
        .repeating(),
        row("dialog.copy_text", Command::CopyText, DIALOGS).key(control('c')),
        row("dialog.cut_text", Command::CutText, DIALOGS).key(control('x')),
        row("dialog.done", Command::Back, DIALOGS)
            .key(Key::Enter)
            .key(Key::Escape)
            .button(Icon::Tick, "Done"),
    ]
}

fn new_puzzle_commands() -> Vec<CommandSpec> {
    let names = [
        "new_puzzle.up",
        "new_puzzle.down",
        "new_puzzle.left",
        "new_puzzle.right",
    ];
    let mut rows = Vec::new();
    for (name, arrow) in names.into_iter().zip(ARROWS) {
        let spec = row(name, Command::Arrow(arrow), NEW_PUZZLE).key(Key::Arrow(arrow));
        rows.push(spec.repeating().help("choose the rules"));
    }
    rows.extend([
        row(
            "new_puzzle.previous_page",
            Command::Page { forward: false },
            NEW_PUZZLE,
        )
        .key(Key::PageUp)
        .button(Icon::Chevron(Arrow::Left.vector()), "The page before")
        .help("another page"),
        row(
            "new_puzzle.next_page",
            Command::Page { forward: true },
            NEW_PUZZLE,
        )
        .key(Key::PageDown)
        .button(Icon::Chevron(Arrow::Right.vector()), "The next page")
        .help("another page"),
        row("new_puzzle.start", Command::Activate, NEW_PUZZLE)
            .key(Key::Enter)
            .help("begin with the chosen rules"),
        row("new_puzzle.back", Command::Back, NEW_PUZZLE)
            .key(Key::Escape)
            .button(Icon::Back, "Back")
            .help("go back"),
    ]);
    rows
}
