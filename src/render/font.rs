//! The embedded DejaVu fonts, and the placing of their glyphs along a line.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, GlyphId, PxScale, PxScaleFont, ScaleFont, point};

type LazyFont = LazyLock<FontRef<'static>>;

static PLAIN: LazyFont = LazyLock::new(|| parse(dejavu::sans_condensed::regular()));
static BOLD: LazyFont = LazyLock::new(|| parse(dejavu::sans::bold()));
static HEADING: LazyFont = LazyLock::new(|| parse(dejavu::serif_condensed::bold()));
static CODE: LazyFont = LazyLock::new(|| parse(dejavu::sans_mono::regular()));

/// The glyph that a font gives for a character that it lacks.
const MISSING_GLYPH: GlyphId = GlyphId(0);

fn parse(bytes: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(bytes).expect("the embedded fonts are valid")
}

/// One of the embedded typefaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// A narrow sans-serif face, for most text.
    Plain,
    /// A bold sans-serif face, for labels and emphasis.
    Bold,
    /// A bold serif face, for titles.
    Heading,
    /// A monospaced face, for code and error messages.
    Code,
}

impl Face {
    /// The font that holds the face's glyphs.
    pub(super) fn font(self) -> &'static FontRef<'static> {
        match self {
            Self::Plain => &PLAIN,
            Self::Bold => &BOLD,
            Self::Heading => &HEADING,
            Self::Code => &CODE,
        }
    }

    /// The face's font at `size` pixels to the em.
    fn scaled_font(self, size: f32) -> PxScaleFont<&'static FontRef<'static>> {
        let font = self.font();
        let height_in_ems = font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
        font.as_scaled(PxScale::from(size * height_in_ems))
    }

    /// This face if it has `character`, or else one that does. The sans-serif faces have symbols
    /// and scripts that the others lack.
    fn or_fallback_for(self, character: char) -> Self {
        for face in [self, Self::Bold, Self::Plain] {
            if face.font().glyph_id(character) != MISSING_GLYPH {
                return face;
            }
        }
        self
    }
}

/// A glyph at its place in a line, with the face that it was taken from.
pub struct PlacedGlyph {
    /// The face that has the glyph. It is not the line's own if that lacks the character.
    pub face: Face,
    /// The glyph's id, scale and position.
    pub glyph: Glyph,
}

/// A line of text as glyphs, along a baseline that starts at the origin.
pub struct GlyphLine {
    /// One glyph for each character.
    pub glyphs: Vec<PlacedGlyph>,
    /// The width of the whole line in pixels.
    pub width: f32,
}

impl GlyphLine {
    /// Places the characters of `text` in `face`, at `size` pixels to the em.
    pub fn new(text: &str, face: Face, size: f32) -> Self {
        let mut glyphs: Vec<PlacedGlyph> = Vec::new();
        let mut x = 0.0;
        for character in text.chars() {
            let face = face.or_fallback_for(character);
            let font = face.scaled_font(size);
            let id = font.glyph_id(character);
            if let Some(previous) = glyphs.last()
                && previous.face == face
            {
                x += font.kern(previous.glyph.id, id);
            }
            let glyph = id.with_scale_and_position(font.scale(), point(x, 0.0));
            glyphs.push(PlacedGlyph { face, glyph });
            x += font.h_advance(id);
        }
        Self { glyphs, width: x }
    }

    /// The number of glyphs, from the start of the line, that fit in `max_width` pixels.
    pub fn count_fitting(&self, max_width: f32) -> usize {
        let mut count = 0;
        while count < self.glyphs.len() && self.end_of(count) <= max_width {
            count += 1;
        }
        count
    }

    /// Where the glyph at `index` ends, which is where the next one starts.
    fn end_of(&self, index: usize) -> f32 {
        match self.glyphs.get(index + 1) {
            Some(next) => next.glyph.position.x,
            None => self.width,
        }
    }
}
