local rings = require "rules.rings"

return rings {
  title = "Two Rings",
  goal = "Turn the rings to sort the colours. Drag a ball, or use ← → for the left ring and ↑ ↓ for the right.",
  creator = "After the Hungarian Rings",
  difficulty = 4,
  params = { { name = "balls", default = 12, choices = { 12, 16, 20 } } },
  setup = function(params)
    return { balls = params.balls }
  end,
  tray = { rim = "#46525f", floor = "#15191e" },
}
