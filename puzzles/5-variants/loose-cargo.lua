local tilt = require "rules.tilt"

return tilt {
  title = "Loose Cargo",
  goal = "Tilt the board, and everything slides until it is blocked. Bring the star to rest on its mark.",
  creator = "Slidebox",
  family = "Tilting",
  difficulty = 3,
  par = 20,
  proven = true,
  info = [[
    Every tilt moves all the cargo at once. The star stops only against something, so ask what must lie beside the
    mark on the last tilt.
  ]],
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
