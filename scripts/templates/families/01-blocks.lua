local blocks = require "rules.blocks"

return blocks {
  title = "Blocks",
  goal = "Bring the star to its mark.",
  start = [[
    AAB_
    AAC_
    _DD_
    ____
  ]],
  finish = [[
    ....
    ....
    ..AA
    ..AA
  ]],
}
