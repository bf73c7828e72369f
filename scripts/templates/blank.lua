-- The puzzle into which an unsaved layout goes if its draft does not say what its rules are.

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
