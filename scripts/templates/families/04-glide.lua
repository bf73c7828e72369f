local glide = require "rules.glide"

return glide {
  title = "Gliding",
  goal = "Stop the star on its mark. A piece glides until it meets another.",
  start = [[
    A__B_
    _____
    _____
    __C__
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
