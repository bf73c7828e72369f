-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 3",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  difficulty = 5,
  info = [[
    The third layout for Minoru Abe's Climb Game 15 is full of bent blocks. A bent block with a small square in its
    crook packs as neatly as a big square, so keep such pairs together.
  ]],
  start = [[
    ++_++
    A___N
    BCDEI
    BBDII
    GGHMM
    GGHJJ
    KKXLL
    KXXXL
  ]],
  finish = "..X../.XXX./...../...../...../...../...../.....",
  numbers = false,
  looks = { X = { picture = "mountain.svg" } },
}
