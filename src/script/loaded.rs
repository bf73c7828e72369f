//! A script that has been run, and has returned a puzzle or a pack of them.

use mlua::Value;

use super::field::{Field, Read};
use super::locator::Locator;
use super::vm::{Made, Origin, Session};
use super::{Diagnostics, Log, Params, Pictures, Resolver, Source, locate, silence};
use crate::puzzle::Puzzle;

pub struct Script {
    session: Session,
    locator: Locator,
    made: Made,
    pub pack_title: Option<String>,
    /// Each a puzzle, or a function that makes one. Empty if the script is no pack.
    entries: Vec<Value>,
}

impl Script {
    pub fn run(
        source: &Source,
        resolver: Resolver,
        params: &Params,
        log: Log,
    ) -> Result<Self, Diagnostics> {
        let ((session, made), locator) = (
            Session::start(source, resolver, params, log)?,
            Locator::new(source),
        );
        let list = made
            .value
            .as_ref()
            .ok()
            .filter(|it| it.as_table().is_some_and(|list| list.raw_len() > 0));
        let pack = list
            .map(|list| read_pack(&Field::root(list.clone())))
            .transpose();
        let (pack_title, entries) = pack
            .map_err(|it| Diagnostics(locate(&locator, vec![it])))?
            .unwrap_or_default();
        Ok(Self {
            session,
            locator,
            made,
            pack_title,
            entries,
        })
    }

    /// How many puzzles it has, if it is a pack.
    pub fn pack_size(&self) -> Option<usize> {
        Some(self.entries.len()).filter(|&size| size > 0)
    }

    /// `index` counts from 0, and means nothing unless this is a pack.
    pub fn puzzle(&self, index: usize, pictures: Option<Pictures>) -> Result<Puzzle, Diagnostics> {
        let again = move |it: &Origin| {
            Self::run(&it.source, it.resolver.clone(), &it.params, silence())?.puzzle(index, None)
        };
        let Some(entry) = self.entries.get(index) else {
            return self
                .session
                .puzzle(self.made.clone(), again, &self.locator, pictures);
        };
        let mut made = self.session.make(|sandbox| match entry {
            Value::Function(function) => sandbox.call(function, ()),
            table => Ok(table.clone()),
        });
        let number = |caller: Option<usize>| self.locator.number_at(caller?);
        let own = self
            .made
            .remarks
            .iter()
            .filter(|it| number(it.caller).is_none_or(|it| it == index + 1));
        made.remarks.extend(own.cloned());
        self.session
            .puzzle(made, again, &self.locator.numbered(index + 1), pictures)
    }
}

fn read_pack(pack: &Field) -> Read<(Option<String>, Vec<Value>)> {
    let mut entries = Vec::new();
    for entry in pack
        .entries()?
        .into_iter()
        .filter(|entry| entry.key() != "title")
    {
        if entry.index() != Some(entries.len() as i64 + 1) {
            return Err(entry.problem(
                "has no place in a pack, which is a list of puzzles and may have a title",
            ));
        }
        entries.push(entry.value);
    }
    Ok((pack.optional("title", |title| title.text())?, entries))
}
