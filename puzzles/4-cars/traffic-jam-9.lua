-- The layout is the one in Remco Schellekens's SHIMA.

local traffic = require "_traffic"

return traffic {
  title = "Traffic Jam 9",
  goal = "Bring the red car to the bottom right corner. Every piece slides any way.",
  creator = "After Babcock, 1928",
  difficulty = 3,
  par = 78,
  proven = true,
  info = [[
    The red car has room for a first step in this layout for Babcock's puzzle of 1928. After that every step must be
    earned. Keep some scooters near it, since they can slip round its corners.
  ]],
  start = [[
    XX_MMI
    XX_MII
    BNCCSS
    DFHHSA
    RPOOAA
  ]],
  finish = [[
    ......
    ......
    ......
    ....XX
    ....XX
  ]],
}
