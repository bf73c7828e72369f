//! The scripts in the manual are real ones.

use crate::support::load;

#[test]
fn every_lua_block_in_the_docs_loads_deals_and_has_a_legal_move() {
    let pages = [include_str!("../../README.md"), include_str!("../../docs/scripting.md")];
    let blocks = pages.iter().flat_map(|page| page.split("```lua").skip(1));
    let scripts: Vec<&str> = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(scripts.len() >= 5);
    for script in scripts {
        let puzzle = load(script);
        let (rules, position) = (&puzzle.rules, puzzle.deal(0).unwrap());
        let verdicts: Vec<_> =
            rules.candidates(&position).into_iter().map(|it| rules.judge(&position, it).unwrap()).collect();
        assert!(verdicts.iter().any(Result::is_ok), "{script}");
        assert_eq!(rules.outcome(&position).unwrap(), slidebox::puzzle::Outcome::Open, "{script}");
    }
}
