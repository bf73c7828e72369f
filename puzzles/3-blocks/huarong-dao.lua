-- The start is the traditional one. The finish is from L'Âne Rouge in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Huarong Dao",
  goal = "Bring the general down to the gap at the bottom.",
  creator = "Traditional",
  keywords = { "klotski" },
  difficulty = 3,
  par = 81,
  proven = true,
  info = [[
    In this Chinese cousin of L'Âne Rouge, a general must slip past the officers and soldiers who hem him in. Only
    two small blocks start in other places. The general needs both empty cells side by side for each step, so plan
    where they will end up.
  ]],
  start = [[
    ABBC
    ABBC
    DEEF
    DGHF
    I__J
  ]],
  finish = [[
    ....
    ....
    ....
    .BB.
    .BB.
  ]],
  numbers = false,
  looks = { B = { picture = "general.svg" } },
  tray = { rim = "#6e2c28", floor = "#1f1214" },
}
