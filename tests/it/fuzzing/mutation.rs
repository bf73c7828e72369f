//! Runs a check on many damaged copies of a valid sample, and shrinks any copy that fails it.

use std::cell::Cell;
use std::fmt;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

/// The number of cases for each sample, unless `SLIDEBOX_FUZZ` gives another.
const DEFAULT_CASES: u32 = 150;

/// The least percentage of cases that must be accepted. Input that is always rejected at the first
/// step would test nothing beyond that step.
const MIN_PERCENT_ACCEPTED: u32 = 10;

/// Text that means something to at least one of the parsers.
#[rustfmt::skip]
const TOKENS: &[&str] = &[
    " ", "\n", "\r\n", "/", ".", ":", ",", "#", "_", "+", "A", "Z", "0", "9", "-", "(", ")", "[",
    "]", "%", "%b", "%f", "*", "?", "^", "$", "=", "\"", "'", "é", "\0", "\u{feff}",
    "99999999999999999999", "start:", "]]", "}", " R2U ", " *:U ",
];

/// Sets of characters that can stand in for each other without breaking a file's syntax: digits,
/// the cells of a grid, and the directions of square and hexagonal boards.
const SIMILAR_BYTES: [&[u8]; 4] = [b"0123456789", b"ABC_.+", b"UDLR", b"EW"];

/// The longest run of the sample that one mutation copies elsewhere, in bytes.
const MAX_COPIED: usize = 30;

/// What the code under test made of an input. Either verdict is correct behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The input was understood, and the check went on to test the result.
    Accepted,
    /// The input was refused or ignored.
    Rejected,
}

/// The replacement of a few bytes with others.
#[derive(Clone, Debug)]
struct Mutation {
    offset: usize,
    removed: usize,
    inserted: Vec<u8>,
}

/// A damaged copy of the sample. A failure shows it as text.
struct Input(Vec<u8>);

impl fmt::Debug for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "b\"{}\"", self.0.escape_ascii())
    }
}

/// Calls `check`, which panics if something is wrong, on `sample` and on mutations of it.
///
/// The sample itself must be accepted, and so must a fair share of the mutations.
pub fn fuzz(sample: &'static str, check: impl Fn(&[u8]) -> Verdict) {
    fuzz_bytes(sample.as_bytes(), check);
}

/// Does what [`fuzz`] does, for a sample that is not text.
pub fn fuzz_bytes(sample: &'static [u8], check: impl Fn(&[u8]) -> Verdict) {
    let verdict = check(sample);
    assert_eq!(verdict, Verdict::Accepted, "{}", sample.escape_ascii());

    let cases = case_count();
    let mut runner = TestRunner::new(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    });
    let accepted = Cell::new(0);
    let result = runner.run(&mutated(sample), |Input(bytes)| {
        if check(&bytes) == Verdict::Accepted {
            accepted.set(accepted.get() + 1);
        }
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    let accepted = accepted.get();
    println!("{accepted} of {cases} mutations were accepted");
    let percent_accepted = 100 * accepted / cases;
    assert!(percent_accepted >= MIN_PERCENT_ACCEPTED, "too few accepted");
}

fn case_count() -> u32 {
    match std::env::var("SLIDEBOX_FUZZ") {
        Ok(cases) => cases.parse().expect("SLIDEBOX_FUZZ is a number of cases"),
        Err(_) => DEFAULT_CASES,
    }
}

/// Copies of `sample` with up to four mutations. Most have only one, since those load most often.
fn mutated(sample: &'static [u8]) -> impl Strategy<Value = Input> {
    let mutations = prop_oneof![
        prop::collection::vec(mutation(sample), 1),
        prop::collection::vec(mutation(sample), 1..=4),
    ];
    mutations.prop_map(move |mutations| apply(sample, mutations))
}

fn mutation(sample: &'static [u8]) -> impl Strategy<Value = Mutation> {
    prop_oneof![
        1 => select(similar_byte_mutations(sample)),
        2 => arbitrary_mutation(sample),
    ]
}

/// Every way to replace one byte with a similar one. These tend to get past the parser, to the
/// code that checks what the input means.
fn similar_byte_mutations(sample: &[u8]) -> Vec<Mutation> {
    let mut mutations = Vec::new();
    for (offset, byte) in sample.iter().enumerate() {
        let Some(similar) = SIMILAR_BYTES.iter().find(|set| set.contains(byte)) else {
            continue;
        };
        for &replacement in similar.iter().filter(|other| *other != byte) {
            mutations.push(Mutation {
                offset,
                removed: 1,
                inserted: vec![replacement],
            });
        }
    }
    mutations
}

fn arbitrary_mutation(sample: &'static [u8]) -> impl Strategy<Value = Mutation> {
    let removed = select(&[0, 1, 1, 9][..]);
    let parts = (0..=sample.len(), removed, inserted_bytes(sample));
    parts.prop_map(|(offset, removed, inserted)| Mutation {
        offset,
        removed,
        inserted,
    })
}

/// Nothing, a token, any one byte, or a run of the sample.
fn inserted_bytes(sample: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
    let copied = (0..sample.len(), 0..MAX_COPIED).prop_map(move |(start, length)| {
        let end = sample.len().min(start + length);
        sample[start..end].to_vec()
    });
    prop_oneof![
        1 => Just(Vec::new()),
        3 => select(TOKENS).prop_map(Vec::from),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
        1 => copied,
    ]
}

fn apply(sample: &[u8], mutations: Vec<Mutation>) -> Input {
    let mut bytes = sample.to_vec();
    for mutation in mutations {
        // An earlier mutation may have made the text shorter.
        let start = bytes.len().min(mutation.offset);
        let end = bytes.len().min(start + mutation.removed);
        bytes.splice(start..end, mutation.inserted);
    }
    Input(bytes)
}

#[test]
#[should_panic(expected = "too few accepted")]
fn a_check_that_rejects_nearly_every_mutation_fails() {
    const SAMPLE: &str = "only this 1";
    fuzz(SAMPLE, |bytes| {
        if bytes == SAMPLE.as_bytes() {
            Verdict::Accepted
        } else {
            Verdict::Rejected
        }
    });
}
