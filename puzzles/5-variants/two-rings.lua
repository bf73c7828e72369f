local rings = require "rules.rings"

return rings {
  title = "Two Rings",
  goal = "Turn the rings to sort the colours. Drag a ball, or use ← → for the left ring and ↑ ↓ for the right.",
  creator = "After the Hungarian Rings",
  family = "Loops",
  keywords = { "hungarian rings" },
  difficulty = 4,
  info = [[
    The rings share two balls, and only at those crossings can a ball change rings. Turning one ring, then the
    other, and then each back again disturbs just a few balls. Use that to finish.
  ]],
  params = { { name = "balls", default = 12, choices = { 12, 16, 20 } } },
  tray = { rim = "#46525f", floor = "#15191e" },
}
