-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 1",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  difficulty = 5,
  par = 104,
  info = [[
    This is the first of four layouts for Minoru Abe's Climb Game 15. The red block must rise through the whole
    tower, with only four empty cells to help it. Bring those down to it first, and think of the other blocks as
    sinking past it.
  ]],
  start = [[
    ++_++
    A___B
    CCDEF
    CDDEF
    GGHII
    GGHHI
    JJXKK
    LXXXM
  ]],
  finish = "..X../.XXX./...../...../...../...../...../.....",
  numbers = false,
  looks = { X = { picture = "mountain.svg" } },
}
