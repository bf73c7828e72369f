-- The layout is the one in Remco Schellekens's SHIMA.

local traffic = require "_traffic"

return traffic {
  title = "Traffic Jam 3",
  goal = "Bring the red car to the bottom right corner. Every piece slides any way.",
  creator = "After Babcock, 1928",
  difficulty = 3,
  par = 58,
  proven = true,
  info = [[
    This jam, after Babcock's puzzle of 1928, starts with both empty cells in the corner where the red car must end.
    Work them back towards it. Pieces slide sideways as freely as forwards.
  ]],
  start = [[
    XXBMMI
    XXFMII
    HHPSSA
    CCRSAA
    OOND__
  ]],
  finish = [[
    ......
    ......
    ......
    ....XX
    ....XX
  ]],
}
