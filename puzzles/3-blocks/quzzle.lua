-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Quzzle",
  goal = "Move the big block to the top right corner.",
  creator = "Jim Lewis, 2004",
  keywords = { "klotski" },
  difficulty = 3,
  par = 84,
  proven = true,
  info = [[
    Jim Lewis fitted just nine blocks into a tray of four by five. The big one ends only two cells from where it
    starts, yet the shortest solution takes 84 moves. Do not be afraid to lead it away from its goal.
  ]],
  start = [[
    BBGG
    BBAH
    __AH
    CDDE
    CIIF
  ]],
  finish = [[
    ..BB
    ..BB
    ....
    ....
    ....
  ]],
}
