local torus = require "rules.torus"

local looks = {}
for number = 1, 25 do
  local column, row = (number - 1) % 5, (number - 1) // 5
  local color = ("rgb(%d %d %d)"):format(240 - 42 * column, 110 + 26 * row, 90 + 36 * column)
  looks[number] = { label = string.char(64 + number), color = color, label_color = "#1c2230" }
end

return torus {
  title = "Loopover",
  goal = "Slide whole rows and columns, which wrap round, until the letters are in order.",
  creator = "After Cary Huang",
  difficulty = 3,
  info = [[
    The colours shade across and down the board to show where each letter belongs. Build a solved block in one
    corner and grow it, using the last row and column to ferry letters about.
  ]],
  columns = 5,
  rows = 5,
  looks = looks,
}
