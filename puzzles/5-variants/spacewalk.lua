local glide = require "rules.glide"

return glide {
  title = "Spacewalk",
  goal = "Stop the star in the middle. A piece glides until it meets another, and may not leave the board.",
  creator = "Slidebox, after Hiroshi Yamamoto",
  family = "Gliding",
  keywords = { "lunar lockout" },
  difficulty = 1,
  par = 4,
  proven = true,
  info = [[
    Nothing out here stops a piece but another piece. Find where one would have to stand to halt the star in the
    middle, and then how to get it there.
  ]],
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
