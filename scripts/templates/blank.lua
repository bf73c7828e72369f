local rules = require "rules.blocks"

return rules {
  title = "My Puzzle",
  start = [[
    ____
    ____
    ____
    ____
  ]],
  finish = [[
    ....
    ....
    ....
    ....
  ]],
}
