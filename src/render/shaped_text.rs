//! A line of text as glyphs, which cosmic-text chooses, kerns, orders and wraps.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use cosmic_text::{Align, Hinting, LayoutGlyph, LayoutLine, ShapeLine, Wrap};

use super::font::Face;
use super::font_store::fonts;
use crate::lock::lock;

/// The most of a text that is shaped. No window has room for more on one line.
const MAX_TEXT_BYTES: usize = 4096;
/// How much text the cache holds before it is emptied. The glyphs of one byte take some 200 bytes.
const MAX_CACHED_BYTES: usize = 12 * 1024;
/// How many bytes of text take as much memory as an entry of the cache does by itself.
const ENTRY_BYTES: usize = 8;

const PARAGRAPH_SEPARATOR: char = '\u{2029}';
const LINE_SEPARATOR: char = '\u{2028}';
const NO_BREAK_SPACE: char = '\u{a0}';
const EN_SPACE: char = '\u{2002}';
const WORD_JOINER: char = '\u{2060}';

/// The texts that were shaped lately. A screen measures the same ones for every frame.
#[derive(Default)]
struct Cache {
    by_face: HashMap<Face, HashMap<String, Arc<ShapedText>>>,
    text_bytes: usize,
}

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

/// The glyphs of a text in one face. They serve for every size.
pub struct ShapedText {
    text: String,
    line: ShapeLine,
    width_in_ems: f32,
}

impl ShapedText {
    /// Shapes `text`, or finds it in the cache.
    pub fn of(text: &str, face: Face) -> Arc<Self> {
        let text = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
        let mut cache = lock(&CACHE);
        if let Some(shaped) = cache.by_face.entry(face).or_default().get(text) {
            return shaped.clone();
        }
        if cache.text_bytes > MAX_CACHED_BYTES {
            *cache = Cache::default();
        }
        let shaped = Arc::new(Self::new(text, face));
        cache.text_bytes += text.len() + ENTRY_BYTES;
        let texts = cache.by_face.entry(face).or_default();
        texts.insert(text.to_owned(), shaped.clone());
        shaped
    }

    fn new(text: &str, face: Face) -> Self {
        let text = on_one_line(text);
        let line = fonts().shape(&text, face);
        let words = line.spans.iter().flat_map(|span| &span.words);
        Self {
            width_in_ems: words.fold(0.0, |width, word| width + word.width(1.0)),
            text,
            line,
        }
    }

    /// The width in pixels, at `size` pixels to the em. Spaces at either end count.
    pub fn width(&self, size: f32) -> f32 {
        self.width_in_ems * size
    }

    /// The glyphs at `size` pixels to the em, along a baseline that starts at the origin.
    pub fn glyphs(&self, size: f32) -> Vec<LayoutGlyph> {
        let lines = self.lay_out(size, None, Wrap::None).into_iter();
        lines.flat_map(|line| line.glyphs).collect()
    }

    /// The byte offset at which each line starts, when the text is wrapped to `max_width` pixels.
    /// Every line has at least one glyph.
    pub fn line_starts(&self, size: f32, max_width: f32, wrap: Wrap) -> Vec<usize> {
        let lines = self.lay_out(size, Some(max_width.max(0.0)), wrap);
        let start_of = |line: &LayoutLine| line.glyphs.iter().map(|glyph| glyph.start).min();
        let mut starts: Vec<usize> = lines.iter().filter_map(start_of).collect();
        starts.sort_unstable();
        starts.dedup();
        starts
    }

    /// How far from the left end of the line a caret stands, if it is at the byte offset `position`.
    pub fn caret_offset(&self, size: f32, position: usize) -> f32 {
        let glyphs = self.glyphs(size);
        let before_caret = glyphs.iter().filter(|glyph| glyph.start < position);
        let glyph = before_caret
            .max_by_key(|glyph| (glyph.start, glyph.w > 0.0))
            .or_else(|| glyphs.iter().min_by_key(|glyph| glyph.start));
        let Some(glyph) = glyph else {
            return 0.0;
        };
        // One glyph may stand for several letters, as the ligature "fi" does.
        let bytes_passed = position.clamp(glyph.start, glyph.end) - glyph.start;
        let share_passed = bytes_passed as f32 / (glyph.end - glyph.start).max(1) as f32;
        if glyph.level.is_rtl() {
            glyph.x + (1.0 - share_passed) * glyph.w
        } else {
            glyph.x + share_passed * glyph.w
        }
    }

    /// The characters that no font has, which are drawn as boxes.
    pub fn missing_characters(&self) -> Vec<char> {
        fonts().missing_characters(&self.line, &self.text)
    }

    fn lay_out(&self, size: f32, max_width: Option<f32>, wrap: Wrap) -> Vec<LayoutLine> {
        let align = Some(Align::Left);
        self.line
            .layout(size, max_width, wrap, align, None, Hinting::Disabled)
    }
}

/// Replaces each line break or other control character with a blank of the same length in bytes.
fn on_one_line(text: &str) -> String {
    let replace = |character: char| match character {
        LINE_SEPARATOR | PARAGRAPH_SEPARATOR => EN_SPACE,
        // These nest the directions of text, and cosmic-text panics if they nest too deeply.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => WORD_JOINER,
        _ if character.is_ascii_control() => ' ',
        _ if character.is_control() => NO_BREAK_SPACE,
        _ => character,
    };
    text.chars().map(replace).collect()
}
