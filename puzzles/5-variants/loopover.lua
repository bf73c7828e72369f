local torus = require "rules.torus"

local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"

-- The colours shade from red to blue across the board, and get greener down it.
local looks = {}
for number = 1, #LETTERS do
  local column = (number - 1) % 5
  local row = (number - 1) // 5
  local red = 240 - 42 * column
  local green = 110 + 26 * row
  local blue = 90 + 36 * column
  looks[number] = {
    label = LETTERS:sub(number, number),
    color = ("rgb(%d %d %d)"):format(red, green, blue),
    label_color = "#1c2230",
  }
end

return torus {
  title = "Loopover",
  goal = "Slide whole rows and columns, which wrap round, until the letters are in order.",
  creator = "After Cary Huang",
  family = "Loops",
  keywords = { "torus" },
  difficulty = 3,
  info = [[
    The colours shade across and down the board to show where each letter belongs. Build a solved block in one
    corner and grow it, using the last row and column to ferry letters about.
  ]],
  columns = 5,
  rows = 5,
  looks = looks,
}
