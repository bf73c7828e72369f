local robots = require "rules.robots"

return robots {
  title = "No Brakes",
  goal = "Stop the red robot on its star. A robot slides until a wall or another robot is in its way.",
  creator = "Slidebox, after Alex Randolph",
  family = "Gliding",
  keywords = { "ricochet robots" },
  difficulty = 3,
  par = 10,
  proven = true,
  info = [[
    The robot with the star cannot get there alone. Work back from the target: find the lanes that lead into it, and
    then where another robot must wait to stop the red one in such a lane. Every robot's slides count.
  ]],
  start = [[
    ______B_
    ________
    A_______
    ___++___
    ___++_C_
    _______D
    ________
    ________
  ]],
  finish = [[
    ........
    ........
    ........
    ........
    ........
    ......A.
    ........
    ........
  ]],
  fences = [[
    ....|._.
    ._...|._
    .|...._.
    _.....|.
    ._...._.
    |.._..|.
    ..|.....
    ..|.....
  ]],
}
