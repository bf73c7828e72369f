//! A text with a puzzle on each line, indexed so that any one can be had without reading the others.

/// A line that begins with this is a remark.
const REMARK: char = '#';

/// Or blank.
pub fn is_remark(line: &str) -> bool {
    line.trim_start()
        .chars()
        .next()
        .is_none_or(|first| first == REMARK)
}

pub struct Lines {
    text: String,
    /// Where each puzzle's line begins, and its number in the file.
    starts: Vec<(u32, u32)>,
}

impl Lines {
    /// `is_heading` is asked about the first line that is no remark.
    pub fn new(text: String, is_heading: impl Fn(&str) -> bool) -> Self {
        let starts = std::iter::once(0)
            .chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1));
        let counts = |&(start, _): &(usize, u32)| {
            text.as_bytes()
                .get(start)
                .is_some_and(u8::is_ascii_alphanumeric)
                || !text[start..].lines().next().is_none_or(is_remark)
        };
        let starts = starts
            .zip(1..)
            .filter(counts)
            .map(|(start, line)| (start as u32, line))
            .collect();
        let mut lines = Self { text, starts };
        if lines.get(0).is_some_and(|(first, _)| is_heading(first)) {
            lines.starts.remove(0);
        }
        lines
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// A puzzle's text, and its line.
    pub fn get(&self, index: usize) -> Option<(&str, usize)> {
        let &(start, line) = self.starts.get(index)?;
        Some((
            self.text[start as usize..].lines().next()?.trim(),
            line as usize,
        ))
    }
}
