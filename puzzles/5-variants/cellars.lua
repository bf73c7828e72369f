local doors = require "rules.doors"

return doors {
  title = "The Cellars",
  goal = "Walk to the stairs. A key opens the door of its shape, and a gate is open while something is on its plate.",
  creator = "Slidebox",
  family = "Crates and keys",
  keywords = { "doors" },
  difficulty = 3,
  par = 80,
  proven = true,
  info = [[
    Walk onto a key to pick it up, and into a door to unlock it. That uses the key up, and there are more doors than
    you need. Crates can be pushed, one at a time, but never pulled.

    A gate never shuts on anything that stands in it. Once you are through, ask whether the crate on its plate is
    needed somewhere else.
  ]],
  start = [[
    +__A___+
    _+_B+_++
    _+______
    ____+_+_
    _____++_
    P_+__++_
    ____+++_
  ]],
  items = [[
    +.b.x..+
    a+y.+Y++
    B+..A.B.
    ....+a+.
    .....++.
    ..+..++X
    c.C.+++.
  ]],
  finish = [[
    ........
    ........
    ........
    ........
    ........
    ........
    .......P
  ]],
}
