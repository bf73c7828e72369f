//! Searches text for a pattern by backtracking, and charges the work to a budget.
//!
//! All positions are byte offsets, counted from 0.

use std::ops::Range;

use super::byte_set::ByteSet;
use super::parse::{Item, Pattern};
use crate::puzzle::Budget;

/// Work is charged in batches of about this many instructions, because each charge reads the clock.
const CHARGE_BATCH: usize = 4096;
/// How many bytes a repetition can scan for the cost of one instruction.
const BYTES_SCANNED_PER_INSTRUCTION: usize = 4;
/// How many bytes a back-reference can compare for the cost of one instruction.
const BYTES_COMPARED_PER_INSTRUCTION: usize = 16;

/// What one capture of a pattern matched.
#[derive(Clone, Debug)]
pub enum Capture {
    /// A range of the text.
    Text(Range<usize>),
    /// The offset at which a `()` matched.
    Position(usize),
}

/// One match of a pattern.
pub struct Match {
    /// The range of the text that the whole pattern matched.
    pub whole: Range<usize>,
    /// The pattern's captures, in the order of their opening parentheses.
    pub captures: Vec<Capture>,
}

/// Returns the first match that starts at `from` or later, or `None` if there is none.
///
/// A match that ends at `previous_end` is skipped, which is how `gsub` and `gmatch` get past an
/// empty match. The error is the message of a budget that has run out.
pub fn find_match(
    pattern: &Pattern,
    text: &[u8],
    from: usize,
    previous_end: Option<usize>,
    budget: &Budget,
) -> Result<Option<Match>, String> {
    let mut matcher = Matcher {
        items: &pattern.items,
        text,
        captures: vec![Capture::Position(0); pattern.capture_count],
        repetitions: Vec::new(),
        uncharged_work: 0,
        budget,
    };
    let last_start = if pattern.anchored {
        from.min(text.len())
    } else {
        text.len()
    };
    for start in from..=last_start {
        if let Some(end) = matcher.match_from(start)?
            && Some(end) != previous_end
        {
            matcher.charge()?;
            return Ok(Some(Match {
                whole: start..end,
                captures: matcher.captures,
            }));
        }
    }
    matcher.charge()?;
    Ok(None)
}

/// A repeated item that has matched, and may also be able to match with another length.
struct Repetition {
    item_index: usize,
    /// Where the item ends in the attempt that is under way.
    end: usize,
    /// The earliest at which it may end.
    min_end: usize,
}

struct Matcher<'a> {
    items: &'a [Item],
    text: &'a [u8],
    /// Patterns have no alternatives, so backtracking never has to restore a capture.
    captures: Vec<Capture>,
    /// The places to backtrack to, with the latest last.
    repetitions: Vec<Repetition>,
    /// Work that has not been charged to the budget yet, in instructions.
    uncharged_work: usize,
    budget: &'a Budget,
}

impl Matcher<'_> {
    /// Returns the end of the match that begins at `start`, or `None` if none begins there.
    fn match_from(&mut self, start: usize) -> Result<Option<usize>, String> {
        self.repetitions.clear();
        let mut item_index = 0;
        let mut position = start;
        while item_index < self.items.len() {
            self.uncharged_work += 1;
            if self.uncharged_work > CHARGE_BATCH {
                self.charge()?;
            }
            if let Some(end) = self.match_item(item_index, position) {
                item_index += 1;
                position = end;
            } else if let Some(repetition) = self.backtrack() {
                item_index = repetition.item_index + 1;
                position = repetition.end;
            } else {
                return Ok(None);
            }
        }
        Ok(Some(position))
    }

    /// Matches one item at `position`. Returns where it ends, or `None` if it does not match.
    fn match_item(&mut self, item_index: usize, position: usize) -> Option<usize> {
        match self.items[item_index] {
            Item::Greedy { set, min, max } => {
                let count = self.count_matching(set, position, max);
                if count < min {
                    return None;
                }
                if count > min {
                    self.repetitions.push(Repetition {
                        item_index,
                        end: position + count,
                        min_end: position + min,
                    });
                }
                Some(position + count)
            }
            Item::Lazy(_) => {
                self.repetitions.push(Repetition {
                    item_index,
                    end: position,
                    min_end: position,
                });
                Some(position)
            }
            Item::OpenCapture(capture) => {
                self.captures[capture] = Capture::Text(position..position);
                Some(position)
            }
            Item::CloseCapture(capture) => {
                if let Capture::Text(range) = &mut self.captures[capture] {
                    range.end = position;
                }
                Some(position)
            }
            Item::PositionCapture(capture) => {
                self.captures[capture] = Capture::Position(position);
                Some(position)
            }
            Item::BackReference(capture) => self.match_back_reference(capture, position),
            Item::Balanced { open, close } => self.match_balanced(open, close, position),
            Item::Frontier(set) if self.is_frontier(set, position) => Some(position),
            Item::End if position == self.text.len() => Some(position),
            Item::Frontier(_) | Item::End => None,
        }
    }

    /// Counts the bytes in a row from `position` that are in `set`, up to `max`.
    fn count_matching(&mut self, set: ByteSet, position: usize, max: usize) -> usize {
        let candidates = self.text[position..].iter().take(max);
        let count = candidates.take_while(|&&byte| set.contains(byte)).count();
        self.uncharged_work += count / BYTES_SCANNED_PER_INSTRUCTION;
        count
    }

    fn match_back_reference(&mut self, capture: usize, position: usize) -> Option<usize> {
        let Capture::Text(range) = &self.captures[capture] else {
            return None;
        };
        let captured = &self.text[range.clone()];
        self.uncharged_work += captured.len() / BYTES_COMPARED_PER_INSTRUCTION;
        if self.text[position..].starts_with(captured) {
            Some(position + captured.len())
        } else {
            None
        }
    }

    fn match_balanced(&mut self, open: u8, close: u8, position: usize) -> Option<usize> {
        if self.text.get(position) != Some(&open) {
            return None;
        }
        let mut depth = 1_usize;
        for offset in position + 1..self.text.len() {
            self.uncharged_work += 1;
            if self.text[offset] == close {
                depth -= 1;
            } else if self.text[offset] == open {
                depth += 1;
            }
            if depth == 0 {
                return Some(offset + 1);
            }
        }
        None
    }

    /// As in Lua, the text counts as having a zero byte before its start and after its end.
    fn is_frontier(&self, set: ByteSet, position: usize) -> bool {
        let before = self.text[..position].last().copied().unwrap_or(0);
        let after = self.text.get(position).copied().unwrap_or(0);
        !set.contains(before) && set.contains(after)
    }

    /// Changes the latest repetition that has another length to try, and returns it. The result is
    /// `None` when every length of every repetition has been tried.
    fn backtrack(&mut self) -> Option<&Repetition> {
        loop {
            let repetition = self.repetitions.last_mut()?;
            let next_byte = self.text.get(repetition.end);
            match &self.items[repetition.item_index] {
                Item::Lazy(set) if next_byte.is_some_and(|&byte| set.contains(byte)) => {
                    repetition.end += 1;
                    break;
                }
                Item::Greedy { .. } if repetition.end > repetition.min_end => {
                    repetition.end -= 1;
                    break;
                }
                _ => {
                    self.repetitions.pop();
                }
            }
        }
        self.repetitions.last()
    }

    fn charge(&mut self) -> Result<(), String> {
        let work = std::mem::take(&mut self.uncharged_work);
        let charged = self.budget.charge_timed(work);
        charged.map_err(|exceeded| exceeded.to_string())
    }
}
