//! The typefaces that are built into the program, all from the DejaVu family.

use std::sync::Arc;

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{Attrs, CacheKeyFlags, Family, Stretch, Weight};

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
    /// The attributes that select this face, and the nearest to it among the fallback fonts.
    pub(super) fn attributes(self) -> Attrs<'static> {
        let (family, weight, stretch) = match self {
            Self::Plain => ("DejaVu Sans", Weight::NORMAL, Stretch::SemiCondensed),
            Self::Bold => ("DejaVu Sans", Weight::BOLD, Stretch::Normal),
            Self::Heading => ("DejaVu Serif", Weight::BOLD, Stretch::SemiCondensed),
            Self::Code => ("DejaVu Sans Mono", Weight::NORMAL, Stretch::Normal),
        };
        Attrs::new()
            .family(Family::Name(family))
            .weight(weight)
            .stretch(stretch)
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING)
    }
}

/// A database of the fonts of every [`Face`].
pub fn embedded_fonts() -> Database {
    let files = [
        dejavu::sans_condensed::regular(),
        dejavu::sans::bold(),
        dejavu::serif_condensed::bold(),
        dejavu::sans_mono::regular(),
    ];
    let mut database = Database::new();
    for bytes in files {
        database.load_font_source(Source::Binary(Arc::new(bytes)));
    }
    database
}
