-- The layout is the one in Remco Schellekens's SHIMA.

local traffic = require "_traffic"

return traffic {
  title = "Traffic Jam 11",
  goal = "Bring the red car to the bottom right corner. Every piece slides any way.",
  creator = "After Babcock, 1928",
  difficulty = 3,
  par = 132,
  proven = true,
  info = [[
    This long jam, after Babcock's puzzle of 1928, has two vans standing across the flow of traffic. Each needs two
    empty cells, one above the other, to move sideways. Settle the buses and diggers first, and fit the scooters
    round them.
  ]],
  start = [[
    XX_SSR
    XX_SPA
    CCBDAA
    MMIFHO
    MIINHO
  ]],
  finish = [[
    ......
    ......
    ......
    ....XX
    ....XX
  ]],
}
