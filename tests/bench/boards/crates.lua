return require "rules.crates" {
  title = "Five Crates",
  start = [[
    ___+____
    _A_+_B__
    ___C____
    _+__++_+
    _D______
    ___E+___
    P___+___
  ]],
  finish = [[
    ........
    ........
    ........
    ........
    .....ABC
    ......DE
    ........
  ]],
}
