//! The fonts that text is drawn with: the embedded ones, and those of the system's that have been
//! needed.
//!
//! The system's fonts are listed only when a glyph is missing, and only those that have it are
//! loaded. cosmic-text shapes a word with every loaded font in turn until one has its glyphs, so
//! loading them all would be slow for each word as well as at launch.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, MutexGuard};

use cosmic_text::fontdb::{Database, FaceInfo, ID};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use cosmic_text::{
    AttrsList, CacheKey, Fallback, FontSystem, PlatformFallback, ShapeLine, Shaping, SwashCache,
    SwashImage,
};

use super::font::{Face, embedded_fonts};
use crate::lock::lock;

/// The glyph that a font gives for a character that it lacks.
const MISSING_GLYPH: u16 = 0;
/// How many spaces wide a tab is.
const TAB_WIDTH: u16 = 4;

static FONTS: LazyLock<Mutex<FontStore>> = LazyLock::new(|| Mutex::new(FontStore::new()));

/// The process's one store of fonts.
pub fn fonts() -> MutexGuard<'static, FontStore> {
    lock(&FONTS)
}

/// Shapes text and draws glyphs, and loads the system's fonts as they are needed.
pub struct FontStore {
    loaded: FontSystem,
    /// The system's fonts that have not been loaded. `None` until a glyph is first missing.
    unloaded: Option<Database>,
    /// The characters that have been looked for in the system's fonts.
    searched: HashSet<char>,
    glyph_renderer: SwashCache,
}

impl FontStore {
    fn new() -> Self {
        Self {
            loaded: FontSystem::new_with_locale_and_db(locale(), embedded_fonts()),
            unloaded: None,
            searched: HashSet::new(),
            glyph_renderer: SwashCache::new(),
        }
    }

    /// Chooses the glyphs of `text`, which must be a single paragraph.
    pub fn shape(&mut self, text: &str, face: Face) -> ShapeLine {
        let line = self.shape_with_loaded_fonts(text, face);
        let mut missing = self.missing_characters(&line, text);
        missing.retain(|&character| self.searched.insert(character));
        if missing.is_empty() {
            return line;
        }
        self.load_system_fonts_with(&missing);
        self.shape_with_loaded_fonts(text, face)
    }

    /// The characters that `line` shows as boxes, because no loaded font has them. `text` is what
    /// the line was shaped from.
    pub fn missing_characters(&self, line: &ShapeLine, text: &str) -> Vec<char> {
        let words = line.spans.iter().flat_map(|span| &span.words);
        let mut missing: Vec<char> = words
            .flat_map(|word| &word.glyphs)
            .filter(|glyph| glyph.glyph_id == MISSING_GLYPH)
            .flat_map(|glyph| text[glyph.start..glyph.end].chars())
            .collect();
        missing.sort_unstable();
        missing.dedup();

        // A missing accent shares its range of the text with its letter, which may be in a font.
        let database = self.loaded.db();
        let is_in_a_font = |character: char| {
            let mut faces = database.faces();
            faces.any(|face| has_any_of(database, face.id, &[character]))
        };
        missing.retain(|&character| !is_in_a_font(character));
        missing
    }

    /// The pixels of a glyph. `None` means that its font has no picture of it that can be drawn.
    pub fn glyph_image(&mut self, glyph: CacheKey) -> Option<SwashImage> {
        self.glyph_renderer
            .get_image_uncached(&mut self.loaded, glyph)
    }

    fn shape_with_loaded_fonts(&mut self, text: &str, face: Face) -> ShapeLine {
        let attributes = AttrsList::new(&face.attributes());
        ShapeLine::new(
            &mut self.loaded,
            text,
            &attributes,
            Shaping::Advanced,
            TAB_WIDTH,
        )
    }

    /// Loads each of the system's fonts that has any of `characters`.
    fn load_system_fonts_with(&mut self, characters: &[char]) {
        let unloaded = self.unloaded.get_or_insert_with(list_system_fonts);
        let wanted: Vec<FaceInfo> = unloaded
            .faces()
            .filter(|face| !is_placeholder_font(face) && has_any_of(unloaded, face.id, characters))
            .cloned()
            .collect();
        for face in wanted {
            unloaded.remove_face(face.id);
            self.loaded.db_mut().push_face_info(face);
        }
    }
}

/// The player's language, which decides the regional form in which a Chinese character is drawn.
fn locale() -> String {
    let locale = sys_locale::get_locale().unwrap_or_default();
    // cosmic-text recognises Japanese and Korean only when they are named without a country.
    match locale.split_once('-') {
        Some((language @ ("ja" | "ko"), _)) => language.to_owned(),
        _ => locale,
    }
}

fn list_system_fonts() -> Database {
    let mut database = Database::new();
    database.load_system_fonts();
    database
}

/// Whether a font draws a placeholder for every character, as Last Resort does on a Mac.
fn is_placeholder_font(face: &FaceInfo) -> bool {
    let placeholders = PlatformFallback.forbidden_fallback();
    let mut families = face.families.iter();
    families.any(|(name, _)| placeholders.contains(&name.as_str()))
}

fn has_any_of(database: &Database, font: ID, characters: &[char]) -> bool {
    let has_one = |bytes: &[u8], index: u32| {
        FontRef::from_index(bytes, index).is_ok_and(|font| {
            let charmap = font.charmap();
            let mut characters = characters.iter();
            characters.any(|&character| charmap.map(character).is_some())
        })
    };
    database.with_face_data(font, has_one) == Some(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_face_is_drawn_with_its_own_font() {
        let mut store = FontStore::new();
        let mut font_of = |face| {
            let line = store.shape("a", face);
            let id = line.spans[0].words[0].glyphs[0].font_id;
            store.loaded.db().face(id).unwrap().post_script_name.clone()
        };
        assert_eq!(font_of(Face::Plain), "DejaVuSansCondensed");
        assert_eq!(font_of(Face::Bold), "DejaVuSans-Bold");
        assert_eq!(font_of(Face::Heading), "DejaVuSerifCondensed-Bold");
        assert_eq!(font_of(Face::Code), "DejaVuSansMono");
    }

    #[test]
    fn the_fonts_of_the_system_are_listed_only_when_a_glyph_is_missing() {
        let mut store = FontStore::new();
        for face in [Face::Plain, Face::Bold, Face::Heading, Face::Code] {
            store.shape("L'Âne Rouge, красный, שלום ★ ⚠ ← … \u{200d}", face);
        }
        assert!(store.unloaded.is_none());

        store.shape("华容道", Face::Plain);
        assert!(store.unloaded.is_some());
    }
}
