-- The layout was found by Michael Fogleman's search of all boards, and is taken from
-- Remco Schellekens's SHIMA.

local cars = require "rules.cars"

return cars {
  title = "Rush Hour 2",
  goal = "Drive the starred car to the exit.",
  creator = "Nob Yoshigahara; layout by Michael Fogleman",
  keywords = { "rush hour", "traffic" },
  difficulty = 5,
  par = 60,
  proven = true,
  info = [[
    This layout of Michael Fogleman's adds a wall to Nob Yoshigahara's Rush Hour. Watch the lorry on the right,
    which bars the exit whenever it leaves the bottom. The starred car will have to reverse at times to let others
    by.
  ]],
  start = [[
    ABB+__
    A__CDD
    EGGC__
    E_KFFH
    IIK__H
    LLJJJH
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
