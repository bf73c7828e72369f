local cars = require "rules.cars"

return cars {
  title = "Cars",
  goal = "Drive the starred car to the exit.",
  start = [[
    __CC_
    ___B_
    AA_B_
    ___DD
    _____
  ]],
  finish = [[
    .....
    .....
    ...AA
    .....
    .....
  ]],
}
