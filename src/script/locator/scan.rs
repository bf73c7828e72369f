//! Lists the fields of every table constructor in a script.
//!
//! The scan reads tokens rather than a syntax tree, so no script is nested too deeply for it.

use std::ops::Range;

use full_moon::tokenizer::{StringLiteralQuoteType, Symbol, Token, TokenType};

use crate::script::field_key::FieldKey;
use crate::script::tokens::{is_symbol, tokenize};

/// How many of the innermost scopes are looked at for each token. The limit keeps the scan linear
/// in the length of the script, however deeply it is nested.
const MAX_SCOPES_SEARCHED: usize = 8;

/// A field of a table constructor, as it is written in the source.
pub struct SourceField {
    /// The index of the field whose value holds this one. `None` is a top-level table.
    pub parent: Option<usize>,
    /// The offset at which the field begins: that of its key or, if it has none, of its value.
    pub start: usize,
    /// The field's key. A list item has its position as its key.
    pub key: FieldKey,
    /// The line on which the field begins, from 1.
    pub line: usize,
    /// The line on which the value's text begins. It is `None` unless that is a `[[long string]]`.
    pub first_text_line: Option<usize>,
    /// The byte range of the field's value.
    pub span: Range<usize>,
    /// The offset just after the comma or semicolon that follows the value, if one does.
    pub separator_end: Option<usize>,
    /// Whether the value is spelt out, with nothing computed.
    pub is_literal: bool,
}

impl SourceField {
    /// Whether the field's key is spelt out, as opposed to following from its place in a list.
    pub fn has_written_key(&self) -> bool {
        self.start != self.span.start
    }
}

/// A table constructor, as it is written in the source.
pub struct SourceTable {
    /// The index of the field whose value holds this table. `None` is a top-level table.
    pub parent: Option<usize>,
    /// The byte range of the table, with its braces.
    pub span: Range<usize>,
    /// The index of each of the table's own fields, in source order.
    pub fields: Vec<usize>,
}

/// Every table constructor of some Lua code, and every field of those, in source order.
#[derive(Default)]
pub struct Constructors {
    /// The tables.
    pub tables: Vec<SourceTable>,
    /// The fields of all the tables.
    pub fields: Vec<SourceField>,
}

/// Finds the table constructors in some Lua code.
pub fn scan_constructors(text: &str) -> Constructors {
    let tokens = tokenize(text);
    let mut scanner = Scanner::default();
    for (index, token) in tokens.iter().enumerate() {
        let following = &tokens[index + 1..];
        scanner.begin_field_if_due(token, following);
        scanner.extend_open_fields(token, following);
        scanner.update_scopes(token);
    }
    scanner.found
}

/// A construct that has been opened and not yet closed.
enum Scope {
    Table(OpenTable),
    /// Parentheses, brackets or a block. A comma in one of these does not end a field.
    Other,
}

struct OpenTable {
    /// The index of the table among those that have been found.
    index: usize,
    /// The index of the field that is being read, or `None` between fields.
    open_field: Option<usize>,
    /// How many fields without a key there have been so far.
    item_count: i64,
}

impl Scope {
    fn open_field(&self) -> Option<usize> {
        match self {
            Self::Table(table) => table.open_field,
            Self::Other => None,
        }
    }
}

#[derive(Default)]
struct Scanner {
    found: Constructors,
    /// The open scopes, with the innermost last.
    scopes: Vec<Scope>,
}

impl Scanner {
    /// Begins a field at `token`, if the scan is in a table and between two fields.
    fn begin_field_if_due(&mut self, token: &Token, following: &[Token]) {
        let Some(Scope::Table(table)) = self.scopes.last_mut() else {
            return;
        };
        if table.open_field.is_some() || is_symbol(token, Symbol::RightBrace) {
            return;
        }
        let start = match keyed_field(token, following) {
            Some(start) => start,
            None => {
                table.item_count += 1;
                FieldStart {
                    key: FieldKey::Index(table.item_count),
                    value: token,
                }
            }
        };
        let value_offset = start.value.start_position().bytes();
        let index = self.found.fields.len();
        table.open_field = Some(index);
        let table = &mut self.found.tables[table.index];
        table.fields.push(index);
        self.found.fields.push(SourceField {
            parent: table.parent,
            start: token.start_position().bytes(),
            key: start.key,
            line: token.start_position().line(),
            first_text_line: first_text_line(start.value),
            span: value_offset..value_offset,
            separator_end: None,
            is_literal: true,
        });
    }

    /// Adds `token` to the value of each open field, except for the field that it ends.
    fn extend_open_fields(&mut self, token: &Token, following: &[Token]) {
        let ends_innermost_field = matches!(
            symbol(token),
            Some(Symbol::Comma | Symbol::Semicolon | Symbol::RightBrace)
        );
        let skipped = if ends_innermost_field { 1 } else { 0 };
        let is_literal = can_be_in_literal(token, following);
        let scopes = self.scopes.iter().rev().skip(skipped);
        for scope in scopes.take(MAX_SCOPES_SEARCHED) {
            let Some(index) = scope.open_field() else {
                continue;
            };
            let field = &mut self.found.fields[index];
            let is_in_value = token.start_position().bytes() >= field.span.start;
            if is_in_value {
                field.span.end = token.end_position().bytes();
                field.is_literal &= is_literal;
            }
        }
    }

    /// Opens a scope, closes one or ends a field, if `token` does that.
    fn update_scopes(&mut self, token: &Token) {
        use Symbol::*;
        match symbol(token) {
            Some(LeftBrace) => {
                let parent = self.innermost_open_field();
                self.scopes.push(Scope::Table(OpenTable {
                    index: self.found.tables.len(),
                    open_field: None,
                    item_count: 0,
                }));
                self.found.tables.push(SourceTable {
                    parent,
                    span: token.start_position().bytes()..token.end_position().bytes(),
                    fields: Vec::new(),
                });
            }
            Some(LeftParen | LeftBracket | Function | If | Do | Repeat) => {
                self.scopes.push(Scope::Other);
            }
            Some(RightBrace | RightParen | RightBracket | End | Until) => {
                if let Some(Scope::Table(table)) = self.scopes.pop() {
                    self.found.tables[table.index].span.end = token.end_position().bytes();
                }
            }
            Some(Comma | Semicolon) => {
                if let Some(Scope::Table(table)) = self.scopes.last_mut()
                    && let Some(index) = table.open_field.take()
                {
                    self.found.fields[index].separator_end = Some(token.end_position().bytes());
                }
            }
            _ => {}
        }
    }

    fn innermost_open_field(&self) -> Option<usize> {
        let scopes = self.scopes.iter().rev();
        scopes.take(MAX_SCOPES_SEARCHED).find_map(Scope::open_field)
    }
}

/// A field's key, and the first token of its value.
struct FieldStart<'a> {
    key: FieldKey,
    value: &'a Token,
}

/// Recognises `name = value`, `["name"] = value` and `[3] = value`.
fn keyed_field<'a>(first: &Token, following: &'a [Token]) -> Option<FieldStart<'a>> {
    if let TokenType::Identifier { identifier } = first.token_type()
        && let [equal, value, ..] = following
        && is_symbol(equal, Symbol::Equal)
    {
        let key = FieldKey::Name(identifier.to_string());
        return Some(FieldStart { key, value });
    }
    if is_symbol(first, Symbol::LeftBracket)
        && let [key, bracket, equal, value, ..] = following
        && is_symbol(bracket, Symbol::RightBracket)
        && is_symbol(equal, Symbol::Equal)
    {
        let key = match key.token_type() {
            TokenType::StringLiteral { literal, .. } => FieldKey::Name(literal.to_string()),
            TokenType::Number { text } => FieldKey::Index(text.parse().ok()?),
            _ => return None,
        };
        return Some(FieldStart { key, value });
    }
    None
}

/// Whether a value with this token in it can still be a literal.
fn can_be_in_literal(token: &Token, following: &[Token]) -> bool {
    use Symbol::*;
    match token.token_type() {
        // A name is allowed only as a key.
        TokenType::Identifier { .. } => following.first().and_then(symbol) == Some(Equal),
        TokenType::Symbol { symbol } => matches!(
            symbol,
            LeftBrace
                | RightBrace
                | LeftBracket
                | RightBracket
                | Comma
                | Semicolon
                | Equal
                | Minus
                | True
                | False
                | Nil
        ),
        _ => true,
    }
}

/// The line on which the text of a `[[long string]]` begins, or `None` for any other token.
fn first_text_line(token: &Token) -> Option<usize> {
    let TokenType::StringLiteral {
        literal,
        quote_type: StringLiteralQuoteType::Brackets,
        ..
    } = token.token_type()
    else {
        return None;
    };
    let line = token.start_position().line();
    // Lua drops a line break that comes straight after the opening brackets.
    if literal.starts_with('\n') {
        Some(line + 1)
    } else {
        Some(line)
    }
}

fn symbol(token: &Token) -> Option<Symbol> {
    match token.token_type() {
        TokenType::Symbol { symbol } => Some(*symbol),
        _ => None,
    }
}
