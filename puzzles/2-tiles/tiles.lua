local tiles = require "rules.tiles"

return tiles {
  title = "Tiles of Any Size",
  goal = "Put the tiles in order, with the hole last.",
  creator = "After Noyes Chapman",
  difficulty = 1,
  params = {
    { name = "columns", default = 3, min = 2, max = 20 },
    { name = "rows", default = 3, min = 2, max = 20 },
  },
  setup = function(params)
    return { columns = params.columns, rows = params.rows }
  end,
}
