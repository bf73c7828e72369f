std = "lua54"
max_line_length = 120
exclude_files = { "target" }

-- Declarations have no bodies, so nothing reads their arguments or their class.
files["scripts/types"] = { unused_args = false, ignore = { "241/Board" } }
