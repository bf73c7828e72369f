local crates = require "rules.crates"

return crates {
  title = "Night Shift",
  goal = "Push all four crates onto the marks, one at a time. A crate can never be pulled.",
  creator = "Slidebox, after Hiroyuki Imabayashi",
  difficulty = 4,
  par = 146,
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
