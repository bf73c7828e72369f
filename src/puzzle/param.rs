//! A choice that a puzzle offers the player, such as its size.

use std::ops::RangeInclusive;

/// The values that a param may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParamRange {
    /// Any whole number in this range.
    Range(RangeInclusive<i32>),
    /// Any one of these words.
    Choices(Vec<String>),
}

/// A choice that a puzzle offers the player, with the value that the puzzle was loaded with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    /// The name under which the script declared the param.
    pub name: String,
    /// The values that the player may choose from.
    pub range: ParamRange,
    /// The current value, as a player would type it.
    pub value: String,
    /// Whether the current value is the one that the script gives as the default.
    pub is_default: bool,
}

impl Param {
    /// Whether the player may choose `value`, which is written as they would type it.
    pub fn allows(&self, value: &str) -> bool {
        match &self.range {
            ParamRange::Range(range) => value.parse().is_ok_and(|number| range.contains(&number)),
            ParamRange::Choices(choices) => choices.iter().any(|choice| choice == value),
        }
    }

    /// The value after the current one if `forward` is true, or else the value before it. `None`
    /// means that there are no more values in that direction.
    pub fn neighbour(&self, forward: bool) -> Option<String> {
        let offset: i32 = if forward { 1 } else { -1 };
        match &self.range {
            ParamRange::Range(range) => {
                let current: i32 = self.value.parse().ok()?;
                let next = current.checked_add(offset)?;
                if range.contains(&next) {
                    Some(next.to_string())
                } else {
                    None
                }
            }
            ParamRange::Choices(choices) => {
                let current = choices.iter().position(|choice| *choice == self.value)?;
                let next = current.checked_add_signed(offset as isize)?;
                choices.get(next).cloned()
            }
        }
    }
}
