//! Checks that the library functions that the sandbox replaces behave like the ones in Lua itself.

use mlua::Lua;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::Sandbox;
use crate::script::inputs::{Source, no_modules, silent_log};
use crate::script::write::quoted;

/// Lua code that defines `record(label, succeeded, ...)`, which adds the results of a `pcall` to
/// the list `lines`. The wording of an error is left out, because the sandbox has its own.
const RECORDER: &str = r#"
    local lines = {}
    local function record(label, succeeded, ...)
      local results = table.pack(...)
      for index = 1, results.n do
        results[index] = tostring(results[index])
      end
      local outcome = succeeded and table.concat(results, "|") or "error"
      lines[#lines + 1] = label .. " -> " .. outcome
    end
"#;

/// Runs Lua code that calls `record`, both in the sandbox and in plain Lua, and compares the two.
#[track_caller]
fn assert_same_as_in_plain_lua(code: &str) {
    let text = format!("{RECORDER}{code}\nreturn lines");
    let expected: Vec<String> = Lua::new().load(&text).eval().unwrap();
    assert!(!expected.is_empty(), "nothing was recorded");

    let name = "case.lua".into();
    let sandbox = Sandbox::new(&Source { name, text }, silent_log()).unwrap();
    let returned = sandbox.run(no_modules()).unwrap();
    let actual: Vec<String> = sandbox.lua.unpack(returned).unwrap();
    assert_eq!(actual, expected);
}

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Pattern items that match one byte, and so can take a quantifier.
const CLASSES: &[&str] = &[
    "a", "b", ".", "%a", "%d", "%s", "%W", "%p", "%u", "%x", "%c", "%g", "%l", "[ab]", "[^a]",
    "[a-c1]", "[]a]", "[%d-]", "[^%s%]]", "%(", "%%", "%.",
];
const QUANTIFIERS: &[&str] = &["", "*", "+", "-", "?"];
const OTHER_ITEMS: &[&str] = &[
    "%b()", "%f[%w]", "%f[^a]", "()", "(a*)", "(.-)", "(%w+)", "((.)b?)", "(.)%1", "$a",
];
const TEXT_CHARACTERS: &[char] = &[
    'a', 'a', 'b', 'C', '1', ' ', '(', ')', ']', '-', '%', '.', '\t',
];
/// Lua source for the third argument of `gsub`.
const REPLACEMENTS: &[&str] = &[
    "'<%0>'",
    "'%1%%'",
    "''",
    "7",
    "{ a = 'A', b = false }",
    "function(_, second) return second end",
];

fn pattern_item() -> impl Strategy<Value = String> {
    let repeated = (select(CLASSES), select(QUANTIFIERS))
        .prop_map(|(class, quantifier)| format!("{class}{quantifier}"));
    let other = select(OTHER_ITEMS).prop_map(String::from);
    prop_oneof![5 => repeated, 1 => other]
}

prop_compose! {
    fn pattern()(
        start in select(&["", "", "^"]),
        items in vec(pattern_item(), 0..=4),
        end in select(&["", "", "$"]),
    ) -> String {
        format!("{start}{}{end}", items.concat())
    }
}

fn subject_text() -> impl Strategy<Value = String> {
    vec(select(TEXT_CHARACTERS), 0..=10).prop_map(String::from_iter)
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn patterns_match_as_they_do_in_lua(
        pattern in pattern(),
        text in subject_text(),
        start in -5..=10,
        replacement in select(REPLACEMENTS),
        max_count in select(&[1, 2, 99]),
    ) {
        let pattern = quoted(&pattern);
        let text = quoted(&text);
        assert_same_as_in_plain_lua(&format!(
            "local text, pattern = {text}, {pattern}
            record('find', pcall(string.find, text, pattern, {start}))
            record('plain find', pcall(string.find, text, pattern:sub(1, 1), {start}, true))
            record('match', pcall(string.match, text, pattern))
            record('gsub', pcall(string.gsub, text, pattern, {replacement}, {max_count}))
            for first, second in text:gmatch(pattern, {start}) do
              record('gmatch', true, first, second)
            end"
        ));
    }
}

#[test]
fn malformed_patterns_fail_as_they_do_in_lua() {
    for pattern in [
        "(", "a)", "%", "[a", "[", "[^", "[%", "%b(", "%fa", "%1", "(%1)",
    ] {
        assert_same_as_in_plain_lua(&format!(
            "record('{pattern}', pcall(string.match, 'a', '{pattern}'))"
        ));
    }
}

#[test]
fn a_replacement_that_names_a_missing_capture_fails_as_it_does_in_lua() {
    assert_same_as_in_plain_lua("record('gsub', pcall(string.gsub, 'a', 'a', '%2'))");
}

/// A list, and the arguments for a series of `table` functions that are called on it.
#[derive(Debug)]
struct TableCase {
    items: Vec<u8>,
    /// A position for `insert` and `move`, which may be out of bounds at either end.
    insert_at: usize,
    /// A position for `remove`, which may be out of bounds at either end.
    remove_at: usize,
    /// Two positions for `concat` and `move`, which may be just past the end of the list.
    first: usize,
    second: usize,
    /// Lua source for the second argument of `sort`.
    comparison: &'static str,
}

prop_compose! {
    fn table_case()(items in vec(1..=9_u8, 0..=11))(
        insert_at in 0..=items.len() + 2,
        remove_at in 0..=items.len() + 2,
        first in 1..=items.len() + 1,
        second in 1..=items.len() + 1,
        comparison in select(&["nil", "function(x, y) return x > y end"]),
        items in Just(items),
    ) -> TableCase {
        TableCase { items, insert_at, remove_at, first, second, comparison }
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn table_functions_behave_as_they_do_in_lua(case in table_case()) {
        let TableCase { items, insert_at, remove_at, first, second, comparison } = case;
        let items: Vec<String> = items.iter().map(u8::to_string).collect();
        let items = items.join(", ");
        assert_same_as_in_plain_lua(&format!(
            "local list = {{ {items} }}
            local function try(name, ...)
              local succeeded, result = pcall(table[name], list, ...)
              record(name, succeeded, result ~= list and result, table.unpack(list, 0, 14))
            end
            try('concat', ',', {first}, {second})
            try('insert', {insert_at}, 0)
            try('insert', 5)
            try('remove', {remove_at})
            try('sort', {comparison})
            try('remove')
            try('move', {insert_at}, {first}, {second})"
        ));
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn string_rep_behaves_as_it_does_in_lua(
        text in select(&["", "ab"]),
        count in -1..=12,
        separator in select(&["", "-"]),
    ) {
        assert_same_as_in_plain_lua(&format!(
            "record('rep', pcall(string.rep, '{text}', {count}, '{separator}'))"
        ));
    }
}
