//! Lua's patterns, matched under a budget. The matcher in Lua's library cannot be stopped, and a pattern
//! of twenty stars keeps it busy for years.

use std::ops::Range;

use crate::puzzle::Budget;

const LONGEST_PATTERN: usize = 1 << 16;
const MOST_CAPTURES: usize = 32;

#[derive(Clone, Copy, Default)]
struct ByteSet([u64; 4]);

impl ByteSet {
    const ALL: Self = Self([u64::MAX; 4]);

    /// From the first and last byte of each range, in turn.
    const fn of(ranges: &[u8]) -> Self {
        let (mut bits, mut index) = ([0; 4], 0);
        while index < ranges.len() {
            let mut byte = ranges[index] as usize;
            while byte <= ranges[index + 1] as usize {
                bits[byte / 64] |= 1 << (byte % 64);
                byte += 1;
            }
            index += 2;
        }
        Self(bits)
    }

    /// What `%` and this byte stand for.
    fn escaped(byte: u8) -> Self {
        let class = match byte.to_ascii_lowercase() {
            b'a' => const { Self::of(b"AZaz") },
            b'c' => const { Self::of(b"\0\x1f\x7f\x7f") },
            b'd' => const { Self::of(b"09") },
            b'g' => const { Self::of(b"!~") },
            b'l' => const { Self::of(b"az") },
            b'p' => const { Self::of(b"!/:@[`{~") },
            b's' => const { Self::of(b"\t\r  ") },
            b'u' => const { Self::of(b"AZ") },
            b'w' => const { Self::of(b"09AZaz") },
            b'x' => const { Self::of(b"09AFaf") },
            _ => return Self::of(&[byte, byte]),
        };
        if byte.is_ascii_uppercase() {
            class.inverse()
        } else {
            class
        }
    }

    fn inverse(self) -> Self {
        Self(self.0.map(|bits| !bits))
    }

    fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }

    fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }
}

enum Item {
    /// As many as possible, between two counts.
    Greedy(ByteSet, usize, usize),
    /// As few as possible.
    Lazy(ByteSet),
    Open(usize),
    Close(usize),
    Here(usize),
    SameAs(usize),
    Balanced(u8, u8),
    Frontier(ByteSet),
    End,
}

#[derive(Clone, Debug)]
pub enum Capture {
    Text(Range<usize>),
    Offset(usize),
}

pub struct Match {
    pub whole: Range<usize>,
    pub captures: Vec<Capture>,
}

pub struct Pattern {
    items: Vec<Item>,
    captures: usize,
    pub anchored: bool,
}

impl Pattern {
    /// `gmatch` takes a leading `^` as itself, and so passes `false` for `may_anchor`.
    pub fn new(text: &[u8], may_anchor: bool) -> Result<Self, String> {
        if text.len() > LONGEST_PATTERN {
            return Err(format!(
                "a pattern is past the limit of {LONGEST_PATTERN} bytes"
            ));
        }
        let anchored = may_anchor && text.starts_with(b"^");
        let mut pattern = Self {
            items: Vec::new(),
            captures: 0,
            anchored,
        };
        let (mut rest, mut open) = (&text[usize::from(anchored)..], Vec::new());
        while !rest.is_empty() {
            let item;
            (item, rest) = pattern
                .read_item(rest, &mut open)
                .map_err(|cause| format!("malformed pattern ({cause})"))?;
            pattern.items.push(item);
        }
        if open.is_empty() {
            Ok(pattern)
        } else {
            Err("malformed pattern (unfinished capture)".into())
        }
    }

    fn read_item<'a>(
        &mut self,
        text: &'a [u8],
        open: &mut Vec<usize>,
    ) -> Result<(Item, &'a [u8]), &'static str> {
        let (set, rest) = match text {
            [b'(', rest @ ..] => {
                let capture = self.captures;
                self.captures += 1;
                return match rest {
                    _ if capture == MOST_CAPTURES => Err("too many captures"),
                    [b')', rest @ ..] => Ok((Item::Here(capture), rest)),
                    _ => {
                        open.push(capture);
                        Ok((Item::Open(capture), rest))
                    }
                };
            }
            [b')', rest @ ..] => {
                return Ok((Item::Close(open.pop().ok_or("a ')' closes nothing")?), rest));
            }
            [b'$'] => return Ok((Item::End, &[])),
            [b'%', b'b', first, last, rest @ ..] => {
                return Ok((Item::Balanced(*first, *last), rest));
            }
            [b'%', b'f', b'[', rest @ ..] => {
                return read_set(rest).map(|(set, rest)| (Item::Frontier(set), rest));
            }
            [b'%', b'b' | b'f', ..] => return Err("'%b' needs two characters, and '%f' a set"),
            [b'%', digit @ b'0'..=b'9', rest @ ..] => {
                let capture = usize::from(digit - b'0').checked_sub(1);
                let capture =
                    capture.filter(|capture| *capture < self.captures && !open.contains(capture));
                return Ok((Item::SameAs(capture.ok_or("invalid capture index")?), rest));
            }
            [b'%'] | [] => return Err("ends with '%'"),
            [b'%', byte, rest @ ..] => (ByteSet::escaped(*byte), rest),
            [b'[', rest @ ..] => read_set(rest)?,
            [b'.', rest @ ..] => (ByteSet::ALL, rest),
            [byte, rest @ ..] => (ByteSet::of(&[*byte, *byte]), rest),
        };
        Ok(match rest {
            [b'*', rest @ ..] => (Item::Greedy(set, 0, usize::MAX), rest),
            [b'+', rest @ ..] => (Item::Greedy(set, 1, usize::MAX), rest),
            [b'?', rest @ ..] => (Item::Greedy(set, 0, 1), rest),
            [b'-', rest @ ..] => (Item::Lazy(set), rest),
            _ => (Item::Greedy(set, 1, 1), rest),
        })
    }

    /// The first match that starts at `from` or later and does not end at `last_end`.
    pub fn search(
        &self,
        text: &[u8],
        from: usize,
        last_end: Option<usize>,
        budget: &Budget,
    ) -> Result<Option<Match>, String> {
        let captures = vec![Capture::Offset(0); self.captures];
        let mut search = Search {
            items: &self.items,
            text,
            captures,
            choices: Vec::new(),
            unpaid: 0,
            budget,
        };
        let last_start = if self.anchored {
            from.min(text.len())
        } else {
            text.len()
        };
        for start in from..=last_start {
            if let Some(end) = search.match_at(start)?.filter(|&end| Some(end) != last_end) {
                search.pay()?;
                return Ok(Some(Match {
                    whole: start..end,
                    captures: search.captures,
                }));
            }
        }
        search.pay().map(|()| None)
    }
}

/// Reads on from just after a `[`. The first member may be a `]`.
fn read_set(text: &[u8]) -> Result<(ByteSet, &[u8]), &'static str> {
    let (inverted, text) = text
        .strip_prefix(b"^")
        .map_or((false, text), |rest| (true, rest));
    let mut length = 0;
    while length == 0 || *text.get(length).ok_or("missing ']'")? != b']' {
        length += 1 + usize::from(text.get(length) == Some(&b'%'));
    }
    let (mut set, mut members) = (ByteSet::default(), &text[..length]);
    loop {
        let more;
        (more, members) = match members {
            [] => {
                return Ok((
                    if inverted { set.inverse() } else { set },
                    &text[length + 1..],
                ));
            }
            [b'%', byte, rest @ ..] => (ByteSet::escaped(*byte), rest),
            [first, b'-', last, rest @ ..] => (ByteSet::of(&[*first, *last]), rest),
            [byte, rest @ ..] => (ByteSet::of(&[*byte, *byte]), rest),
        };
        set = set.union(more);
    }
}

/// A repeat that could also have ended elsewhere.
struct Choice {
    item: usize,
    end: usize,
    shortest_end: usize,
}

struct Search<'a> {
    items: &'a [Item],
    text: &'a [u8],
    /// Patterns have no alternatives, so going back never has to restore one of these.
    captures: Vec<Capture>,
    choices: Vec<Choice>,
    unpaid: usize,
    budget: &'a Budget,
}

impl Search<'_> {
    fn match_at(&mut self, start: usize) -> Result<Option<usize>, String> {
        self.choices.clear();
        let (mut item, mut at) = (0, start);
        while item < self.items.len() {
            self.unpaid += 1;
            if self.unpaid > 4096 {
                self.pay()?;
            }
            let matched = self.advance(item, at).map(|end| (item, end));
            let Some((done, end)) = matched.or_else(|| self.choose_again()) else {
                return Ok(None);
            };
            (item, at) = (done + 1, end);
        }
        Ok(Some(at))
    }

    /// Where one item ends if it starts at `at`.
    fn advance(&mut self, item: usize, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        match self.items[item] {
            Item::Greedy(set, least, most) => {
                let count = rest
                    .iter()
                    .take(most)
                    .take_while(|&&byte| set.has(byte))
                    .count();
                self.unpaid += count / 4;
                if count > least {
                    self.choices.push(Choice {
                        item,
                        end: at + count,
                        shortest_end: at + least,
                    });
                }
                return (count >= least).then_some(at + count);
            }
            Item::Lazy(_) => self.choices.push(Choice {
                item,
                end: at,
                shortest_end: at,
            }),
            Item::Open(capture) => self.captures[capture] = Capture::Text(at..at),
            Item::Here(capture) => self.captures[capture] = Capture::Offset(at),
            Item::Close(capture) => {
                if let Capture::Text(range) = &mut self.captures[capture] {
                    range.end = at;
                }
            }
            Item::SameAs(capture) => {
                let Capture::Text(range) = self.captures[capture].clone() else {
                    return None;
                };
                self.unpaid += range.len() / 16;
                return rest
                    .starts_with(&self.text[range.clone()])
                    .then_some(at + range.len());
            }
            Item::Balanced(first, last) => {
                let mut depth = 1;
                let closed = rest.strip_prefix(&[first])?.iter().position(|&byte| {
                    self.unpaid += 1;
                    depth += if byte == last {
                        -1
                    } else {
                        i64::from(byte == first)
                    };
                    depth == 0
                });
                return closed.map(|inside| at + inside + 2);
            }
            Item::Frontier(set) => {
                let (before, after) = (
                    self.text[..at].last().unwrap_or(&0),
                    rest.first().unwrap_or(&0),
                );
                return (!set.has(*before) && set.has(*after)).then_some(at);
            }
            Item::End => return rest.is_empty().then_some(at),
        }
        Some(at)
    }

    /// Gives the latest repeat that has one its next length. Returns that item and its new end.
    fn choose_again(&mut self) -> Option<(usize, usize)> {
        loop {
            let choice = self.choices.last_mut()?;
            match &self.items[choice.item] {
                Item::Lazy(set) if self.text.get(choice.end).is_some_and(|&byte| set.has(byte)) => {
                    choice.end += 1
                }
                Item::Greedy(..) if choice.end > choice.shortest_end => choice.end -= 1,
                _ => {
                    self.choices.pop();
                    continue;
                }
            }
            return Some((choice.item, choice.end));
        }
    }

    fn pay(&mut self) -> Result<(), String> {
        self.budget
            .charge_timed(std::mem::take(&mut self.unpaid))
            .map_err(|overdrawn| overdrawn.to_string())
    }
}
