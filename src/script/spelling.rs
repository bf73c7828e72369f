//! Suggests a correction for a misspelt name.

/// A name is suggested only if its Jaro-Winkler similarity, from 0 to 1, is above this.
const MIN_SIMILARITY: f64 = 0.8;

/// Returns `; did you mean 'x'?` for the name in `known` that is most like `unknown`, ready to be
/// added to a message. The text is empty if no name is close.
pub fn suggestion(unknown: &str, known: &[impl AsRef<str>]) -> String {
    let unknown = unknown.to_lowercase();
    let mut best_name = None;
    let mut best_similarity = MIN_SIMILARITY;
    for name in known {
        let name = name.as_ref();
        let similarity = strsim::jaro_winkler(&unknown, &name.to_lowercase());
        if similarity > MIN_SIMILARITY && similarity >= best_similarity {
            best_name = Some(name);
            best_similarity = similarity;
        }
    }
    match best_name {
        Some(name) => format!("; did you mean '{name}'?"),
        None => String::new(),
    }
}
