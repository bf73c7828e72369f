//! Reads the fields that describe a puzzle to the player, such as its title and its par.

use super::known_fields::DeclaredFields;
use crate::board::Metric;
use crate::puzzle::Metadata;
use crate::script::error_collector::ErrorCollector;
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::locator::Locator;

const MAX_DIFFICULTY: u8 = 5;
const MAX_KEYWORDS: usize = 32;
const MAX_PAR: u32 = 1_000_000;

/// Reads the metadata of a description. A field that is wrong gets its default value.
pub fn read_metadata(
    description: &Field,
    declared: &DeclaredFields,
    locator: &Locator,
    errors: &mut ErrorCollector,
) -> Metadata {
    let metric = errors.optional(description, "metric", read_metric);
    let title = errors.check(description.required("title", |field| field.text()));
    let goal = errors.optional(description, "goal", |field| field.text());
    let creator = errors.optional(description, "creator", |field| field.text());
    let difficulty = errors.optional(description, "difficulty", |field| {
        field.whole_number(0..=MAX_DIFFICULTY)
    });
    let par =
        errors.optional_unless_false(description, "par", |field| field.whole_number(0..=MAX_PAR));
    let par_location = errors.optional(description, "par", |field| {
        Ok(locator.location(&field.path(), None))
    });
    let proven = errors.optional(description, "proven", |field| field.boolean());
    let info = errors.optional(description, "info", read_info_text);
    let family = declared.read_unless_declared(description, "family", |field| field.text());
    let keywords = declared.read_unless_declared(description, "keywords", read_keywords);
    Metadata {
        title: title.unwrap_or_default(),
        goal_text: goal,
        creator,
        family: errors.check(family).flatten(),
        keywords: errors.check(keywords).flatten().unwrap_or_default(),
        difficulty,
        metric: metric.unwrap_or(Metric::Moves),
        par,
        par_location: par_location.unwrap_or_default(),
        proven: proven.unwrap_or(false),
        info: info.unwrap_or_default(),
        file: locator.file().into(),
        ..Metadata::default()
    }
}

/// Reads `keywords`, which is a list of texts or a single text.
fn read_keywords(field: &Field) -> FieldResult<Vec<String>> {
    if field.value.is_table() {
        field.list_of(MAX_KEYWORDS, |keyword| keyword.text())
    } else {
        Ok(vec![field.text()?])
    }
}

fn read_metric(field: &Field) -> FieldResult<Metric> {
    let names = Metric::ALL.map(Metric::name);
    Ok(Metric::ALL[field.choice(&names)?])
}

/// Reads the paragraphs of `info`, which is either text or a table with `text` and `picture`.
fn read_info_text(info: &Field) -> FieldResult<Vec<String>> {
    if !info.value.is_table() {
        return info.paragraphs();
    }
    info.allow_only(&["text", "picture"])?;
    let paragraphs = info.optional("text", |text| text.paragraphs())?;
    Ok(paragraphs.unwrap_or_default())
}
