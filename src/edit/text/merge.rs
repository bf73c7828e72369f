//! Combines two sets of changes to one text.

use similar::TextMerge;

/// Returns `base` with the changes of both `ours` and `theirs`, or `None` if they changed the same
/// words.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<String> {
    let base = one_word_per_line(base);
    let ours = one_word_per_line(ours);
    let theirs = one_word_per_line(theirs);
    let merged = TextMerge::from_lines(&base, &ours, &theirs);
    if merged.is_conflicted() {
        return None;
    }
    Some(merged.to_string().replace('\r', ""))
}

/// The merge works on lines, but changes to one line should not always conflict. So each word and
/// each field is ended with `\r`, which the merge takes for a line end and which the text does not
/// have.
fn one_word_per_line(text: &str) -> String {
    text.replace(' ', " \r").replace(',', "\r,")
}
