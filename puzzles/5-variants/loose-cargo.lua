local tilt = require "rules.tilt"

return tilt {
  title = "Loose Cargo",
  goal = "Tilt the board, and everything slides until it is blocked. Bring the star to rest on its mark.",
  creator = "Slidebox",
  difficulty = 3,
  par = 20,
  start = [[
    _____
    _C__+
    +C+__
    _BBD_
    ___A_
  ]],
  finish = [[
    .....
    .....
    .A...
    .....
    .....
  ]],
}
