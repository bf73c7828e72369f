//! The library functions that the sandbox replaces, held to the ones in Lua itself.

use std::sync::Arc;

use mlua::Lua;

use super::Sandbox;
use crate::script::Source;

const HARNESS: &str = r#"
    local state, lines = 1, {}
    local function draw(count)
      state = state * 6364136223846793005 + 1442695040888963407
      return (state >> 33) % count + 1
    end
    local function pick(list) return list[draw(#list)] end
    local function jumble(parts, most)
      local text = ""
      for _ = 2, draw(most + 1) do text = text .. pick(parts) end
      return text
    end
    local function note(case, ...)
      local results = table.pack(...)
      for index = 1, results.n do results[index] = tostring(results[index]) end
      lines[#lines + 1] = case .. " -> " .. (... and table.concat(results, "|") or "error")
    end
"#;

fn assert_same_as_in_plain_lua(cases: &str) {
    let text = format!("{HARNESS}{cases}\nreturn lines");
    let expected: Vec<String> = Lua::new().load(&text).eval().unwrap();
    let sandbox = Sandbox::new(
        &Source {
            name: "cases.lua".into(),
            text,
        },
        crate::script::silence(),
    )
    .unwrap();
    let _budget = sandbox.budget.open(crate::puzzle::BudgetKind::Load);
    let lines: Vec<String> = sandbox
        .lua
        .unpack(sandbox.run(Arc::new(|_| Ok(None)), []).unwrap())
        .unwrap();
    assert!(lines.len() == expected.len() && lines.len() > 1000);
    for (line, expected) in lines.iter().zip(&expected) {
        assert_eq!(line, expected);
    }
}

#[test]
fn patterns_match_as_they_do_in_lua() {
    assert_same_as_in_plain_lua(
        r#"
        local ATOMS = { "a", "b", ".", "%a", "%d", "%s", "%W", "%p", "%u", "%x", "%c", "%g", "%l", "[ab]", "[^a]",
          "[a-c1]", "[]a]", "[%d-]", "[^%s%]]", "%(", "%%", "%." }
        local PARTS = { "%b()", "%f[%w]", "%f[^a]", "()", "(a*)", "(.-)", "(%w+)", "((.)b?)", "(.)%1", "$a" }
        for _, atom in ipairs(ATOMS) do
          for _, times in ipairs { "", "*", "+", "-", "?" } do PARTS[#PARTS + 1] = atom .. times end
        end
        for _ = 1, 3000 do
          local pattern = pick { "", "", "^" } .. jumble(PARTS, 4) .. pick { "", "", "$" }
          local text = jumble({ "a", "a", "b", "C", "1", " ", "(", ")", "]", "-", "%", ".", "\t" }, 10)
          local from, case = draw(16) - 6, ("%q in %q"):format(pattern, text)
          if not pattern:find("%(.*%(%.%)%%1") then
            note(case .. " find " .. from, pcall(string.find, text, pattern, from))
            note(case .. " plain", pcall(string.find, text, pattern:sub(1, 1), from, true))
            note(case .. " match", pcall(string.match, text, pattern))
            local with = pick { "<%0>", "%1%%", "", 7, { a = "A", b = false }, function(_, second) return second end }
            note(case .. " gsub", pcall(string.gsub, text, pattern, with, pick { 1, 2, 99 }))
            for first, second in text:gmatch(pattern, from) do note(case .. " gmatch", true, first, second) end
          end
        end
        for _, broken in ipairs { "(", "a)", "%", "[a", "[", "[^", "[%", "%b(", "%fa", "%1", "(%1)" } do
          note(broken, pcall(string.match, "a", broken))
        end
        note("bad replacement", pcall(string.gsub, "a", "a", "%2"))
        "#,
    );
}

#[test]
fn table_functions_behave_as_they_do_in_lua() {
    assert_same_as_in_plain_lua(
        r#"
        for _ = 1, 1000 do
          local list = {}
          for index = 1, draw(12) - 1 do list[index] = draw(9) end
          local a, b, c = draw(#list + 3) - 1, draw(#list + 1), draw(#list + 1)
          local function try(name, ...)
            local fine, result = pcall(table[name], list, ...)
            note(name, fine, result ~= list and result, table.unpack(list, 0, 14))
          end
          try("concat", ",", b, c)
          try("insert", a, 0)
          try("insert", 5)
          try("remove", draw(#list + 3) - 1)
          try("sort", pick { false, function(x, y) return x > y end } or nil)
          try("remove")
          try("move", a, b, c)
          note("rep", pcall(string.rep, pick { "", "ab" }, a - 1, pick { "", "-" }))
        end
        "#,
    );
}
