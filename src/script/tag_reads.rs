//! Finds the tags that a script reads by name, as in `cell.tags.ice`, without running it.

use full_moon::tokenizer::{Symbol, Token};

use super::inputs::Source;
use super::tokens::{identifier, is_symbol, string_literal, tokenize};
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
    let tokens = tokenize(&source.text);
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
