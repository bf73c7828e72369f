local twiddle = require "rules.twiddle"

return twiddle {
  title = "Turning Squares",
  goal = "Turn blocks of four until the tiles are in order.",
  columns = 3,
  rows = 2,
}
