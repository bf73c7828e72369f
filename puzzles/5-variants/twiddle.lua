local twiddle = require "rules.twiddle"

return twiddle {
  title = "Twiddle",
  goal = "Turn blocks of four until the tiles are in order. Click a stud to turn clockwise, right-click to turn back.",
  creator = "As in Simon Tatham's puzzles",
  family = "Loops",
  difficulty = 3,
  info = [[
    Each turn moves four tiles round a stud. Place the top row first, and then work downwards. Near the end, try a
    turn, a turn of its neighbour, and then the first one back.
  ]],
  params = {
    { name = "columns", default = 3, min = 2, max = 8 },
    { name = "rows", default = 3, min = 2, max = 8 },
  },
}
