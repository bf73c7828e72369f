-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 4",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  difficulty = 5,
  info = [[
    The last layout for Minoru Abe's Climb Game 15 starts with its blocks hooked round one another. Loosen the tower
    from the top, and save the small squares for the gaps beside the red block's peak.
  ]],
  start = [[
    ++_++
    A___N
    BBCDD
    EECFF
    EGHHF
    KGHHJ
    KKXJJ
    MXXXL
  ]],
  finish = "..X../.XXX./...../...../...../...../...../.....",
  numbers = false,
  looks = { X = { picture = "mountain.svg" } },
}
