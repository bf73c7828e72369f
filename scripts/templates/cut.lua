local tiles = require "rules.tiles"

local columns, rows = 4, 4
local looks = {}
for number = 1, columns * rows - 1 do
  looks[number] = { picture = ("tile-%02d.png"):format(number), color = "#f2e4c9" }
end

return tiles {
  title = "Untitled",
  goal = "Put the picture together.",
  columns = columns,
  rows = rows,
  looks = looks,
  numbers = true, -- a badge on each tile
}
