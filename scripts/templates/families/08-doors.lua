local doors = require "rules.doors"

return doors {
  title = "Doors",
  goal = "Walk to the stairs.",
  start = [[
    P_+__
    _____
    __+__
  ]],
  finish = [[
    ....P
    .....
    .....
  ]],
  items = [[
    .....
    ..A..
    a....
  ]],
}
