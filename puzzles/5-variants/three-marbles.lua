local tilt = require "rules.tilt"

return tilt {
  title = "Three Marbles",
  goal = "Tilt the board, and all the marbles roll. Bring each to rest on its letter at the same time.",
  creator = "Slidebox",
  family = "Tilting",
  difficulty = 3,
  par = 16,
  proven = true,
  info = [[
    The marbles all roll the same way, so only the walls and each other can part them. Catch one behind a wall while
    the others roll on, and you can change their order.
  ]],
  start = [[
    __+A_
    ____+
    +__B_
    ___+_
    C_+__
  ]],
  finish = [[
    AB...
    .C...
    .....
    .....
    .....
  ]],
}
