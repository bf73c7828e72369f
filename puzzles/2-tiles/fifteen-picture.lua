-- The layout is the one in Remco Schellekens's SHIMA.

local tiles = require "rules.tiles"

return tiles {
  title = "The Harbour",
  goal = "Put the picture together, with the hole at the bottom right.",
  creator = "After Remco Schellekens",
  keywords = { "15 puzzle", "photo" },
  difficulty = 1,
  info = [[
    Here the fifteen puzzle is cut from a picture of a harbour, and shuffled afresh for each game. Start with the
    sky, which from the left has the sun, the balloon, the spire and the windmill. Then work down to the water.
  ]],
  columns = 4,
  rows = 4,
  picture = "harbour.svg",
}
