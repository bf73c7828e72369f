local hex = require "rules.hex"

return hex {
  title = "Honeycomb",
  goal = "Bring the star to its mark. Drag, or use ← and →, and Q, W, Z and X where a US keyboard has them.",
  creator = "Slidebox",
  family = "Hexagons",
  difficulty = 3,
  par = 30,
  proven = true,
  info = [[
    Blocks on a honeycomb slide six ways instead of four. Look along the slanting lines, where a block that seems
    wedged often has room.
  ]],
  start = [[
      A D D
     A A _ G
    C C E E G
     C _ B _
      _ F B
  ]],
  finish = [[
      . . .
     . . . A
    . . . A A
     . . . .
      . . .
  ]],
}
