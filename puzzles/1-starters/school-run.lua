local cars = require "rules.cars"

return cars {
  title = "School Run",
  goal = "Drive the starred car to the exit. Cars go only along their length.",
  creator = "Slidebox",
  keywords = { "rush hour", "traffic" },
  difficulty = 1,
  par = 10,
  proven = true,
  info = [[
    Cars and lorries go forwards and backwards, but never sideways. See which one blocks the exit, then which one
    blocks that, and start at the end of the chain.
  ]],
  start = [[
    B_C__
    B_CDD
    AAE_F
    _GE_F
    _GHH_
  ]],
  finish = [[
    .....
    .....
    ...AA
    .....
    .....
  ]],
}
