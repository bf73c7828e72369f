std = "lua54"
-- StyLua wraps code at 100 columns. It cannot wrap the long strings in puzzles.
max_line_length = 120
exclude_files = { "target" }

-- The type declarations have empty bodies, so their arguments and the `Board` table are never read.
files["scripts/types"] = { unused_args = false, ignore = { "241/Board" } }
