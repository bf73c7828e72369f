-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

local GRASS = "#94c56c"

return blocks {
  title = "Get My Goat",
  goal = "Get the goat into the middle, and close the fence round it.",
  creator = "J. I. Wiley",
  difficulty = 2,
  par = 28,
  proven = true,
  info = [[
    In J. I. Wiley's old puzzle the pen is ready, but the goat is outside and next to the cabbages. The wide piece
    can only shuttle along the top row. Two corners of the fence look just alike, and nothing says that each must go
    back where it came from.
  ]],
  start = [[
    ABCC
    D_EG
    FHIJ
  ]],
  finish = [[
    .BCC
    DGE_
    FH.J
  ]],
  numbers = false,
  looks = {
    A = { color = GRASS, picture = "fence-rising.svg" },
    B = { color = GRASS, picture = "fence-top.svg" },
    C = { color = GRASS, picture = "fence-and-tree.svg" },
    D = { color = GRASS, picture = "fence-left.svg" },
    E = { color = GRASS, picture = "fence-right.svg" },
    F = { color = GRASS, picture = "fence-falling.svg" },
    H = { color = GRASS, picture = "fence-bottom.svg" },
    I = { color = GRASS, picture = "fence-rising.svg" },
    J = { color = GRASS, picture = "cabbages.svg" },
    G = { color = "#e0503f", label = "★", picture = "goat.svg" },
  },
}
