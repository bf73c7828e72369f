//! The name of a level that was generated for a pack, which spells out the level's whole layout.
//!
//! `PACK#7?start=A__/_B_&par=3&difficulty=1` is level 7 of the pack with those fields in place of
//! its own. Such names are stored with saves, so they must always keep their meaning.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::script::{FieldValue, Overrides};

/// What follows a pack's name in the name of its last card, which asks for a new level.
const ENDLESS_SUFFIX: &str = "#endless";

/// The characters that are percent-encoded in the name of a field or in a grid.
const ESCAPED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'#')
    .add(b'%')
    .add(b'&')
    .add(b'=')
    .add(b'?');

/// How a generated level differs from the level of its pack that was its model.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GeneratedLevel {
    /// The text of each grid that differs, by the name of its field.
    pub grids: BTreeMap<String, String>,
    /// The length of the level's shortest solution.
    pub par: Option<u32>,
    /// The level's difficulty, from 0 to 5.
    pub difficulty: Option<u32>,
}

impl GeneratedLevel {
    /// Reads what follows the `?` of a name. Returns `None` if that is garbled.
    pub(super) fn parse(fields: &str) -> Option<Self> {
        let decode = |text| percent_decode_str(text).decode_utf8().ok();
        let mut level = Self::default();
        for field in fields.split('&') {
            match field.split_once('=')? {
                ("par", number) => level.par = Some(number.parse().ok()?),
                ("difficulty", number) => level.difficulty = Some(number.parse().ok()?),
                (name, grid) => {
                    level
                        .grids
                        .insert(decode(name)?.into(), decode(grid)?.into());
                }
            }
        }
        Some(level)
    }

    /// Returns the name that opens this level, whose model is at `index` in the named pack.
    pub fn name_in(&self, pack_name: &str, index: usize) -> String {
        let encode = |text| utf8_percent_encode(text, ESCAPED);
        let mut fields = Vec::new();
        for (name, grid) in &self.grids {
            fields.push(format!("{}={}", encode(name), encode(grid)));
        }
        fields.extend(self.par.map(|par| format!("par={par}")));
        fields.extend(self.difficulty.map(|rating| format!("difficulty={rating}")));
        format!("{pack_name}#{}?{}", index + 1, fields.join("&"))
    }

    /// Returns the fields that replace those of the model, in a pack that has this title.
    pub fn overrides(&self, pack_title: &str) -> Overrides {
        let par = self.par.map_or(FieldValue::Flag(false), FieldValue::Number);
        let mut overrides = Overrides::from([
            ("title".into(), FieldValue::Text(endless_title(pack_title))),
            ("par".into(), par),
            ("proven".into(), FieldValue::Flag(self.par.is_some())),
            ("solution".into(), FieldValue::Flag(false)),
            ("shuffle".into(), FieldValue::Flag(false)),
        ]);
        if let Some(rating) = self.difficulty {
            overrides.insert("difficulty".into(), FieldValue::Number(rating));
        }
        for (field, grid) in &self.grids {
            overrides.insert(field.clone(), FieldValue::Text(grid.clone()));
        }
        overrides
    }
}

/// Returns the title of the levels that are generated for a pack.
pub fn endless_title(pack_title: &str) -> String {
    format!("{pack_title}: Endless")
}

/// Returns the name that asks for a new level of the named pack.
pub fn endless_name(pack_name: &str) -> String {
    format!("{pack_name}{ENDLESS_SUFFIX}")
}

/// Returns the name of the pack for which `name` asks for a new level, if it does.
pub fn pack_of_endless(name: &str) -> Option<&str> {
    name.strip_suffix(ENDLESS_SUFFIX)
}
