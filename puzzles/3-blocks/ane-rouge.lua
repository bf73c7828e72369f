-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "L'Âne Rouge",
  goal = "Lead the red donkey down to the gate.",
  creator = "Traditional, after J. H. Fleming, 1932",
  keywords = { "klotski" },
  difficulty = 2,
  par = 81,
  proven = true,
  info = [[
    The name is French for the red donkey, and the puzzle is a variant of J. H. Fleming's of 1932. The hard part is
    getting the donkey past the wide block. Keep the small squares in pairs, since a pair can stand in for a long
    block either way round.
  ]],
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
  numbers = false,
  looks = { B = { picture = "donkey.svg" } },
}
