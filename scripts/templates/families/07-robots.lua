local robots = require "rules.robots"

return robots {
  title = "Robots",
  goal = "Stop the red robot on its star.",
  start = [[
    A____
    _____
    _____
    _____
    ____B
  ]],
  finish = [[
    .....
    .....
    ..A..
    .....
    .....
  ]],
  fences = [[
    ..|..
    .....
    .._..
    .....
    .....
  ]],
}
