local gates = require "rules.gates"

return gates {
  title = "Gates and Arrows",
  goal = "Bring the star to its mark. Only its owner may cross a gate.",
  start = [[
    A___
    _B__
    ____
  ]],
  finish = [[
    ....
    ....
    ...A
  ]],
  tags = {
    gate = [[
      ..B.
      ....
      ....
    ]],
    arrow = [[
      ....
      ..>.
      ..<.
    ]],
  },
}
