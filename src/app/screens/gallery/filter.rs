//! Decides whether a puzzle passes the gallery's filter, and how good a match it is.

use crate::puzzle::Metadata;

/// How well a puzzle matches. A better match compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The filter is the whole title.
    WholeTitle,
    /// A word of the title begins with the filter, or several words in a row do.
    TitleWords,
    /// The title has every word of the filter somewhere.
    InTitle,
    /// The title, the keywords and the family have every word between them.
    InKeywords,
    /// Some word is only in the goal, the creator or the file's name.
    Elsewhere,
}

/// The text of one puzzle that the filter looks in, in lower case and without accents.
#[derive(Default)]
pub struct SearchText {
    title: String,
    keywords: String,
    other: String,
}

impl SearchText {
    /// The text of a puzzle.
    pub fn of(metadata: &Metadata) -> Self {
        let family = metadata.family.as_deref().unwrap_or_default();
        let goal = metadata.goal_text.as_deref().unwrap_or_default();
        let creator = metadata.creator.as_deref().unwrap_or_default();
        Self {
            title: search_form(&metadata.numbered_title()),
            keywords: search_form(&format!("{} {family}", metadata.keywords.join(" "))),
            other: search_form(&format!("{goal} {creator}")),
        }
    }

    /// The text of a card that is no puzzle.
    pub fn of_card(title: &str, description: &str) -> Self {
        Self {
            title: search_form(title),
            keywords: String::new(),
            other: search_form(description),
        }
    }
}

/// What the player has typed, in the form in which it is compared.
#[derive(Default)]
pub struct Filter(String);

impl Filter {
    /// The filter for some typed text.
    pub fn new(typed: &str) -> Self {
        Self(search_form(typed))
    }

    /// Whether nothing but spaces has been typed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number that has been typed, with or without a `#`, if nothing else has.
    pub fn number(&self) -> Option<usize> {
        self.0.trim_matches(['#', ' ']).parse().ok()
    }

    /// How well a puzzle matches. `None` means that it lacks some word of the filter.
    pub fn rank(&self, text: &SearchText, file_name: &str) -> Option<Rank> {
        let has_every_word = |places: &[&str]| {
            let mut words = self.0.split(' ');
            words.all(|word| places.iter().any(|place| place.contains(word)))
        };
        let title = text.title.as_str();
        let begins_word = |index: usize| !title[..index].ends_with(char::is_alphanumeric);
        if title == self.0 {
            Some(Rank::WholeTitle)
        } else if title
            .match_indices(&self.0)
            .any(|(index, _)| begins_word(index))
        {
            Some(Rank::TitleWords)
        } else if has_every_word(&[title]) {
            Some(Rank::InTitle)
        } else if has_every_word(&[title, &text.keywords]) {
            Some(Rank::InKeywords)
        } else {
            let file_name = search_form(file_name);
            let everywhere = [title, &text.keywords, &text.other, &file_name];
            has_every_word(&everywhere).then_some(Rank::Elsewhere)
        }
    }
}

/// Text in lower case, without accents and with single spaces, so that `ane` finds `Âne`.
fn search_form(text: &str) -> String {
    let plain = deunicode::deunicode(text).to_lowercase();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}
