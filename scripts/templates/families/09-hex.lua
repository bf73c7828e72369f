local hex = require "rules.hex"

return hex {
  title = "Hexagons",
  goal = "Bring the star to its mark.",
  start = [[
      A _ _
     _ B _ _
    _ _ B _ _
     _ _ _ _
      _ _ _
  ]],
  finish = [[
      . . .
     . . . .
    . . . . .
     . . . .
      . . A
  ]],
}
