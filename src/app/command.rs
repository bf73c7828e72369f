//! What a command is, and how one is found by its key or its name. `commands` has the table itself.

use crate::edit::{LevelChange, Tool};
use crate::generate::Grade;
use crate::render::icon::Icon;
use crate::ui::widgets::ButtonLabel;
use crate::ui::{Arrow, KeyPress, Shortcut};

/// Names a kind of screen, or a panel that has keys of its own. Each screen's module declares its
/// id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenId(pub &'static str);

impl ScreenId {
    /// Stands for every screen. Its commands are offered a key before any widget or screen is.
    pub const EVERYWHERE: Self = Self("everywhere");
    /// Stands for every screen that is not a dialog.
    pub const ANY_FULL_SCREEN: Self = Self("any full screen");
    /// Stands for every dialog.
    pub const ANY_DIALOG: Self = Self("any dialog");
}

/// Something that the player can ask for with a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Close the window.
    Quit,
    /// Enter or leave full screen.
    FullScreen,
    /// Save a picture of the window.
    Screenshot,
    /// Show or hide what scripts have printed.
    Console,
    /// Paste into the focused text field, or else open what is on the clipboard.
    Paste,
    /// Let the player choose a file to open.
    ChooseFile,
    /// Close the dialog that is on top.
    CloseDialog,
    /// Open another screen.
    Open(ScreenId),
    /// Move the keyboard focus to another widget.
    MoveFocus {
        /// Whether the next widget is wanted, as opposed to the previous one.
        forward: bool,
    },
    /// Copy the text that is selected in a text field.
    CopyText,
    /// Copy the text that is selected in a text field, and delete it.
    CutText,

    /// Leave this screen for the one before it.
    Back,
    /// Abandon whatever is under way, such as a drag or a filter.
    Cancel,
    /// Act on the selection: send a piece, open a card, or use the editor's tool.
    Activate,
    /// Go one step this way: move a piece, select a card, or resize the board.
    Arrow(Arrow),
    /// Select the neighbouring piece or cell this way.
    SelectToward(Arrow),
    /// Select another piece, card or layer.
    SelectNext {
        /// Whether the next one is wanted, as opposed to the previous one.
        forward: bool,
    },
    /// Go to the start of the history or the list.
    First,
    /// Go to the end of the history or the list.
    Last,
    /// Go a page through the history or the list, or to another level in the editor.
    Page {
        /// Whether to go on, as opposed to back.
        forward: bool,
    },
    /// Undo a move or an edit.
    Undo,
    /// Redo a move or an edit.
    Redo,

    /// Go back to the board that was dealt.
    Restart,
    /// Deal a new board.
    Shuffle,
    /// Replace the game with the solved board.
    Reveal,
    /// Show the next move of a solution, or make it if it is shown already.
    Hint,
    /// Undo one move while stepping through a solution.
    StepBack,
    /// Make the next move of a solution.
    StepSolution,
    /// Play or pause a solution or, after a win, the player's own game.
    AutoPlay,
    /// Play once more after a win: from a new deal if deals vary, and otherwise from the start.
    Again,
    /// Turn the sounds off, or on again.
    Mute,
    /// Open the puzzle that is recommended to a new player.
    Starter,
    /// Change one of the puzzle's params by one step.
    ChangeParam {
        /// The param's position among the puzzle's params.
        index: usize,
        /// Whether the next value is wanted, as opposed to the previous one.
        forward: bool,
    },
    /// Show or hide the numbers on pictures.
    Numbers,
    /// Load the script again.
    Reload,
    /// Copy the game as text.
    Share,
    /// Copy the puzzle as text, as it was dealt and without the moves.
    SharePuzzle,
    /// Open the next puzzle.
    NextPuzzle,

    /// Put the keyboard focus in the gallery's filter.
    Filter,

    /// Edit with this tool.
    Tool(Tool),
    /// Paint with the layer's last brush, which is usually the wall.
    LastBrush,
    /// Paint with another of the layer's brushes.
    StepBrush {
        /// Whether the next one is wanted, as opposed to the previous one.
        forward: bool,
    },
    /// Give the piece that is drawn next another letter.
    StepMark {
        /// Whether the next one is wanted, as opposed to the previous one.
        forward: bool,
    },
    /// Drag from the editor's cursor to the next cell this way.
    DragToward(Arrow),
    /// Move the bottom right corner of the slot at the editor's cursor this way.
    ResizeSlot(Arrow),
    /// Delete the whole of what is at the editor's cursor.
    Delete,
    /// Add, copy, delete or move a level.
    ChangeLevels(LevelChange),
    /// Open the level's title and other details.
    Details,
    /// Go back to the original of a built-in puzzle.
    Restore,
    /// Make the position that was played to the start.
    StartAsPlayed,
    /// Make the hardest reachable position the start.
    MakeHarder,
    /// Offer some variations of the layout that is being edited.
    Suggest,
    /// Make a new level for a pack, and play it.
    NewLevel(Grade),
    /// Go on with the last game, or with the last level that was made for a pack.
    Resume,
    /// Play the layout that is being edited.
    TestPlay,
    /// Save the layout to its file.
    Save,
}

/// One row of the command table: a command on some screens, with its keys and its button.
#[derive(Debug)]
pub struct CommandSpec {
    /// The row's unique name, such as `play.undo`. It is also the id of the command's button.
    pub name: &'static str,
    /// What the row does.
    pub command: Command,
    /// The screens on which the row applies.
    pub screens: Vec<ScreenId>,
    /// The keys. The first is the one that is shown.
    pub keys: Vec<Shortcut>,
    /// Whether holding a key down repeats the command.
    pub repeats: bool,
    /// What the help page says that the command does. Rows with the same text share a line there,
    /// and a row with none is left out.
    pub help: &'static str,
    /// Whether the command has a button in the toolbar, on those of its screens that have one.
    pub is_in_toolbar: bool,
    button: Option<(Icon, &'static str)>,
    alternate_button: Option<(Icon, &'static str)>,
    shortcut_text: String,
}

impl CommandSpec {
    /// A row with no keys, no button and no help.
    pub fn new(name: &'static str, command: Command, screens: &[ScreenId]) -> Self {
        Self {
            name,
            command,
            screens: screens.to_vec(),
            keys: Vec::new(),
            repeats: false,
            help: "",
            is_in_toolbar: false,
            button: None,
            alternate_button: None,
            shortcut_text: String::new(),
        }
    }

    /// Adds a key.
    pub fn key(mut self, shortcut: impl Into<Shortcut>) -> Self {
        let mut keys = std::mem::take(&mut self.keys);
        keys.push(shortcut.into());
        self.set_keys(keys);
        self
    }

    /// Replaces the keys.
    pub fn set_keys(&mut self, keys: Vec<Shortcut>) {
        self.shortcut_text = keys.first().map(Shortcut::to_string).unwrap_or_default();
        self.keys = keys;
    }

    /// Lets a key that is held down repeat the command.
    pub fn repeating(mut self) -> Self {
        self.repeats = true;
        self
    }

    /// Sets what the help page says.
    pub fn help(mut self, help: &'static str) -> Self {
        self.help = help;
        self
    }

    /// Sets the icon and the text of the command's button.
    pub fn button(mut self, icon: Icon, text: &'static str) -> Self {
        self.button = Some((icon, text));
        self
    }

    /// Sets what the button shows in its other state, such as "Pause" in place of "Solve".
    pub fn alternate_button(mut self, icon: Icon, text: &'static str) -> Self {
        self.alternate_button = Some((icon, text));
        self
    }

    /// Gives the command a button in its screens' toolbars.
    pub fn in_toolbar(mut self) -> Self {
        self.is_in_toolbar = true;
        self
    }

    /// The first key as text, such as `Ctrl+Z`. It is empty if the command has no key.
    pub fn shortcut_text(&self) -> &str {
        &self.shortcut_text
    }

    /// What is on the command's button. A row that has no button gets its name.
    pub fn label(&'static self) -> ButtonLabel {
        self.label_from(self.button)
    }

    /// What is on the command's button in its other state.
    pub fn alternate_label(&'static self) -> ButtonLabel {
        self.label_from(self.alternate_button.or(self.button))
    }

    fn label_from(&'static self, button: Option<(Icon, &'static str)>) -> ButtonLabel {
        let (icon, text) = button.unwrap_or((Icon::Question, self.name));
        ButtonLabel {
            icon,
            text,
            shortcut: &self.shortcut_text,
        }
    }
}

/// Every command. Key handling, buttons, tooltips and the help page all read it.
pub struct CommandTable {
    /// The rows, in the order of the help page and the toolbars.
    pub rows: Vec<CommandSpec>,
}

impl CommandTable {
    /// The rows that apply on a screen.
    pub fn on_screen(&self, screen: ScreenId) -> impl Iterator<Item = &CommandSpec> {
        self.rows
            .iter()
            .filter(move |row| row.screens.contains(&screen))
    }

    /// The rows that have a button in a screen's toolbar, from left to right.
    pub fn toolbar(&self, screen: ScreenId) -> impl Iterator<Item = &CommandSpec> {
        let rows = self
            .on_screen(screen)
            .chain(self.on_screen(ScreenId::ANY_FULL_SCREEN));
        rows.filter(|row| row.is_in_toolbar)
    }

    /// The row that has this name.
    pub fn named(&self, name: &str) -> Option<&CommandSpec> {
        self.rows.iter().find(|row| row.name == name)
    }

    /// The row of a command on a screen, if the command applies there.
    pub fn find(&self, screen: ScreenId, command: Command) -> Option<&CommandSpec> {
        self.on_screen(screen).find(|row| row.command == command)
    }

    /// The row that a key press triggers. Where several of `screens` bind it, the first wins.
    pub fn for_press(&self, screens: &[ScreenId], press: &KeyPress) -> Option<&CommandSpec> {
        self.first_match(screens, &press.matching_bindings())
    }

    /// The row that a shortcut triggers. Where several of `screens` bind it, the first wins.
    pub fn for_shortcut(&self, screens: &[ScreenId], shortcut: Shortcut) -> Option<&CommandSpec> {
        self.first_match(screens, &shortcut.matching_bindings())
    }

    fn first_match(&self, screens: &[ScreenId], bindings: &[Shortcut]) -> Option<&CommandSpec> {
        for binding in bindings {
            let mut rows = screens.iter().flat_map(|&screen| self.on_screen(screen));
            if let Some(row) = rows.find(|row| row.keys.contains(binding)) {
                return Some(row);
            }
        }
        None
    }

    /// The first key of a command on a screen as text, for use in a message.
    pub fn shortcut_text(&self, screen: ScreenId, command: Command) -> &str {
        let scopes = [screen, ScreenId::ANY_FULL_SCREEN, ScreenId::EVERYWHERE];
        let row = scopes
            .into_iter()
            .find_map(|scope| self.find(scope, command));
        row.map_or("", CommandSpec::shortcut_text)
    }
}
