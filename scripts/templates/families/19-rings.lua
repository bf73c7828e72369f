local rings = require "rules.rings"

return rings {
  title = "Crossing Rings",
  goal = "Turn the rings to sort the colours.",
  balls = 12,
  shuffle = { moves = 6 },
}
