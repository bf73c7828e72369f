local tiles = require "rules.tiles"

local columns = 0 --[[{{columns}}]]
local rows = 0 --[[{{rows}}]]

-- Each tile shows its own picture. The last cell is the hole.
local looks = {}
for number = 1, columns * rows - 1 do
  looks[number] = { picture = ("tile-%02d.png"):format(number), color = "#f2e4c9" }
end

return tiles {
  title = "{{title}}",
  goal = "Put the picture together.",
  columns = columns,
  rows = rows,
  looks = looks,
  numbers = true, -- a badge on each tile
}
