//! Parses the text of a Lua pattern.

use super::byte_set::ByteSet;

const MAX_PATTERN_BYTES: usize = 1 << 16;
const MAX_CAPTURES: usize = 32;

/// One element of a pattern. Captures are numbered from 0.
pub enum Item {
    /// As many bytes of a set as possible: `x*`, `x+`, `x?`, or a plain `x`.
    Greedy {
        /// The bytes that match.
        set: ByteSet,
        /// The fewest bytes that must match.
        min: usize,
        /// The most bytes that may match.
        max: usize,
    },
    /// As few bytes of a set as possible: `x-`.
    Lazy(ByteSet),
    /// The start of the capture with this number: `(`.
    OpenCapture(usize),
    /// The end of the capture with this number: `)`.
    CloseCapture(usize),
    /// The capture with this number, which holds the current position: `()`.
    PositionCapture(usize),
    /// The same text as the capture with this number: `%1` to `%9`.
    BackReference(usize),
    /// Text between a balanced pair of delimiters: `%b()`.
    Balanced {
        /// The opening delimiter.
        open: u8,
        /// The closing delimiter.
        close: u8,
    },
    /// The place where a byte outside a set is followed by a byte inside it: `%f[set]`.
    Frontier(ByteSet),
    /// The end of the text: a final `$`.
    End,
}

/// What a `^` at the start of a pattern means.
#[derive(Clone, Copy, PartialEq)]
pub enum Caret {
    /// The match must begin where the search begins.
    Anchor,
    /// The `^` is an ordinary character, as it is in `gmatch`.
    Literal,
}

/// A parsed Lua pattern.
pub struct Pattern {
    /// The elements that must match, one after another.
    pub items: Vec<Item>,
    /// The number of captures in the pattern.
    pub capture_count: usize,
    /// Whether a match must begin where the search begins.
    pub anchored: bool,
}

impl Pattern {
    /// Parses a pattern, or returns a message that says what is wrong with it.
    pub fn parse(text: &[u8], caret: Caret) -> Result<Self, String> {
        if text.len() > MAX_PATTERN_BYTES {
            return Err(format!(
                "a pattern is past the limit of {MAX_PATTERN_BYTES} bytes"
            ));
        }
        let anchored = caret == Caret::Anchor && text.starts_with(b"^");
        let mut parser = Parser {
            rest: if anchored { &text[1..] } else { text },
            capture_count: 0,
            open_captures: Vec::new(),
        };
        match parser.read_items() {
            Ok(items) => Ok(Self {
                items,
                capture_count: parser.capture_count,
                anchored,
            }),
            Err(cause) => Err(format!("malformed pattern ({cause})")),
        }
    }
}

/// The error says what is wrong with the pattern.
type ParseResult<T> = Result<T, &'static str>;

struct Parser<'a> {
    /// The part of the pattern that has not been read yet.
    rest: &'a [u8],
    capture_count: usize,
    /// The captures whose `)` has not been reached, with the innermost last.
    open_captures: Vec<usize>,
}

impl Parser<'_> {
    fn read_items(&mut self) -> ParseResult<Vec<Item>> {
        let mut items = Vec::new();
        while !self.rest.is_empty() {
            items.push(self.read_item()?);
        }
        if !self.open_captures.is_empty() {
            return Err("unfinished capture");
        }
        Ok(items)
    }

    fn read_item(&mut self) -> ParseResult<Item> {
        match *self.rest {
            [b'(', b')', ..] => {
                self.skip(2);
                Ok(Item::PositionCapture(self.new_capture()?))
            }
            [b'(', ..] => {
                self.skip(1);
                let capture = self.new_capture()?;
                self.open_captures.push(capture);
                Ok(Item::OpenCapture(capture))
            }
            [b')', ..] => {
                self.skip(1);
                let capture = self.open_captures.pop().ok_or("a ')' closes nothing")?;
                Ok(Item::CloseCapture(capture))
            }
            [b'$'] => {
                self.skip(1);
                Ok(Item::End)
            }
            [b'%', b'b', open, close, ..] => {
                self.skip(4);
                Ok(Item::Balanced { open, close })
            }
            [b'%', b'f', b'[', ..] => {
                self.skip(3);
                Ok(Item::Frontier(self.read_bracketed_set()?))
            }
            [b'%', b'b' | b'f', ..] => Err("'%b' needs two characters, and '%f' a set"),
            [b'%', digit @ b'0'..=b'9', ..] => {
                self.skip(2);
                Ok(Item::BackReference(self.closed_capture(digit)?))
            }
            _ => {
                let set = self.read_class()?;
                Ok(self.read_quantifier(set))
            }
        }
    }

    fn new_capture(&mut self) -> ParseResult<usize> {
        if self.capture_count == MAX_CAPTURES {
            return Err("too many captures");
        }
        let capture = self.capture_count;
        self.capture_count += 1;
        Ok(capture)
    }

    /// Returns the capture that a digit refers to, which must have been closed already.
    fn closed_capture(&self, digit: u8) -> ParseResult<usize> {
        if let Some(capture) = digit.checked_sub(b'1').map(usize::from)
            && capture < self.capture_count
            && !self.open_captures.contains(&capture)
        {
            return Ok(capture);
        }
        Err("invalid capture index")
    }

    /// Reads something that matches one byte: a character, `.`, `%a` or `[set]`.
    fn read_class(&mut self) -> ParseResult<ByteSet> {
        match *self.rest {
            [b'%'] | [] => Err("ends with '%'"),
            [b'%', byte, ..] => {
                self.skip(2);
                Ok(ByteSet::escaped(byte))
            }
            [b'[', ..] => {
                self.skip(1);
                self.read_bracketed_set()
            }
            [b'.', ..] => {
                self.skip(1);
                Ok(ByteSet::ALL)
            }
            [byte, ..] => {
                self.skip(1);
                Ok(ByteSet::single(byte))
            }
        }
    }

    /// Reads the `*`, `+`, `?` or `-` after a class, if there is one.
    fn read_quantifier(&mut self, set: ByteSet) -> Item {
        let greedy = |min, max| Item::Greedy { set, min, max };
        let item = match self.rest.first() {
            Some(b'*') => greedy(0, usize::MAX),
            Some(b'+') => greedy(1, usize::MAX),
            Some(b'?') => greedy(0, 1),
            Some(b'-') => Item::Lazy(set),
            _ => return greedy(1, 1),
        };
        self.skip(1);
        item
    }

    /// Reads a `[set]` whose opening bracket has been read already.
    fn read_bracketed_set(&mut self) -> ParseResult<ByteSet> {
        let is_complement = self.rest.starts_with(b"^");
        if is_complement {
            self.skip(1);
        }
        let length = find_closing_bracket(self.rest).ok_or("missing ']'")?;
        let set = parse_set_members(&self.rest[..length]);
        self.skip(length + 1);
        if is_complement {
            Ok(set.complement())
        } else {
            Ok(set)
        }
    }

    fn skip(&mut self, byte_count: usize) {
        self.rest = &self.rest[byte_count..];
    }
}

/// Returns the offset of the `]` that ends a set. A `]` at the very start is a member of the set.
fn find_closing_bracket(text: &[u8]) -> Option<usize> {
    let mut offset = 0;
    loop {
        match *text.get(offset)? {
            b']' if offset > 0 => return Some(offset),
            b'%' => offset += 2,
            _ => offset += 1,
        }
    }
}

/// Parses the text between the brackets of a set.
fn parse_set_members(mut members: &[u8]) -> ByteSet {
    let mut set = ByteSet::EMPTY;
    loop {
        match members {
            [] => return set,
            [b'%', byte, rest @ ..] => {
                set = set.union(ByteSet::escaped(*byte));
                members = rest;
            }
            [first, b'-', last, rest @ ..] => {
                set = set.union(ByteSet::range(*first, *last));
                members = rest;
            }
            [byte, rest @ ..] => {
                set = set.union(ByteSet::single(*byte));
                members = rest;
            }
        }
    }
}
