//! `string.find`, `match` and `gsub`, and the step behind `gmatch`, on the matcher that can be stopped.

use mlua::{Error, IntoLua, IntoLuaMulti, Lua, LuaString, MultiValue, Result, Table, Value};

use super::pattern::{Capture, Match, Pattern};
use super::{CALL_COST, MEMORY_LIMIT};
use crate::puzzle::Budget;

pub fn functions(lua: &Lua, budget: &Budget) -> Result<Table> {
    let functions = lua.create_table()?;
    macro_rules! export {
        ($($name:literal => $function:ident),*) => {$(
            let own = budget.clone();
            let function = move |lua: &Lua, arguments| Strings { lua, budget: &own }.$function(arguments);
            functions.set($name, lua.create_function(function)?)?;
        )*};
    }
    export!("find" => find, "match" => first_match, "scan" => scan, "gsub" => gsub);
    Ok(functions)
}

struct Strings<'a> {
    lua: &'a Lua,
    budget: &'a Budget,
}

impl Strings<'_> {
    fn find(
        &self,
        (text, pattern, from, plain): (LuaString, LuaString, Option<i64>, bool),
    ) -> Result<MultiValue> {
        let (text, pattern) = (text.as_bytes(), pattern.as_bytes());
        let from = offset(from, text.len());
        self.charge(pattern.len() / 4)?;
        let found = if plain || !pattern.iter().any(|byte| b"^$*+?.([%-".contains(byte)) {
            let start = text
                .get(from..)
                .and_then(|rest| memchr::memmem::find(rest, &pattern));
            self.charge(start.unwrap_or(text.len()) / 16)?;
            start.map(|start| Match {
                whole: from + start..from + start + pattern.len(),
                captures: Vec::new(),
            })
        } else {
            self.search(&self.compile(&pattern, true)?, &text, from, None)?
        };
        let Some(Match { whole, captures }) = found else {
            return Value::Nil.into_lua_multi(self.lua);
        };
        (whole.start + 1, whole.end, self.values(&text, &captures)?).into_lua_multi(self.lua)
    }

    fn first_match(
        &self,
        (text, pattern, from): (LuaString, LuaString, Option<i64>),
    ) -> Result<MultiValue> {
        let (text, pattern) = (text.as_bytes(), self.compile(&pattern.as_bytes(), true)?);
        match self.search(&pattern, &text, offset(from, text.len()), None)? {
            Some(found) => self.values(&text, &captures_or_whole(&found)),
            None => Value::Nil.into_lua_multi(self.lua),
        }
    }

    /// Where the next match ends, then its captures.
    fn scan(
        &self,
        arguments: (LuaString, LuaString, Option<i64>, Option<usize>),
    ) -> Result<MultiValue> {
        let (text, pattern, from, last_end) = arguments;
        let (text, pattern) = (text.as_bytes(), self.compile(&pattern.as_bytes(), false)?);
        match self.search(&pattern, &text, offset(from, text.len()), last_end)? {
            Some(found) => (
                found.whole.end,
                self.values(&text, &captures_or_whole(&found))?,
            )
                .into_lua_multi(self.lua),
            None => Ok(MultiValue::new()),
        }
    }

    fn gsub(
        &self,
        (text, pattern, with, most): (LuaString, LuaString, Value, Option<i64>),
    ) -> Result<(LuaString, i64)> {
        let (text, pattern) = (text.as_bytes(), self.compile(&pattern.as_bytes(), true)?);
        let most = most
            .unwrap_or(i64::MAX)
            .min(if pattern.anchored { 1 } else { i64::MAX });
        let (mut out, mut last_end, mut count) = (Vec::new(), None, 0);
        while count < most
            && let Some(found) = self.search(&pattern, &text, last_end.unwrap_or(0), last_end)?
        {
            self.append(&mut out, &text[last_end.unwrap_or(0)..found.whole.start])?;
            self.replace(&mut out, &text, &found, &with)?;
            (last_end, count) = (Some(found.whole.end), count + 1);
        }
        self.append(&mut out, &text[last_end.unwrap_or(0)..])?;
        Ok((self.lua.create_string(out)?, count))
    }

    fn replace(&self, out: &mut Vec<u8>, text: &[u8], found: &Match, with: &Value) -> Result<()> {
        let captures = captures_or_whole(found);
        let replacement: Value = match with {
            Value::Table(table) => table.get(self.value(text, &captures[0])?)?,
            Value::Function(function) => function.call(self.values(text, &captures)?)?,
            template => {
                return self.expand(
                    out,
                    text,
                    found,
                    &self.text_of(template.clone())?.as_bytes(),
                );
            }
        };
        match replacement {
            Value::Nil | Value::Boolean(false) => self.append(out, &text[found.whole.clone()]),
            replacement => self.append(out, &self.text_of(replacement)?.as_bytes()),
        }
    }

    fn expand(
        &self,
        out: &mut Vec<u8>,
        text: &[u8],
        found: &Match,
        mut template: &[u8],
    ) -> Result<()> {
        let captures = captures_or_whole(found);
        while let Some(escape) = memchr::memchr(b'%', template) {
            self.append(out, &template[..escape])?;
            let numbered =
                |digit: u8| captures.get(usize::from(digit).checked_sub(usize::from(b'1'))?);
            match template
                .get(escape + 1)
                .map(|&byte| (byte, numbered(byte).filter(|_| byte <= b'9')))
            {
                Some((b'%', _)) => self.append(out, b"%")?,
                Some((b'0', _)) => self.append(out, &text[found.whole.clone()])?,
                Some((_, Some(Capture::Text(range)))) => self.append(out, &text[range.clone()])?,
                Some((_, Some(Capture::Offset(at)))) => {
                    self.append(out, (at + 1).to_string().as_bytes())?
                }
                _ => return Err(Error::runtime("invalid use of '%' in a replacement string")),
            }
            template = &template[escape + 2..];
        }
        self.append(out, template)
    }

    /// Lua's allocator does not see this buffer, and replacement functions can nest any number of them.
    /// Charging by the byte keeps their total near the memory limit.
    fn append(&self, out: &mut Vec<u8>, more: &[u8]) -> Result<()> {
        if out.len() + more.len() > MEMORY_LIMIT {
            return Err(Error::MemoryError(String::new()));
        }
        self.budget.charge(2 + more.len()).map_err(Error::runtime)?;
        out.extend_from_slice(more);
        Ok(())
    }

    fn text_of(&self, value: Value) -> Result<LuaString> {
        let kind = value.type_name();
        self.lua
            .coerce_string(value)?
            .ok_or_else(|| Error::runtime(format!("invalid replacement value (a {kind})")))
    }

    fn compile(&self, pattern: &[u8], may_anchor: bool) -> Result<Pattern> {
        self.charge(4 * pattern.len())?;
        Pattern::new(pattern, may_anchor).map_err(Error::runtime)
    }

    fn search(
        &self,
        pattern: &Pattern,
        text: &[u8],
        from: usize,
        last_end: Option<usize>,
    ) -> Result<Option<Match>> {
        self.charge(0)?;
        pattern
            .search(text, from, last_end, self.budget)
            .map_err(Error::runtime)
    }

    fn values(&self, text: &[u8], captures: &[Capture]) -> Result<MultiValue> {
        captures
            .iter()
            .map(|capture| self.value(text, capture))
            .collect()
    }

    fn value(&self, text: &[u8], capture: &Capture) -> Result<Value> {
        match capture {
            Capture::Text(range) => self
                .lua
                .create_string(&text[range.clone()])
                .map(Value::String),
            Capture::Offset(at) => (at + 1).into_lua(self.lua),
        }
    }

    fn charge(&self, work: usize) -> Result<()> {
        self.budget.charge(CALL_COST + work).map_err(Error::runtime)
    }
}

fn captures_or_whole(found: &Match) -> Vec<Capture> {
    if found.captures.is_empty() {
        vec![Capture::Text(found.whole.clone())]
    } else {
        found.captures.clone()
    }
}

/// Lua's starting position, which counts from 1 or back from the end, as an offset.
fn offset(position: Option<i64>, length: usize) -> usize {
    let position = position.unwrap_or(1);
    let distance = usize::try_from(position.unsigned_abs()).unwrap_or(usize::MAX);
    if position < 0 {
        length.saturating_sub(distance)
    } else {
        distance.saturating_sub(1)
    }
}
