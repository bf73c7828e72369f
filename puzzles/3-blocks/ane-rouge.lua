-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "L'Âne Rouge",
  goal = "Lead the red donkey down to the gate.",
  creator = "Traditional, after J. H. Fleming, 1932",
  difficulty = 2,
  par = 81,
  start = [[
    ABBC
    ABBC
    DEEF
    DGHF
    _IJ_
  ]],
  finish = [[
    ....
    ....
    ....
    .BB.
    .BB.
  ]],
  looks = { B = { label = "♞" } },
}
