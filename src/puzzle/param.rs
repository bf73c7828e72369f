//! A choice that a puzzle offers the player, such as its size.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParamRange {
    Range(RangeInclusive<i32>),
    Choices(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    pub name: String,
    pub offer: ParamRange,
    /// The one in force, as a player would type it.
    pub value: String,
}

impl Param {
    /// The value after the present one, or the one before, if there is one.
    pub fn neighbour(&self, forward: bool) -> Option<String> {
        let by = if forward { 1 } else { -1 };
        match &self.offer {
            ParamRange::Range(range) => {
                let next = self.value.parse::<i32>().ok()?.checked_add(by)?;
                range.contains(&next).then(|| next.to_string())
            }
            ParamRange::Choices(choices) => {
                let place = choices.iter().position(|choice| *choice == self.value)?;
                choices.get(place.checked_add_signed(by as isize)?).cloned()
            }
        }
    }
}
