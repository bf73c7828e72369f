//! Splits Lua code into tokens, for finding things in a script without running it.

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Symbol, Token, TokenType};

use crate::panics;

/// Every token of `code`, with any errors. `None` means that the code is not Lua: `full_moon` panics
/// at a backtick outside a string.
pub fn lex(code: &str) -> Option<LexerResult<Vec<Token>>> {
    panics::catch(|| Lexer::new(code, LuaVersion::lua54()).collect()).ok()
}

/// The tokens of `code`, without white space and comments. Text that is not Lua is left out.
pub fn tokenize(code: &str) -> Vec<Token> {
    let mut tokens = match lex(code) {
        Some(LexerResult::Ok(tokens) | LexerResult::Recovered(tokens, _)) => tokens,
        Some(LexerResult::Fatal(_)) | None => Vec::new(),
    };
    tokens.retain(|token| !token.token_type().is_trivia());
    tokens
}

/// The name that a token is, or `None` if it is not a name.
pub fn identifier(token: &Token) -> Option<&str> {
    match token.token_type() {
        TokenType::Identifier { identifier } => Some(identifier.as_str()),
        _ => None,
    }
}

/// The text between a token's quotes, or `None` if it is not a string.
pub fn string_literal(token: &Token) -> Option<&str> {
    match token.token_type() {
        TokenType::StringLiteral { literal, .. } => Some(literal.as_str()),
        _ => None,
    }
}

/// Whether a token is the given keyword or punctuation.
pub fn is_symbol(token: &Token, wanted: Symbol) -> bool {
    matches!(token.token_type(), TokenType::Symbol { symbol } if *symbol == wanted)
}

/// The text between the quotes of every string in `code`.
pub fn string_literals(code: &str) -> Vec<String> {
    let tokens = tokenize(code);
    tokens
        .iter()
        .filter_map(string_literal)
        .map(String::from)
        .collect()
}

/// Each line of each string in `code`, with the number of the line of `code` that it is on.
pub fn string_literals_by_line(code: &str) -> Vec<(usize, String)> {
    let mut lines = Vec::new();
    for token in tokenize(code) {
        if let Some(literal) = string_literal(&token) {
            let numbers = token.start_position().line()..;
            lines.extend(numbers.zip(literal.lines().map(String::from)));
        }
    }
    lines
}
