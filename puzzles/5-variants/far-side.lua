local glide = require "rules.glide"

return glide {
  title = "The Far Side",
  goal = "Stop the star in the middle. A piece glides until it meets another; its glides in a row are one move.",
  creator = "Slidebox, after Hiroshi Yamamoto",
  family = "Gliding",
  keywords = { "lunar lockout" },
  difficulty = 4,
  par = 8,
  proven = true,
  info = [[
    The rules are those of Spacewalk, with a longer way home. A piece that strays outside the others is hard to
    bring back, so think before you send one off. Work backwards from the last glide.
  ]],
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
