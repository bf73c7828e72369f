local crates = require "rules.crates"

return crates {
  title = "The Box Room",
  goal = "Walk the porter and push both crates onto the marks. A crate can never be pulled.",
  creator = "Slidebox, after Hiroyuki Imabayashi",
  family = "Crates and keys",
  keywords = { "sokoban" },
  difficulty = 1,
  par = 25,
  proven = true,
  info = [[
    The porter has to get behind a crate to push it. A crate against the rim can only go along it, and one in a
    corner stays there, so undo is your friend.
  ]],
  start = [[
    _+__
    _A__
    __B_
    __P+
  ]],
  finish = [[
    ....
    ....
    ...A
    B...
  ]],
}
