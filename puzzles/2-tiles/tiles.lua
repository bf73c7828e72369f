local tiles = require "rules.tiles"

return tiles {
  title = "Tiles of Any Size",
  goal = "Put the tiles in order, with the hole last.",
  creator = "After Noyes Chapman",
  keywords = { "15 puzzle", "8 puzzle", "24 puzzle", "numbers" },
  difficulty = 1,
  info = [[
    This is the fifteen puzzle on any board from 2×2 to 20×20. One method serves for them all: finish the top row or
    the left column, and what remains is a smaller puzzle.
  ]],
  params = {
    { name = "columns", default = 3, min = 2, max = 20 },
    { name = "rows", default = 3, min = 2, max = 20 },
  },
}
