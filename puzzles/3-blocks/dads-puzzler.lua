-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

-- The colour of each shape of furniture.
local WIDE = "#f2e4c9"
local TALL = "#a9cbd8"
local SMALL = "#f3cd7c"

return blocks {
  title = "Dad's Puzzler",
  goal = "Move the piano to the bottom left corner.",
  creator = "Frederic E. Aaron, 1927",
  keywords = { "klotski" },
  difficulty = 2,
  par = 59,
  proven = true,
  info = [[
    Frederic E. Aaron's puzzle of 1927 is a room so full of furniture that the piano can hardly move. It cannot go
    straight down, so be ready to take it the long way round. The armchair and the plant are most useful when they
    stay together.
  ]],
  start = [[
    PPCC
    PPHH
    RM__
    LOSS
    LOTT
  ]],
  finish = [[
    ....
    ....
    ....
    PP..
    PP..
  ]],
  numbers = false,
  looks = {
    P = { picture = "piano.svg" },
    C = { color = WIDE, picture = "sofa.svg" },
    H = { color = WIDE, picture = "table.svg" },
    S = { color = WIDE, picture = "desk.svg" },
    T = { color = WIDE, picture = "bath.svg" },
    L = { color = TALL, picture = "bed.svg" },
    O = { color = TALL, picture = "clock.svg" },
    R = { color = SMALL, picture = "armchair.svg" },
    M = { color = SMALL, picture = "plant.svg" },
  },
}
