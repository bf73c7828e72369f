//! `string.find`, `string.match`, `string.gsub` and the step behind `string.gmatch`, built on a
//! pattern matcher that the budget can stop.

use mlua::{
    Error, FromLuaMulti, IntoLua, IntoLuaMulti, Lua, LuaString, MultiValue, Result, Table, Value,
};

use super::limits::{CALL_COST, MEMORY_LIMIT};
use super::pattern::{Capture, Caret, Match, Pattern, find_match};
use crate::puzzle::Budget;

/// A pattern with none of these bytes is plain text.
const SPECIAL_BYTES: &[u8] = b"^$*+?.([%-";

// What each kind of work costs, measured against one Lua instruction.
const INSTRUCTIONS_PER_BYTE_PARSED: usize = 4;
const BYTES_CHECKED_PER_INSTRUCTION: usize = 4;
const BYTES_SEARCHED_PER_INSTRUCTION: usize = 16;
const INSTRUCTIONS_PER_APPEND: usize = 2;

/// Adds the functions `find`, `match`, `scan` and `gsub` to the prelude's table of Rust functions.
pub fn add_string_functions(lua: &Lua, natives: &Table, budget: &Budget) -> Result<()> {
    let library = LibraryBuilder {
        lua,
        natives,
        budget,
    };
    library.add("find", |call, arguments| call.find(arguments))?;
    library.add("match", |call, arguments| call.first_match(arguments))?;
    library.add("scan", |call, arguments| call.scan(arguments))?;
    library.add("gsub", |call, arguments| call.gsub(arguments))
}

struct LibraryBuilder<'a> {
    lua: &'a Lua,
    natives: &'a Table,
    budget: &'a Budget,
}

impl LibraryBuilder<'_> {
    fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&StringCall, A) -> Result<R> + Send + 'static,
    ) -> Result<()> {
        let budget = self.budget.clone();
        let function = self.lua.create_function(move |lua, arguments| {
            let budget = &budget;
            body(&StringCall { lua, budget }, arguments)
        })?;
        self.natives.set(name, function)
    }
}

/// One call of a string function from Lua.
struct StringCall<'a> {
    lua: &'a Lua,
    budget: &'a Budget,
}

impl StringCall<'_> {
    /// `string.find(text, pattern, start, plain)`.
    fn find(
        &self,
        (text, pattern, start, plain): (LuaString, LuaString, Option<i64>, bool),
    ) -> Result<MultiValue> {
        let text = text.as_bytes();
        let pattern = pattern.as_bytes();
        let from = start_offset(start, text.len());
        self.charge_call(pattern.len() / BYTES_CHECKED_PER_INSTRUCTION)?;
        let found = if plain || !pattern.iter().any(|byte| SPECIAL_BYTES.contains(byte)) {
            self.search_plain(&pattern, &text, from)?
        } else {
            let pattern = self.parse(&pattern, Caret::Anchor)?;
            self.search(&pattern, &text, from, None)?
        };
        let Some(Match { whole, captures }) = found else {
            return Value::Nil.into_lua_multi(self.lua);
        };
        self.results(&[whole.start + 1, whole.end], &text, &captures)
    }

    /// `string.match(text, pattern, start)`.
    fn first_match(
        &self,
        (text, pattern, start): (LuaString, LuaString, Option<i64>),
    ) -> Result<MultiValue> {
        let text = text.as_bytes();
        let pattern = self.parse(&pattern.as_bytes(), Caret::Anchor)?;
        let from = start_offset(start, text.len());
        match self.search(&pattern, &text, from, None)? {
            Some(found) => self.results(&[], &text, &captures_or_whole(&found)),
            None => Value::Nil.into_lua_multi(self.lua),
        }
    }

    /// One step of `string.gmatch`. Returns the end of the next match followed by its captures, or
    /// nothing if there are no more matches.
    fn scan(
        &self,
        (text, pattern, start, previous_end): (LuaString, LuaString, Option<i64>, Option<usize>),
    ) -> Result<MultiValue> {
        let text = text.as_bytes();
        let pattern = self.parse(&pattern.as_bytes(), Caret::Literal)?;
        let from = start_offset(start, text.len());
        let Some(found) = self.search(&pattern, &text, from, previous_end)? else {
            return Ok(MultiValue::new());
        };
        self.results(&[found.whole.end], &text, &captures_or_whole(&found))
    }

    /// `string.gsub(text, pattern, replacement, max_count)`.
    fn gsub(
        &self,
        (text, pattern, replacement, max_count): (LuaString, LuaString, Value, Option<i64>),
    ) -> Result<(LuaString, i64)> {
        let text = text.as_bytes();
        let pattern = self.parse(&pattern.as_bytes(), Caret::Anchor)?;
        let mut max_count = max_count.unwrap_or(i64::MAX);
        if pattern.anchored {
            max_count = max_count.min(1);
        }

        let mut output = Vec::new();
        let mut count = 0;
        let mut from = 0;
        let mut previous_end = None;
        while count < max_count {
            let Some(found) = self.search(&pattern, &text, from, previous_end)? else {
                break;
            };
            self.append(&mut output, &text[from..found.whole.start])?;
            self.append_replacement(&mut output, &text, &found, &replacement)?;
            from = found.whole.end;
            previous_end = Some(found.whole.end);
            count += 1;
        }
        self.append(&mut output, &text[from..])?;
        Ok((self.lua.create_string(output)?, count))
    }

    /// Appends what `gsub` puts in place of one match. The `replacement` is a function or a
    /// template.
    fn append_replacement(
        &self,
        output: &mut Vec<u8>,
        text: &[u8],
        found: &Match,
        replacement: &Value,
    ) -> Result<()> {
        let captures = captures_or_whole(found);
        let value: Value = match replacement {
            Value::Function(function) => function.call(self.results(&[], text, &captures)?)?,
            template => {
                let template = self.replacement_text(template.clone())?;
                return self.append_template(output, text, found, &template.as_bytes());
            }
        };
        match value {
            Value::Nil | Value::Boolean(false) => self.append(output, &text[found.whole.clone()]),
            value => self.append(output, &self.replacement_text(value)?.as_bytes()),
        }
    }

    /// Appends a template, in which `%0` is the whole match, `%1` to `%9` are its captures, and
    /// `%%` is a percent sign.
    fn append_template(
        &self,
        output: &mut Vec<u8>,
        text: &[u8],
        found: &Match,
        mut template: &[u8],
    ) -> Result<()> {
        let invalid_escape = || Error::runtime("invalid use of '%' in a replacement string");
        let captures = captures_or_whole(found);
        while let Some(percent) = memchr::memchr(b'%', template) {
            self.append(output, &template[..percent])?;
            match template.get(percent + 1) {
                Some(b'%') => self.append(output, b"%")?,
                Some(b'0') => self.append(output, &text[found.whole.clone()])?,
                Some(digit @ b'1'..=b'9') => {
                    let capture = captures.get(usize::from(digit - b'1'));
                    self.append_capture(output, text, capture.ok_or_else(invalid_escape)?)?;
                }
                _ => return Err(invalid_escape()),
            }
            template = &template[percent + 2..];
        }
        self.append(output, template)
    }

    fn append_capture(&self, output: &mut Vec<u8>, text: &[u8], capture: &Capture) -> Result<()> {
        match capture {
            Capture::Text(range) => self.append(output, &text[range.clone()]),
            Capture::Position(offset) => self.append(output, (offset + 1).to_string().as_bytes()),
        }
    }

    /// Lua's allocator does not see the `output` buffer, and replacement functions can nest any
    /// number of such buffers. Charging for each byte keeps their total near the memory limit.
    fn append(&self, output: &mut Vec<u8>, bytes: &[u8]) -> Result<()> {
        if output.len() + bytes.len() > MEMORY_LIMIT {
            return Err(Error::MemoryError(String::new()));
        }
        let cost = INSTRUCTIONS_PER_APPEND + bytes.len();
        self.budget.charge(cost).map_err(Error::runtime)?;
        output.extend_from_slice(bytes);
        Ok(())
    }

    /// Converts a string or a number to a string. Any other value is an error.
    fn replacement_text(&self, value: Value) -> Result<LuaString> {
        let type_name = value.type_name();
        match self.lua.coerce_string(value)? {
            Some(text) => Ok(text),
            None => Err(Error::runtime(format!(
                "invalid replacement value (a {type_name})"
            ))),
        }
    }

    fn parse(&self, pattern: &[u8], caret: Caret) -> Result<Pattern> {
        self.charge_call(INSTRUCTIONS_PER_BYTE_PARSED * pattern.len())?;
        Pattern::parse(pattern, caret).map_err(Error::runtime)
    }

    fn search(
        &self,
        pattern: &Pattern,
        text: &[u8],
        from: usize,
        previous_end: Option<usize>,
    ) -> Result<Option<Match>> {
        // The matcher charges for its own work.
        self.charge_call(0)?;
        find_match(pattern, text, from, previous_end, self.budget).map_err(Error::runtime)
    }

    fn search_plain(&self, needle: &[u8], text: &[u8], from: usize) -> Result<Option<Match>> {
        let distance = match text.get(from..) {
            Some(rest) => memchr::memmem::find(rest, needle),
            None => None,
        };
        let bytes_searched = distance.unwrap_or(text.len());
        self.charge_call(bytes_searched / BYTES_SEARCHED_PER_INSTRUCTION)?;
        let Some(distance) = distance else {
            return Ok(None);
        };
        let start = from + distance;
        Ok(Some(Match {
            whole: start..start + needle.len(),
            captures: Vec::new(),
        }))
    }

    /// Lists some positions in `text`, followed by the value of each capture.
    fn results(
        &self,
        positions: &[usize],
        text: &[u8],
        captures: &[Capture],
    ) -> Result<MultiValue> {
        let mut values = MultiValue::with_capacity(positions.len() + captures.len());
        for position in positions {
            values.push_back(position.into_lua(self.lua)?);
        }
        for capture in captures {
            values.push_back(self.capture_value(text, capture)?);
        }
        Ok(values)
    }

    fn capture_value(&self, text: &[u8], capture: &Capture) -> Result<Value> {
        match capture {
            Capture::Text(range) => {
                let captured = self.lua.create_string(&text[range.clone()])?;
                Ok(Value::String(captured))
            }
            Capture::Position(offset) => (offset + 1).into_lua(self.lua),
        }
    }

    /// Charges for one call into Rust, and for `extra_instructions` more.
    fn charge_call(&self, extra_instructions: usize) -> Result<()> {
        let cost = CALL_COST + extra_instructions;
        self.budget.charge(cost).map_err(Error::runtime)
    }
}

/// Lua treats a pattern that has no captures as if it were all one capture.
fn captures_or_whole(found: &Match) -> Vec<Capture> {
    if found.captures.is_empty() {
        vec![Capture::Text(found.whole.clone())]
    } else {
        found.captures.clone()
    }
}

/// Converts Lua's start position to a byte offset. The position counts from 1 or, if it is
/// negative, back from the end of the text.
fn start_offset(start: Option<i64>, text_length: usize) -> usize {
    let start = start.unwrap_or(1);
    let distance = usize::try_from(start.unsigned_abs()).unwrap_or(usize::MAX);
    if start < 0 {
        text_length.saturating_sub(distance)
    } else {
        distance.saturating_sub(1)
    }
}
