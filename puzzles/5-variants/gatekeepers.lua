local gates = require "rules.gates"

return gates {
  title = "Gatekeepers",
  goal = "Bring the star to the far corner. Only the block of its own colour may cross a gate.",
  creator = "Slidebox",
  difficulty = 3,
  par = 36,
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
