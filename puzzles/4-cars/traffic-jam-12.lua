-- The layout is the one in Remco Schellekens's SHIMA.

local traffic = require "_traffic"

return traffic {
  title = "Traffic Jam 12",
  goal = "Bring the red car to the bottom right corner. Every piece slides any way.",
  creator = "After Babcock, 1928",
  difficulty = 4,
  par = 199,
  proven = true,
  info = [[
    In the longest of these jams after Babcock's puzzle of 1928, the red car starts almost at its goal. Even so, the
    shortest solution takes 199 moves. Expect to rearrange the whole street before the corner comes free.
  ]],
  start = [[
    _MMISS
    _MIISO
    BDXXHO
    FNXXHA
    PRCCAA
  ]],
  finish = [[
    ......
    ......
    ......
    ....XX
    ....XX
  ]],
}
