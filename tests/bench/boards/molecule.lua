local puzzle = require "rules.atoms" {
  title = "Six Atoms",
  molecule = [[
      a
      |
    b-c-d-e
      |
      f
  ]],
  start = [[
    _+_______
    ____+___a
    _________
    ___+__++_
    __+____+_
    ___bf+___
    _+__d____
    _+_e_+_++
    _______c_
  ]],
}
puzzle.estimate = nil
return puzzle
