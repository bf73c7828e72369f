//! Shortcuts and typing on US, French, German and Russian layouts. Keys are pressed by their X11
//! keycodes, so the layout decides what they mean.

use slidebox::app::command_table;
use slidebox::ui::{Key, Shortcut};

use super::await_same_pixels;
use super::desktop::Desktop;
use crate::support::{Player, blocks};

const SHIFT: u32 = 50;
const CONTROL: u32 = 37;
const ALT_GR: u32 = 108;
const SUPER: u32 = 133;
/// The keycode of the first key in each row of characters, from the digits down.
const ROW_STARTS: [u32; 4] = [10, 24, 38, 52];

struct Layout {
    /// The layout's name for setxkbmap.
    name: &'static str,
    /// The shortcut that a player expects of each key when it is pressed alone.
    rows: [&'static str; 4],
    /// The signs that take a modifier, each with that modifier's keycode and its key's.
    signs: &'static [(char, u32, u32)],
}

const US: Layout = Layout {
    name: "us",
    rows: ["1234567890-=", "qwertyuiop[]", "asdfghjkl;'", "zxcvbnm,./"],
    signs: &[('?', SHIFT, 61), ('+', SHIFT, 21)],
};

const FRENCH: Layout = Layout {
    name: "fr",
    rows: ["12345-7890)=", "azertyuiop^$", "qsdfghjklmù", "wxcvbn,;:!"],
    signs: &[
        ('?', SHIFT, 58),
        ('.', SHIFT, 59),
        ('+', SHIFT, 21),
        ('[', ALT_GR, 14),
        (']', ALT_GR, 20),
    ],
};

const GERMAN: Layout = Layout {
    name: "de",
    rows: ["1234567890ß´", "qwertzuiopü+", "asdfghjklöä", "yxcvbnm,.-"],
    signs: &[
        ('?', SHIFT, 20),
        ('=', SHIFT, 19),
        ('[', ALT_GR, 17),
        (']', ALT_GR, 18),
    ],
};

const RUSSIAN: Layout = Layout {
    name: "ru",
    rows: US.rows,
    signs: &[('?', SHIFT, 16), ('+', SHIFT, 21)],
};

impl Layout {
    fn desktop(&self) -> Desktop {
        let desktop = Desktop::new();
        let status = desktop.tool("setxkbmap").arg(self.name).status();
        assert!(status.expect("setxkbmap").success());
        desktop
    }

    /// The keycodes that give a character, joined as xdotool takes them.
    fn chord(&self, character: char) -> String {
        for (row, start) in self.rows.iter().zip(ROW_STARTS) {
            if let Some(column) = row.chars().position(|other| other == character) {
                return (start + column as u32).to_string();
            }
        }
        let sign = self.signs.iter().find(|(sign, ..)| *sign == character);
        let (_, modifier, key) = sign.unwrap_or_else(|| panic!("no key for {character}"));
        format!("{modifier}+{key}")
    }

    fn press_of(&self, shortcut: Shortcut) -> String {
        let Key::Character(character) = shortcut.key else {
            panic!("{shortcut} is the same on every layout");
        };
        let mut chord = self.chord(character);
        if shortcut.modifiers.shift {
            chord = format!("{SHIFT}+{chord}");
        }
        if shortcut.modifiers.control {
            chord = format!("{CONTROL}+{chord}");
        }
        chord
    }
}

/// Every shortcut of the command table that depends on the layout.
fn character_shortcuts() -> Vec<Shortcut> {
    let mut shortcuts = Vec::new();
    for &shortcut in command_table().rows.iter().flat_map(|row| &row.keys) {
        let is_character = matches!(shortcut.key, Key::Character(character) if character != ' ');
        if is_character && !shortcuts.contains(&shortcut) {
            shortcuts.push(shortcut);
        }
    }
    shortcuts
}

/// Gives the shortcuts, three at a time, to the three moves that win a puzzle, and presses them.
fn every_shortcut_works(layout: &Layout) {
    let desktop = layout.desktop();
    let shortcuts = character_shortcuts();
    assert!(shortcuts.len() > 40);
    for first in (0..shortcuts.len()).step_by(3) {
        let mut settings = String::from("[keys]\n");
        let mut presses = Vec::new();
        for (offset, direction) in ["right", "down", "left"].into_iter().enumerate() {
            let shortcut = shortcuts[(first + offset) % shortcuts.len()];
            settings += &format!("play.move_{direction} = '{}'\n", shortcut.name());
            presses.push(layout.press_of(shortcut));
        }
        println!("{settings}");
        let folder = &desktop.folder;
        folder.write(".config/slidebox/settings.toml", settings);
        let file = format!("{first}.lua");
        folder.write(&file, blocks("A_/__", "../A.", "fences = '_./..'"));

        let window = desktop.open("software", &[&file]);
        window.keys(&presses.join(" "));
        window.await_title("Test · 1 move · Slidebox · solved");
        window.close();
    }
}

/// Q, W, Z and X of a US keyboard take a hexagon round a diamond, and W, A, S and D move a block.
fn keys_that_form_a_shape_go_by_position(layout: &Layout) {
    let desktop = layout.desktop();
    let at_us_position = |letters: &str| {
        let chords: Vec<String> = letters.chars().map(|letter| US.chord(letter)).collect();
        chords.join(" ")
    };
    let diamond = "return require 'rules.hex' { title = 'Test', metric = 'steps', \
                   start = 'A/_ _/_', won = function() return false end }";
    desktop.folder.write("diamond.lua", diamond);
    let window = desktop.open("software", &["diamond.lua"]);
    window.keys(&at_us_position("zxwq"));
    window.await_title("Test · 4 steps · Slidebox");
    window.close();

    let settings = "move_keys = 'wasd'";
    let folder = &desktop.folder;
    folder.write(".config/slidebox/settings.toml", settings);
    folder.write(
        "ring.lua",
        blocks("A__/_+_/___", ".../A../...", "fences = '_../.../...'"),
    );
    let window = desktop.open("software", &["ring.lua"]);
    window.keys(&at_us_position("ddssaaw"));
    window.await_title("Test · 1 move · Slidebox · solved");
}

macro_rules! on_each_layout {
    ($($module:ident: $layout:ident),*) => {$(
        mod $module {
            #[test]
            #[ignore = "needs Xvfb"]
            fn every_shortcut_works() {
                super::every_shortcut_works(&super::$layout);
            }

            #[test]
            #[ignore = "needs Xvfb"]
            fn keys_that_form_a_shape_go_by_position() {
                super::keys_that_form_a_shape_go_by_position(&super::$layout);
            }
        }
    )*};
}

on_each_layout!(us: US, french: FRENCH, german: GERMAN, russian: RUSSIAN);

#[test]
#[ignore = "needs Xvfb"]
fn text_arrives_in_the_filter_as_it_was_typed() {
    for (layout, keycodes, text) in [
        (RUSSIAN, "27 43 41 54 29 39 24 59 50+61", "красныйб,"),
        // The key 34 is the dead key for a circumflex.
        (FRENCH, "34 24 57 26 11 10", "âneé&"),
        (GERMAN, "50+34 20 108+24 108+26 29", "Üß@€z"),
    ] {
        let desktop = layout.desktop();
        let window = desktop.open("software", &["fifteen"]);
        window.keys(&layout.chord('l'));
        window.await_title("Puzzles · Slidebox");
        window.keys(&format!("{keycodes} {CONTROL}+{}", layout.chord('f')));

        let mut headless = Player::bundled("fifteen");
        headless.keys("l ctrl+f").paste(text);
        let field = headless.widget("filter").rect;
        await_same_pixels(&window, &mut headless, field);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_logo_key_and_alt_gr_make_no_shortcuts() {
    let desktop = GERMAN.desktop();
    let window = desktop.open("software", &["fifteen", "--seed", "3"]);
    let undo = GERMAN.chord('z');
    let editor = GERMAN.chord('e');
    window.keys(&format!("Down {SUPER}+{undo} {ALT_GR}+{editor} Down"));
    window.await_title("Fifteen · 2 steps · Slidebox");
}
