local atoms = require "rules.atoms"

return atoms {
  title = "Atoms",
  goal = "Build the molecule anywhere on the board.",
  molecule = "H-O-h",
  start = [[
    H___+
    _____
    __O__
    +___h
  ]],
}
