local blocks = require "rules.blocks"

return blocks {
  title = "Tight Squeeze",
  goal = "Bring the big block to the bottom right corner.",
  creator = "Slidebox",
  keywords = { "klotski" },
  difficulty = 1,
  par = 15,
  proven = true,
  info = [[
    With only two empty cells, this is a classic puzzle in miniature. Small squares can turn corners, so use them to
    carry the gaps round to the front of the big block.
  ]],
  start = [[
    AA_B
    AAEB
    FCGD
    _C_D
  ]],
  finish = [[
    ....
    ....
    ..AA
    ..AA
  ]],
}
