local glide = require "rules.glide"

return glide {
  title = "The Far Side",
  goal = "Stop the star in the middle. A piece glides until it meets another; its glides in a row are one move.",
  creator = "Slidebox, after Hiroshi Yamamoto",
  difficulty = 4,
  par = 8,
  start = [[
    C___A
    _____
    _____
    E____
    BF__D
  ]],
  finish = [[
    .....
    .....
    ..A..
    .....
    .....
  ]],
}
