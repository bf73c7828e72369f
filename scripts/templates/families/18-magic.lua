local magic = require "rules.magic"

return magic {
  title = "Equal Sums",
  goal = "Make every row, column and diagonal add up to the same number.",
  size = 3,
}
