local torus = require "rules.torus"

return torus {
  title = "Sixteen",
  goal = "Slide whole rows and columns until the tiles are in order. What leaves by one edge comes back by the other.",
  creator = "As in Simon Tatham's puzzles",
  difficulty = 2,
  params = {
    { name = "columns", default = 4, min = 2, max = 20 },
    { name = "rows", default = 4, min = 2, max = 20 },
  },
  setup = function(params)
    return { columns = params.columns, rows = params.rows }
  end,
}
