//! Rewrites the layout in the text of a puzzle's file. The only other change is that a par is no
//! longer called proven, since the proof was about the old layout.

use std::ops::Range;

use super::layout_text::{FieldPlace, LayoutText, grid_rows, split_comment};
use super::sketch::{ANYTHING, Sketch, is_mark, round_length};
use crate::geometry::Rect;

/// New text for a range of bytes. The range is empty if the text is only inserted.
struct Replacement {
    range: Range<usize>,
    text: String,
}

impl LayoutText {
    /// Returns the text with its layout changed from `old`, which it spells out now, to `new`.
    /// A field that is the same in both is left exactly as it is.
    pub fn rewritten(&self, old: &Sketch, new: &Sketch) -> String {
        let mut replacements = Vec::new();
        let is_resized = old.columns != new.columns;
        if is_resized || old.start != new.start {
            replacements.push(self.replace_grid(&self.start, &new.lines(&new.start)));
        }
        if (is_resized || old.finish != new.finish)
            && let Some(replacement) = self.replace_finish(new)
        {
            replacements.push(replacement);
        }
        let has_new_grids = !replacements.is_empty();
        if has_new_grids && let Some(range) = self.proven.clone() {
            let text = "false".to_owned();
            replacements.push(Replacement { range, text });
        }
        if old.slots != new.slots
            && let Some(replacement) = self.replace_slots(new)
        {
            replacements.push(replacement);
        }

        // Working from the end leaves the other ranges valid. The sort is stable, so an added
        // `finish` comes before an added `slots`.
        replacements.sort_by_key(|replacement| replacement.range.start);
        let mut text = self.text.clone();
        for replacement in replacements.into_iter().rev() {
            text.replace_range(replacement.range, &replacement.text);
        }
        text
    }

    fn replace_finish(&self, sketch: &Sketch) -> Option<Replacement> {
        let rows = sketch.lines(&sketch.finish);
        let has_goal = sketch.finish.iter().any(|&mark| mark != ANYTHING);
        match &self.finish {
            FieldPlace::Written(grid) => Some(self.replace_grid(grid, &rows)),
            FieldPlace::Absent(offset) if has_goal => {
                let long_string = format!("[[\n    {}\n  ]]", rows.join("\n    "));
                Some(self.add_field(*offset, "finish", &long_string))
            }
            FieldPlace::Absent(_) | FieldPlace::Fixed => None,
        }
    }

    fn replace_slots(&self, sketch: &Sketch) -> Option<Replacement> {
        let table = slots_table(sketch.slots.as_deref().unwrap_or_default());
        match &self.slots {
            FieldPlace::Written(range) => Some(Replacement {
                range: range.clone(),
                text: table.replace('\n', self.line_end()),
            }),
            FieldPlace::Absent(offset) => Some(self.add_field(*offset, "slots", &table)),
            FieldPlace::Fixed => None,
        }
    }

    /// Adds a field to a Lua table, at the `offset` where the value of another field ends.
    fn add_field(&self, offset: usize, name: &str, value: &str) -> Replacement {
        Replacement {
            range: offset..offset,
            text: format!(",\n  {name} = {value}").replace('\n', self.line_end()),
        }
    }

    /// Replaces the grid in `range` with `new_rows`, which are laid out as the old rows are.
    fn replace_grid(&self, range: &Range<usize>, new_rows: &[String]) -> Replacement {
        let old_grid = &self.text[range.clone()];
        let old_widths = grid_rows(old_grid).map(count_marks);
        let is_same_size = old_widths.eq(new_rows.iter().map(String::len));
        let text = if is_same_size {
            overwrite_marks(old_grid, &new_rows.concat())
        } else {
            with_comments_of(old_grid, new_rows).join(&self.row_separator(range))
        };
        Replacement {
            range: range.clone(),
            text,
        }
    }

    /// Returns what goes between the rows of the grid in `range`: a line end and the grid's
    /// indentation, or a slash if the grid is written within one line.
    fn row_separator(&self, range: &Range<usize>) -> String {
        let before_grid = &self.text[..range.start];
        let before_indentation = before_grid.trim_end_matches([' ', '\t']);
        let indentation = &before_grid[before_indentation.len()..];

        let begins_a_line = before_indentation.ends_with(['\n', '\r']);
        let has_several_lines = self.text[range.clone()].contains(['\n', '\r']);
        if begins_a_line || has_several_lines {
            format!("{}{indentation}", self.line_end())
        } else {
            "/".to_owned()
        }
    }

    /// Returns the line end that the file uses.
    fn line_end(&self) -> &'static str {
        if self.text.contains("\r\n") {
            "\r\n"
        } else if self.text.contains('\r') {
            "\r"
        } else {
            "\n"
        }
    }
}

fn count_marks(row: &str) -> usize {
    row.chars().filter(|&character| is_mark(character)).count()
}

/// Returns `grid` with its marks replaced in turn by `new_marks`, and its spacing and its comments
/// unchanged.
fn overwrite_marks(grid: &str, new_marks: &str) -> String {
    let mut new_marks = new_marks.chars();
    let mut text = String::new();
    for line in grid.split_inclusive(['\n', '\r']) {
        let (content, comment) = split_comment(line);
        for character in content.chars() {
            if is_mark(character) {
                text.push(new_marks.next().unwrap_or(character));
            } else {
                text.push(character);
            }
        }
        text += comment;
    }
    text
}

/// Returns `new_rows`, each followed by the comment that the same row of `old_grid` has. The
/// comments of rows that are gone go to the last row.
fn with_comments_of(old_grid: &str, new_rows: &[String]) -> Vec<String> {
    let mut rows = new_rows.to_vec();
    let old_lines = old_grid.split(['\n', '\r']).filter(|line| !line.is_empty());
    for (index, line) in old_lines.enumerate() {
        let (_, comment) = split_comment(line);
        if !comment.is_empty() {
            rows[index.min(new_rows.len() - 1)] += &format!(" {comment}");
        }
    }
    rows
}

/// Writes `slots` as a Lua table, with one slot on each line.
fn slots_table(slots: &[Rect]) -> String {
    let mut table = "{\n".to_owned();
    for slot in slots {
        table += &format!(
            "    {{ x = {}, y = {}, width = {}, height = {} }},\n",
            lua_number(slot.x),
            lua_number(slot.y),
            lua_number(slot.width),
            lua_number(slot.height),
        );
    }
    table + "  }"
}

fn lua_number(length: f32) -> String {
    // Adding zero turns -0 into 0.
    (round_length(length) + 0.0).to_string()
}
