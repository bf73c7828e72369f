//! Finds the line on which a script spells out a field. Lua's values carry no line numbers.
//!
//! It reads tokens rather than a syntax tree, so that no script is nested too deeply for it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, StringLiteralQuoteType, Symbol, Token, TokenType};

use super::Source;
use crate::puzzle::Location;

/// One part of the way to a field: `looks`, or the `2` of `slots[2]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Index(i64),
    Name(String),
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Index(index) => index.fmt(out),
            Self::Name(name) => name.fmt(out),
        }
    }
}

/// A field of a table constructor.
struct Entry {
    parent: Option<usize>,
    key: Key,
    line: usize,
    /// Where the text of its value begins, if that is a `[[long string]]`.
    text_line: Option<usize>,
    /// The bytes of its value, and whether they spell it out with nothing computed.
    span: Range<usize>,
    is_literal: bool,
}

/// Something that is open at a point in the source.
enum Scope {
    Table {
        parent: Option<usize>,
        entry: Option<usize>,
        items: i64,
    },
    /// Brackets or a block, whose commas do not end a field.
    Other,
}

#[derive(Clone)]
pub struct Locator {
    file: String,
    entries: Arc<[Entry]>,
    /// The entry that paths start from, for one puzzle of a pack.
    root: Option<usize>,
    /// The line of a puzzle that has only one.
    only_line: Option<usize>,
}

impl Locator {
    pub fn new(source: &Source) -> Self {
        let mut tokens = match Lexer::new(&source.text, LuaVersion::lua54()).collect() {
            LexerResult::Ok(tokens) | LexerResult::Recovered(tokens, _) => tokens,
            LexerResult::Fatal(_) => Vec::new(),
        };
        tokens.retain(|token| !token.token_type().is_trivia());
        Self {
            file: source.name.clone(),
            entries: entries(&tokens).into(),
            root: None,
            only_line: None,
        }
    }

    /// For a file that is not Lua, whose format says on which line each field begins.
    pub fn listed(location: &Location, lines: Vec<(String, usize)>) -> Self {
        let entry = |(name, line)| Entry {
            parent: None,
            key: Key::Name(name),
            line,
            text_line: Some(line),
            span: 0..0,
            is_literal: false,
        };
        let entries = lines.into_iter().map(entry).collect();
        Self {
            file: location.file.clone(),
            entries,
            root: None,
            only_line: location.line,
        }
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// For the puzzle of a pack with this number.
    pub fn numbered(&self, number: usize) -> Self {
        Self {
            root: self.child(None, &Key::Index(number as i64)),
            ..self.clone()
        }
    }

    /// The number of the puzzle of a pack that begins on `line`.
    pub fn number_at(&self, line: usize) -> Option<usize> {
        self.entries
            .iter()
            .filter(|it| it.parent.is_none() && it.line == line)
            .find_map(|it| match it.key {
                Key::Index(number) => usize::try_from(number).ok(),
                Key::Name(_) => None,
            })
    }

    /// The site of as much of `path` as is written out, and there of line `text_line` of a long string.
    /// With no path at all, that is a line of the file.
    pub fn location(&self, path: &[Key], text_line: Option<usize>) -> Location {
        let mut found = self.root;
        for key in path {
            let Some(child) = self.child(found, key) else {
                break;
            };
            found = Some(child);
        }
        let line = found.map(|found| &self.entries[found]).map(|entry| {
            match (entry.text_line, text_line) {
                (Some(first), Some(line)) => first.saturating_add(line) - 1,
                _ => entry.line,
            }
        });
        let line = self
            .only_line
            .or(text_line.filter(|_| path.is_empty()))
            .or(line);
        Location {
            file: self.file.clone(),
            line,
        }
    }

    /// The bytes of a field's value, if the script has the field, and whether it is a literal.
    pub fn span(&self, name: &str) -> Option<(Range<usize>, bool)> {
        let entry = &self.entries[self.child(self.root, &Key::Name(name.into()))?];
        Some((entry.span.clone(), entry.is_literal))
    }

    /// Of several top-level tables, the last is likeliest to be the one that is returned.
    fn child(&self, parent: Option<usize>, key: &Key) -> Option<usize> {
        self.entries
            .iter()
            .rposition(|entry| entry.parent == parent && entry.key == *key)
    }
}

fn entries(tokens: &[Token]) -> Vec<Entry> {
    let (mut entries, mut scopes) = (Vec::new(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        if let Some(Scope::Table {
            parent,
            entry: entry @ None,
            items,
        }) = scopes.last_mut()
            && symbol(token) != Some(Symbol::RightBrace)
        {
            let (key, value) = explicit_key(&tokens[index..]).unwrap_or_else(|| {
                *items += 1;
                (Key::Index(*items), token)
            });
            *entry = Some(entries.len());
            let start = value.start_position().bytes();
            let line = token.start_position().line();
            entries.push(Entry {
                parent: *parent,
                key,
                line,
                text_line: first_text_line(value),
                span: start..start,
                is_literal: true,
            });
        }
        extend_open_entries(&mut entries, &scopes, &tokens[index..]);
        use Symbol::*;
        match (symbol(token), scopes.last_mut()) {
            (Some(LeftBrace), _) => {
                let entry = |scope: &Scope| {
                    if let Scope::Table { entry, .. } = scope {
                        *entry
                    } else {
                        None
                    }
                };
                let parent = scopes.iter().rev().take(8).find_map(entry);
                scopes.push(Scope::Table {
                    parent,
                    entry: None,
                    items: 0,
                });
            }
            (Some(LeftParen | LeftBracket | Function | If | Do | Repeat), _) => {
                scopes.push(Scope::Other)
            }
            (Some(RightBrace | RightParen | RightBracket | End | Until), _) => drop(scopes.pop()),
            (Some(Comma | Semicolon), Some(Scope::Table { entry, .. })) => *entry = None,
            _ => {}
        }
    }
    entries
}

/// Makes the first of `tokens` part of the value of each field that is open, unless it is what ends one.
fn extend_open_entries(entries: &mut [Entry], scopes: &[Scope], tokens: &[Token]) {
    use Symbol::*;
    let token = &tokens[0];
    let is_literal = match token.token_type() {
        TokenType::Identifier { .. } => tokens.get(1).and_then(symbol) == Some(Equal),
        TokenType::Symbol { symbol } => matches!(
            symbol,
            LeftBrace | RightBrace | LeftBracket | RightBracket | Comma | Semicolon | Equal | Minus
        ),
        _ => true,
    };
    let ends_a_field = matches!(symbol(token), Some(Comma | Semicolon | RightBrace));
    for scope in scopes.iter().rev().skip(ends_a_field.into()).take(8) {
        if let Scope::Table {
            entry: Some(entry), ..
        } = scope
            && token.start_position().bytes() >= entries[*entry].span.start
        {
            entries[*entry].span.end = token.end_position().bytes();
            entries[*entry].is_literal &= is_literal;
        }
    }
}

/// The key of `name = value`, `["name"] = value` or `[3] = value`, and the value's first token.
fn explicit_key(tokens: &[Token]) -> Option<(Key, &Token)> {
    let is = |index: usize, wanted| tokens.get(index).and_then(symbol) == Some(wanted);
    if let TokenType::Identifier { identifier } = tokens.first()?.token_type()
        && is(1, Symbol::Equal)
    {
        return Some((Key::Name(identifier.to_string()), tokens.get(2)?));
    }
    if !(is(0, Symbol::LeftBracket) && is(2, Symbol::RightBracket) && is(3, Symbol::Equal)) {
        return None;
    }
    let key = match tokens.get(1)?.token_type() {
        TokenType::StringLiteral { literal, .. } => Key::Name(literal.to_string()),
        TokenType::Number { text } => Key::Index(text.parse().ok()?),
        _ => return None,
    };
    Some((key, tokens.get(4)?))
}

fn first_text_line(token: &Token) -> Option<usize> {
    match token.token_type() {
        // Lua drops a line break that comes straight after the opening brackets.
        TokenType::StringLiteral {
            literal,
            quote_type: StringLiteralQuoteType::Brackets,
            ..
        } => Some(token.start_position().line() + usize::from(literal.starts_with('\n'))),
        _ => None,
    }
}

fn symbol(token: &Token) -> Option<Symbol> {
    match token.token_type() {
        TokenType::Symbol { symbol } => Some(*symbol),
        _ => None,
    }
}
