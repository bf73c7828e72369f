-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 2",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  difficulty = 5,
  info = [[
    The second layout for Minoru Abe's Climb Game 15 has two big squares to get past. They need the most room of
    anything in the way, so decide early on which side each will come down.
  ]],
  start = [[
    ++_++
    A___B
    CCDEE
    FFDEE
    GGHII
    JGHIK
    JJXKK
    LXXXM
  ]],
  finish = "..X../.XXX./...../...../...../...../...../.....",
  numbers = false,
  looks = { X = { picture = "mountain.svg" } },
}
