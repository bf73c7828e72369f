//! Finds the tags that a script reads by name, as in `cell.tags.ice`, without running it.

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Symbol, Token, TokenType};

use super::inputs::Source;
use crate::puzzle::Location;

/// One place at which a script reads a tag.
pub struct TagRead {
    /// The name of the tag.
    pub name: String,
    /// Where the tag is read.
    pub location: Location,
}

/// The first read of each tag that `source` reads but never assigns to.
pub fn find_tag_reads(source: &Source) -> Vec<TagRead> {
    let LexerResult::Ok(mut tokens) = Lexer::new(&source.text, LuaVersion::lua54()).collect()
    else {
        return Vec::new();
    };
    tokens.retain(|token| !token.token_type().is_trivia());

    let mut reads: Vec<TagRead> = Vec::new();
    let mut assigned = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if identifier(token) != Some("tags") {
            continue;
        }
        let Some((name, rest)) = split_key(&tokens[index + 1..]) else {
            continue;
        };
        if rest
            .first()
            .is_some_and(|next| is_symbol(next, Symbol::Equal))
        {
            assigned.push(name);
        } else if reads.iter().all(|read| read.name != name) {
            let location = Location {
                file: source.name.clone(),
                line: Some(token.start_position().line()),
            };
            let name = name.to_owned();
            reads.push(TagRead { name, location });
        }
    }
    reads.retain(|read| !assigned.contains(&read.name.as_str()));
    reads
}

/// If `tokens` begin with `.name` or `["name"]`, returns that name and the tokens after it.
fn split_key(tokens: &[Token]) -> Option<(&str, &[Token])> {
    match tokens {
        [dot, name, rest @ ..] if is_symbol(dot, Symbol::Dot) => Some((identifier(name)?, rest)),
        [open, name, close, rest @ ..]
            if is_symbol(open, Symbol::LeftBracket) && is_symbol(close, Symbol::RightBracket) =>
        {
            Some((string_literal(name)?, rest))
        }
        _ => None,
    }
}

fn identifier(token: &Token) -> Option<&str> {
    match token.token_type() {
        TokenType::Identifier { identifier } => Some(identifier.as_str()),
        _ => None,
    }
}

fn string_literal(token: &Token) -> Option<&str> {
    match token.token_type() {
        TokenType::StringLiteral { literal, .. } => Some(literal.as_str()),
        _ => None,
    }
}

fn is_symbol(token: &Token, wanted: Symbol) -> bool {
    matches!(token.token_type(), TokenType::Symbol { symbol } if *symbol == wanted)
}
