//! One line of text with a caret and a selection, and the keys that edit it.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::ui::{Arrow, Key, KeyPress};

/// The contents of a text field. Positions in it are byte offsets between whole characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextBuffer {
    text: String,
    caret: usize,
    /// The other end of the selection. It equals the caret when nothing is selected.
    anchor: usize,
    max_characters: usize,
    /// How many pixels of the text are hidden on the left, when it is too long for its field.
    pub(super) scroll: u32,
}

impl TextBuffer {
    /// A buffer that has as much of `text` as fits in `max_characters`.
    pub fn with_text(text: &str, max_characters: usize) -> Self {
        let mut buffer = Self::new(max_characters);
        buffer.insert(text);
        buffer
    }

    /// An empty buffer that accepts up to `max_characters`.
    pub fn new(max_characters: usize) -> Self {
        Self {
            text: String::new(),
            caret: 0,
            anchor: 0,
            max_characters,
            scroll: 0,
        }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The position of the caret.
    pub fn caret(&self) -> usize {
        self.caret
    }

    /// The part of the text that is selected. It is empty when nothing is.
    pub fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    /// The text that is selected.
    pub fn selected_text(&self) -> &str {
        &self.text[self.selection()]
    }

    /// Every position at which the caret can stand, in order.
    pub fn boundaries(&self) -> impl DoubleEndedIterator<Item = usize> {
        let starts = self.text.grapheme_indices(true).map(|(start, _)| start);
        starts.chain([self.text.len()])
    }

    /// Removes all the text.
    pub fn clear(&mut self) {
        *self = Self::new(self.max_characters);
    }

    /// Puts the caret at `position`, and either extends the selection to there or drops it.
    pub fn move_caret(&mut self, position: usize, extend_selection: bool) {
        self.caret = position;
        if !extend_selection {
            self.anchor = position;
        }
    }

    /// Replaces the selection with as much of `text` as fits. Line breaks and tabs become spaces.
    pub fn insert(&mut self, text: &str) {
        let selection = self.selection();
        let kept = self.text.chars().count() - self.selected_text().chars().count();
        let inserted: String = text
            .trim_matches(['\r', '\n'])
            .chars()
            .filter(|&character| character != '\r')
            .map(|character| {
                if character.is_control() {
                    ' '
                } else {
                    character
                }
            })
            .take(self.max_characters.saturating_sub(kept))
            .collect();
        self.text.replace_range(selection.clone(), &inserted);
        self.move_caret(selection.start + inserted.len(), false);
    }

    /// Applies a key press, and returns whether it was one that edits text or moves the caret.
    pub fn handle_key(&mut self, press: &KeyPress) -> bool {
        let control = press.shortcut.modifiers.control;
        let shift = press.shortcut.modifiers.shift;
        let collapses = !self.selection().is_empty() && !shift;
        match press.shortcut.key {
            Key::Arrow(Arrow::Left) if collapses => self.move_caret(self.selection().start, false),
            Key::Arrow(Arrow::Right) if collapses => self.move_caret(self.selection().end, false),
            Key::Arrow(Arrow::Left) => self.move_caret(self.before_caret(control), shift),
            Key::Arrow(Arrow::Right) => self.move_caret(self.after_caret(control), shift),
            Key::Home => self.move_caret(0, shift),
            Key::End => self.move_caret(self.text.len(), shift),
            Key::Backspace => self.delete_selection_or_up_to(self.before_caret(control)),
            Key::Delete => self.delete_selection_or_up_to(self.after_caret(control)),
            Key::Character('a') if control => {
                self.move_caret(0, false);
                self.move_caret(self.text.len(), true);
            }
            _ if !press.text.is_empty() => self.insert(&press.text),
            _ => return false,
        }
        true
    }

    fn delete_selection_or_up_to(&mut self, position: usize) {
        if self.selection().is_empty() {
            self.move_caret(position, true);
        }
        self.insert("");
    }

    /// The start of the character or the word before the caret.
    fn before_caret(&self, by_word: bool) -> usize {
        let before = &self.text[..self.caret];
        let last = if by_word {
            before.unicode_word_indices().next_back()
        } else {
            before.grapheme_indices(true).next_back()
        };
        last.map_or(0, |(start, _)| start)
    }

    /// The end of the character or the word after the caret.
    fn after_caret(&self, by_word: bool) -> usize {
        let after = &self.text[self.caret..];
        let first = if by_word {
            after.unicode_word_indices().next()
        } else {
            after.grapheme_indices(true).next()
        };
        match first {
            Some((start, text)) => self.caret + start + text.len(),
            None => self.text.len(),
        }
    }
}
