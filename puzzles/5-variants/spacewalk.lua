local glide = require "rules.glide"

return glide {
  title = "Spacewalk",
  goal = "Stop the star in the middle. A piece glides until it meets another, and may not leave the board.",
  creator = "Slidebox, after Hiroshi Yamamoto",
  difficulty = 1,
  par = 4,
  start = [[
    A__B_
    _____
    _____
    D___C
    _____
  ]],
  finish = [[
    .....
    .....
    ..A..
    .....
    .....
  ]],
}
