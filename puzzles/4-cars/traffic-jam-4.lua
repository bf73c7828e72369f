-- The layout is the one in Remco Schellekens's SHIMA.

local traffic = require "_traffic"

return traffic {
  title = "Traffic Jam 4",
  goal = "Bring the red car to the bottom right corner. Every piece slides any way.",
  creator = "After Babcock, 1928",
  difficulty = 3,
  par = 60,
  proven = true,
  info = [[
    In this jam, after Babcock's puzzle of 1928, the buses and diggers start locked in pairs. A pair fills a neat
    rectangle, but it has to travel one piece at a time. Use the scooters to fill the gaps that open between them.
  ]],
  start = [[
    XXMMIB
    XXMIID
    SSCCNF
    SAHHP_
    AAOOR_
  ]],
  finish = [[
    ......
    ......
    ......
    ....XX
    ....XX
  ]],
}
