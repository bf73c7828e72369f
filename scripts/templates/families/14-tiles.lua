local tiles = require "rules.tiles"

return tiles {
  title = "Numbered Tiles",
  goal = "Put the tiles in order, with the hole last.",
  start = [[
    4 1 3
    7 2 5
    0 8 6
  ]],
}
