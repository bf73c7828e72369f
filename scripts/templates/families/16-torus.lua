local torus = require "rules.torus"

return torus {
  title = "Wrapping Rows",
  goal = "Slide rows and columns until the tiles are in order.",
  columns = 3,
  rows = 2,
}
