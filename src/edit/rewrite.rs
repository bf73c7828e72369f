//! Finds the layout in a file's text, and rewrites that and nothing else.

use std::ops::Range;

use super::sketch::{ANYTHING, Sketch};
use crate::script::{Locator, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    At(Range<usize>),
    /// A script that has no such field gets it after `start`.
    Absent,
    /// It is computed, or the format has no such thing.
    Fixed,
}

/// The text exactly as it is stored, and where its layout stands. A grid's range is from its first mark to its last.
#[derive(Clone, Debug)]
pub struct Literals {
    pub text: String,
    start: Range<usize>,
    /// Of the whole literal, with its brackets.
    start_end: usize,
    finish: Place,
    slots: Place,
}

fn is_mark(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_+.".contains(letter)
}

fn trimmed(text: &str, span: Range<usize>) -> Option<Range<usize>> {
    let part = text.get(span.clone())?;
    Some(span.start + part.find(is_mark)?..span.start + part.rfind(is_mark)? + 1)
}

fn rows(grid: &str) -> impl Iterator<Item = &str> {
    grid.split(['\n', '\r', '/'])
        .map(str::trim)
        .filter(|row| !row.is_empty())
}

/// With each lone CR as an LF and no byte-order mark, but every offset the same.
fn legible(text: &str) -> String {
    text.replace("\r\n", " \n")
        .replace('\r', "\n")
        .replace('\u{feff}', "   ")
        .replace('\u{1a}', " ")
}

impl Literals {
    /// `number` picks from a pack.
    pub fn in_script(text: String, number: Option<usize>) -> Option<Self> {
        let locator = Locator::new(&Source {
            name: String::new(),
            text: legible(&text),
        });
        let locator = number.map_or(locator.clone(), |number| locator.numbered(number));
        let place = |name, narrow: &dyn Fn(Range<usize>) -> Option<Range<usize>>| match locator
            .span(name)
        {
            None => Place::Absent,
            Some((span, is_literal)) => narrow(span)
                .filter(|_| is_literal)
                .map_or(Place::Fixed, Place::At),
        };
        let Place::At(start) = place("start", &|span| trimmed(&text, span)) else {
            return None;
        };
        let (finish, slots) = (
            place("finish", &|span| trimmed(&text, span)),
            place("slots", &Some),
        );
        Some(Self {
            start,
            start_end: locator.span("start")?.0.end,
            finish,
            slots,
            text,
        })
    }

    /// In another format, which has said on which line each grid begins.
    pub fn in_lines(text: String, lines: &[(String, usize)], height: usize) -> Option<Self> {
        let plain = legible(&text);
        let starts: Vec<usize> = std::iter::once(0)
            .chain(plain.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        let grid = |name: &str| {
            let first = lines.iter().find(|(field, _)| field == name)?.1 - 1;
            let (from, to) = (
                *starts.get(first)?,
                starts.get(first + height).copied().unwrap_or(plain.len()),
            );
            trimmed(&text, from + plain[from..to].find(':').unwrap_or(0)..to)
        };
        Some(Self {
            start: grid("start")?,
            start_end: 0,
            finish: Place::At(grid("finish")?),
            slots: Place::Fixed,
            text,
        })
    }

    /// `sketch` as these literals spell it, unless the puzzle that it is of has come about in some other way.
    pub fn spell(&self, mut sketch: Sketch) -> Option<Sketch> {
        let marks = |span: &Range<usize>| {
            rows(&self.text[span.clone()])
                .flat_map(str::chars)
                .filter(|it| !it.is_whitespace())
                .collect::<Vec<_>>()
        };
        let finish = if let Place::At(span) = &self.finish {
            marks(span)
        } else {
            vec![ANYTHING; sketch.finish.len()]
        };
        let unwalled = finish
            .iter()
            .map(|&mark| if mark == '+' { ANYTHING } else { mark });
        let same = marks(&self.start) == sketch.start
            && unwalled.eq(sketch.finish.iter().copied())
            && self.finish != Place::Fixed;
        sketch.finish = finish;
        same.then_some(sketch)
    }

    /// The start with no finish, for a script that may not load yet.
    pub fn bare_sketch(&self) -> Option<Sketch> {
        let grid = &self.text[self.start.clone()];
        let start: Vec<char> = rows(grid).flat_map(str::chars).collect();
        Some(Sketch {
            columns: rows(grid).next()?.len(),
            finish: vec![ANYTHING; start.len()],
            start,
            slots: None,
        })
    }

    pub fn has_fixed_slots(&self) -> bool {
        self.slots == Place::Fixed
    }

    /// The text with those parts of `new` that differ from `old`, which is what it spells now.
    pub fn rewritten(&self, old: &Sketch, new: &Sketch) -> String {
        let text = &self.text;
        let newline = ["\r\n", "\r"]
            .into_iter()
            .find(|end| text.contains(end))
            .unwrap_or("\n");
        let mut edits = Vec::new();
        let mut added = String::new();
        if (old.columns, &old.start) != (new.columns, &new.start) {
            edits.push((
                self.start.clone(),
                self.grid(&self.start, new.lines(&new.start), newline),
            ));
        }
        match &self.finish {
            _ if (old.columns, &old.finish) == (new.columns, &new.finish) => {}
            Place::At(span) => edits.push((
                span.clone(),
                self.grid(span, new.lines(&new.finish), newline),
            )),
            _ if new.finish.iter().all(|&mark| mark == ANYTHING) => {}
            _ => {
                added += &format!(
                    ",\n  finish = [[\n    {}\n  ]]",
                    new.lines(&new.finish).join("\n    ")
                )
            }
        }
        let round = |length: f32| (length * 1000.0).round() / 1000.0 + 0.0;
        let slot = |it: &crate::geometry::Rect| {
            let [x, y, width, height] = [it.x, it.y, it.width, it.height].map(round);
            format!("    {{ x = {x}, y = {y}, width = {width}, height = {height} }},\n")
        };
        let slots = format!(
            "{{\n{}  }}",
            new.slots.iter().flatten().map(slot).collect::<String>()
        );
        match &self.slots {
            _ if old.slots == new.slots => {}
            Place::At(span) => edits.push((span.clone(), slots.replace('\n', newline))),
            Place::Absent => added += &format!(",\n  slots = {slots}"),
            Place::Fixed => {}
        }
        edits.push((self.start_end..self.start_end, added.replace('\n', newline)));
        edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        let mut text = text.clone();
        edits
            .into_iter()
            .for_each(|(span, new)| text.replace_range(span, &new));
        text
    }

    /// New rows, parted as the old ones are.
    fn grid(&self, span: &Range<usize>, new: Vec<String>, newline: &str) -> String {
        let (old, before) = (&self.text[span.clone()], &self.text[..span.start]);
        if rows(old)
            .map(|row| row.chars().filter(|&it| is_mark(it)).count())
            .eq(new.iter().map(String::len))
        {
            let mut marks = new.iter().flat_map(|row| row.chars());
            return old
                .chars()
                .map(|it| {
                    if is_mark(it) {
                        marks.next().unwrap_or(it)
                    } else {
                        it
                    }
                })
                .collect();
        }
        let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
        let own_line = before[..before.len() - indent.len()].ends_with(['\n', '\r'])
            || old.contains(['\n', '\r']);
        new.join(&if own_line {
            format!("{newline}{indent}")
        } else {
            "/".into()
        })
    }
}
