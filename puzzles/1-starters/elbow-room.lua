local blocks = require "rules.blocks"

return blocks {
  title = "Elbow Room",
  goal = "Bring the big block to the bottom right corner.",
  creator = "Slidebox",
  keywords = { "klotski" },
  difficulty = 0,
  par = 6,
  proven = true,
  info = [[
    A big block needs two empty cells side by side before it can take a step. Move the others into the space that it
    leaves behind.
  ]],
  start = [[
    AAC_
    AAD_
    _BB_
  ]],
  finish = [[
    ....
    ..AA
    ..AA
  ]],
}
