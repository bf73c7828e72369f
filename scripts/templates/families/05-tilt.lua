local tilt = require "rules.tilt"

return tilt {
  title = "Tilting",
  goal = "Tilt the board to bring the star to rest on its mark.",
  start = [[
    A__+
    _B__
    ____
    +___
  ]],
  finish = [[
    ....
    ....
    ....
    .A..
  ]],
}
