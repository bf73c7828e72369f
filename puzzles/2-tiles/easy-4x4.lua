-- The layout is the one in Remco Schellekens's SHIMA.

local tiles = require "rules.tiles"

return tiles {
  title = "Easy 4×4",
  goal = "Put the tiles in order, with the hole last.",
  creator = "Remco Schellekens",
  keywords = { "15 puzzle", "numbers" },
  difficulty = 0,
  par = 56,
  proven = true,
  info = [[
    This is the fifteen puzzle with the same deal every time, so you can work at bettering your count. Finish the
    top row, then the second, and do the last two together, column by column from the left. The last two tiles of a
    row have to go in as a pair.
  ]],
  start = "13 3 15 12/5 14 9 6/4 2 1 10/7 8 11 0",
}
