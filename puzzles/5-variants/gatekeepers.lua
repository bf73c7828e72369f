local gates = require "rules.gates"

return gates {
  title = "Gatekeepers",
  goal = "Bring the star to the far corner. Only the block of its own colour may cross a gate.",
  creator = "Slidebox",
  family = "Gates",
  difficulty = 3,
  par = 36,
  proven = true,
  info = [[
    A gate is floor to one block and a wall to all the others. That makes it a private parking place: put its owner
    there to free room elsewhere.
  ]],
  start = [[
    _AA__
    FAA_G
    F__EB
    CCDDB
  ]],
  tags = { gate = [[
    .....
    .....
    .CB..
    .....
  ]] },
  finish = "...../...../...AA/...AA",
}
