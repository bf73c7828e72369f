local crates = require "rules.crates"

return crates {
  title = "Night Shift",
  goal = "Push all four crates onto the marks, one at a time. A crate can never be pulled.",
  creator = "Slidebox, after Hiroyuki Imabayashi",
  family = "Crates and keys",
  keywords = { "sokoban" },
  difficulty = 4,
  par = 146,
  proven = true,
  info = [[
    The aisles are narrow, and a crate on its mark may bar the way for the next. Settle the order before you push.
    Always check that the porter can still get round behind.
  ]],
  start = [[
    ____P_
    _A_+__
    +BC__D
    __+___
    _+___+
    _____+
  ]],
  finish = [[
    ...A..
    .....B
    ......
    ......
    ......
    .CD...
  ]],
}
