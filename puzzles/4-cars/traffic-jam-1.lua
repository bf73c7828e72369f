-- The layout is the one in Remco Schellekens's SHIMA.

local traffic = require "_traffic"

return traffic {
  title = "Traffic Jam 1",
  goal = "Bring the red car to the bottom right corner. Every piece slides any way.",
  creator = "After Babcock, 1928",
  difficulty = 3,
  par = 43,
  proven = true,
  info = [[
    This is the shortest of seven jams based on Babcock's puzzle of 1928. Every piece may slide any way, whichever
    way it faces. Bring the two empty cells together in front of the red car before each step.
  ]],
  start = [[
    XXBDCC
    XXFNHH
    __PROO
    MMISSA
    MIISAA
  ]],
  finish = [[
    ......
    ......
    ......
    ....XX
    ....XX
  ]],
}
