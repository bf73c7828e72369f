-- The layout was found by Michael Fogleman's search of all boards, and is taken from
-- Remco Schellekens's SHIMA.

local cars = require "rules.cars"

return cars {
  title = "Rush Hour 3",
  goal = "Drive the starred car to the exit.",
  creator = "Nob Yoshigahara; layout by Michael Fogleman",
  keywords = { "rush hour", "traffic" },
  difficulty = 5,
  par = 58,
  proven = true,
  info = [[
    Two walls narrow the streets in this layout of Michael Fogleman's for Nob Yoshigahara's Rush Hour. The way out
    looks almost clear, but the one car across it is hard to shift. Expect to move the same cars back and forth many
    times.
  ]],
  start = [[
    AA_BC+
    DDDBC_
    EGGF__
    E_IFJJ
    __IKKL
    _MM_+L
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
