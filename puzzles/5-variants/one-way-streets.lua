local gates = require "rules.gates"

return gates {
  title = "One-Way Streets",
  goal = "Bring the star to the corner. A block slides onto or off an arrow only the way that it points.",
  creator = "Slidebox",
  family = "Gates",
  difficulty = 3,
  par = 24,
  proven = true,
  info = [[
    A slide over an arrow cannot simply be slid back. Find the loops that the arrows allow, and send blocks round
    them to clear the star's way.
  ]],
  start = [[
    _BBE+
    CAAE_
    _AAFD
    ___F_
  ]],
  tags = { arrow = [[
    ^....
    .....
    .....
    <<...
  ]] },
  finish = "...../...../...AA/...AA",
}
