local merge = require "rules.merge"

return merge {
  title = "Double Up",
  creator = "Slidebox, after Gabriele Cirulli",
  family = "Matching",
  keywords = { "2048" },
  difficulty = 2,
  info = [[
    Every move slides all the tiles, and then a new 2 or 4 appears. The game is lost when nothing can move.

    Keep your largest tile in a corner, with the next largest beside it. The pillar stops tiles as the rim does, so
    it can hold a small tile still while you bring its partner round.
  ]],
  start = [[
    +  _  2  _  +
    _  4  _  8  _
    2  _  +  _  2
    _ 32  _ 16  _
    +  _  2  _  +
  ]],
  params = { { name = "target", default = 256, choices = { 128, 256, 512, 1024, 2048 } } },
  setup = function(params)
    local goal =
      "Slide all the tiles at once. Two of the same number merge into their sum: make a %d."
    return { goal = goal:format(params.target) }
  end,
}
