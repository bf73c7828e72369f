local gates = require "rules.gates"

return gates {
  title = "One-Way Streets",
  goal = "Bring the star to the corner. A block slides onto or off an arrow only the way that it points.",
  creator = "Slidebox",
  difficulty = 3,
  par = 24,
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
