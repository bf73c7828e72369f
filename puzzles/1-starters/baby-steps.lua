local blocks = require "rules.blocks"

return blocks {
  title = "Baby Steps",
  goal = "Drag the blocks aside, and bring the star to the far corner.",
  creator = "Slidebox",
  keywords = { "klotski" },
  difficulty = 0,
  par = 3,
  proven = true,
  info = [[
    Drag a block to slide it into empty cells. However far it goes, and round however many corners, that is one
    move. Three moves are enough here.
  ]],
  start = [[
    A__
    _BC
    _BC
  ]],
  finish = [[
    ...
    ...
    ..A
  ]],
}
