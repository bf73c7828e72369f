local torus = require "rules.torus"

return torus {
  title = "Sixteen",
  goal = "Slide whole rows and columns until the tiles are in order. What leaves by one edge comes back by the other.",
  creator = "As in Simon Tatham's puzzles",
  family = "Loops",
  keywords = { "16", "torus" },
  difficulty = 2,
  info = [[
    There is no hole, so a tile never moves alone. Solve the rows from the top. To place a tile without harming
    those already done, shift a column, slide the tile into it, and shift the column back.
  ]],
  params = {
    { name = "columns", default = 4, min = 2, max = 20 },
    { name = "rows", default = 4, min = 2, max = 20 },
  },
}
