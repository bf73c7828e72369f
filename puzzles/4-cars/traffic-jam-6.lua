-- The layout is the one in Remco Schellekens's SHIMA.

local traffic = require "_traffic"

return traffic {
  title = "Traffic Jam 6",
  goal = "Bring the red car to the bottom right corner. Every piece slides any way.",
  creator = "After Babcock, 1928",
  difficulty = 3,
  par = 64,
  proven = true,
  info = [[
    This layout for Babcock's puzzle of 1928 has its three cars stacked under the red one. A car needs two empty
    cells to change lane, but only one to roll along it. Any piece may slide any way.
  ]],
  start = [[
    XXBMMI
    XXDMII
    CCNR__
    HHFSSA
    OOPSAA
  ]],
  finish = [[
    ......
    ......
    ......
    ....XX
    ....XX
  ]],
}
