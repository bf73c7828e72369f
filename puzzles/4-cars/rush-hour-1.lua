-- The layout was found by Michael Fogleman's search of all boards, and is taken from
-- Remco Schellekens's SHIMA.

local cars = require "rules.cars"

return cars {
  title = "Rush Hour 1",
  goal = "Drive the starred car to the exit.",
  creator = "Nob Yoshigahara; layout by Michael Fogleman",
  keywords = { "rush hour", "traffic" },
  difficulty = 4,
  par = 51,
  proven = true,
  info = [[
    Rush Hour is Nob Yoshigahara's puzzle, and this layout comes from Michael Fogleman's work on it. Cars and
    lorries go only forwards and backwards. Work back from the exit: find what blocks the way, and then what blocks
    that.
  ]],
  start = [[
    ABB_C_
    ADE_CF
    ADEGGF
    HHHI_F
    __JIKK
    LLJMM_
  ]],
  finish = [[
    ......
    ......
    ....GG
    ......
    ......
    ......
  ]],
}
