//! Rewrites the valid Lua 5.4 that `full_moon` cannot parse. Names, scopes and lines do not change.
//!
//! `full_moon` has Lua 5.1's rules for two statements: a `;` must follow another statement, and a
//! `break` must be the last in its block. It also knows fewer kinds of white space than Lua does.

use full_moon::tokenizer::{LexerResult, Symbol, Token, TokenType};

use crate::script::tokens::lex;

/// A statement that does nothing, and is allowed anywhere before a `return`.
const EMPTY_STATEMENT: &str = " do end ";

/// The kind of construct that a token is directly inside.
#[derive(PartialEq)]
enum Context {
    Block,
    /// A table constructor, in which a `;` separates fields.
    Table,
}

/// Returns Lua code that `full_moon` can parse, or `None` if it cannot even split it into tokens.
pub fn normalise(text: &str) -> Option<String> {
    let text = normalise_white_space(text);
    let LexerResult::Ok(mut tokens) = lex(&text)? else {
        return None;
    };
    tokens.retain(|token| !token.token_type().is_trivia());

    let mut output = String::with_capacity(text.len());
    let mut copied_up_to = 0;
    let mut contexts = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let TokenType::Symbol { symbol } = token.token_type() else {
            continue;
        };
        track_context(&mut contexts, *symbol);
        let replacement = match symbol {
            Symbol::Semicolon if contexts.last() == Some(&Context::Table) => continue,
            Symbol::Semicolon if !tokens.get(index + 1).is_some_and(starts_statement) => " ",
            Symbol::Semicolon | Symbol::Break => EMPTY_STATEMENT,
            _ => continue,
        };
        output += &text[copied_up_to..token.start_position().bytes()];
        output += replacement;
        copied_up_to = token.end_position().bytes();
    }
    output += &text[copied_up_to..];
    Some(output)
}

/// Makes every line break that Lua counts a `\n`, and makes form feeds and vertical tabs spaces.
fn normalise_white_space(text: &str) -> String {
    let mut output = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' => {
                characters.next_if_eq(&'\n');
                output.push('\n');
            }
            '\n' => {
                characters.next_if_eq(&'\r');
                output.push('\n');
            }
            '\u{b}' | '\u{c}' => output.push(' '),
            other => output.push(other),
        }
    }
    output
}

fn track_context(contexts: &mut Vec<Context>, symbol: Symbol) {
    match symbol {
        Symbol::LeftBrace => contexts.push(Context::Table),
        Symbol::Function | Symbol::If | Symbol::Do => contexts.push(Context::Block),
        Symbol::RightBrace | Symbol::End => {
            contexts.pop();
        }
        _ => {}
    }
}

/// Whether the token after a `;` begins a statement other than another `;`.
fn starts_statement(token: &Token) -> bool {
    use Symbol::{Else, ElseIf, End, Semicolon, Until};
    match token.token_type() {
        TokenType::Symbol { symbol } => !matches!(symbol, Else | ElseIf | End | Semicolon | Until),
        TokenType::Eof => false,
        _ => true,
    }
}
