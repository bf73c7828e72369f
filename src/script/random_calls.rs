//! Finds out whether a script calls `board:random`, without running it.

use full_moon::tokenizer::{Symbol, Token};

use super::tokens::{identifier, is_symbol, tokenize};

const METHOD: &str = "random";

/// What the files of a script do with methods that are named `random`.
#[derive(Default)]
pub struct RandomCalls {
    /// Whether there is a call on a variable that is named `board`.
    has_call_on_board: bool,
    /// Whether there is a call on anything else, which may be the board under another name.
    has_other_call: bool,
    /// Whether the script gives a table of its own a method of that name.
    has_definition: bool,
}

impl RandomCalls {
    /// Adds what one file's code does.
    pub fn scan(&mut self, code: &str) {
        if !code.contains(METHOD) {
            return;
        }
        let tokens = tokenize(code);
        for (index, token) in tokens.iter().enumerate() {
            if identifier(token) != Some(METHOD) {
                continue;
            }
            let before = &tokens[..index];
            if is_definition(before, tokens.get(index + 1)) {
                self.has_definition = true;
            } else if let [.., receiver, colon] = before
                && is_symbol(colon, Symbol::Colon)
            {
                if identifier(receiver) == Some("board") {
                    self.has_call_on_board = true;
                } else {
                    self.has_other_call = true;
                }
            }
        }
    }

    /// Whether any of the calls is taken to be one of `board:random`.
    pub fn include_board_method(&self) -> bool {
        self.has_call_on_board || (self.has_other_call && !self.has_definition)
    }
}

/// Whether the name between `before` and `next` is being defined as a member of a table, as in
/// `function dice:name()`, `dice.name = …` or `{ name = … }`.
fn is_definition(before: &[Token], next: Option<&Token>) -> bool {
    let is_assigned = next.is_some_and(|token| is_symbol(token, Symbol::Equal));
    match before {
        [.., keyword, _, separator] if is_symbol(keyword, Symbol::Function) => {
            is_symbol(separator, Symbol::Colon) || is_symbol(separator, Symbol::Dot)
        }
        [.., previous] => is_assigned && !is_symbol(previous, Symbol::Local),
        [] => false,
    }
}
