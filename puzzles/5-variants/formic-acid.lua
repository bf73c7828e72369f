local atoms = require "rules.atoms"

return atoms {
  title = "Formic Acid",
  goal = "Build the molecule anywhere on the board. An atom slides until a wall or another atom is in its way.",
  creator = "Slidebox, after Atomix",
  family = "Gliding",
  keywords = { "atomix", "molecule" },
  difficulty = 3,
  par = 9,
  proven = true,
  info = [[
    Formic acid is the sting of a wood ant. The bonds show where each atom belongs: the two hydrogens face opposite
    ways, and only one oxygen has a double bond.

    Choose the place for the molecule first. An atom cannot stop in the open, so use the others as buffers.
  ]],
  molecule = [[
      O
      =
    H-C-o-h
  ]],
  start = [[
    +H+O+_
    _____h
    ______
    ______
    _+o+C+
  ]],
}
