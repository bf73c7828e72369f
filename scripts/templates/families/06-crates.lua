local crates = require "rules.crates"

return crates {
  title = "Crates",
  goal = "Push every crate onto a mark.",
  start = [[
    _____
    _PA__
    ___B_
    +____
  ]],
  finish = [[
    .....
    ....A
    .....
    ...B.
  ]],
}
