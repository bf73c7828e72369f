local magic = require "rules.magic"

-- Hints need this on the 4×4 board, where a search takes too long to find a solution.
local SOLUTION_4 = [[
  12:D 11:R 10:R 9:R 5:D 6:L 2:D 3:L 4:L 8:U 7:R 10:U 15:U 12:L 11:D 7:D 8:D 4:R
  10:U 15:U 9:R 5:R 13:U 14:L 5:D 2:D 3:D 10:L 15:U 3:R 6:R 13:U 2:L 9:L 12:U
]]

---The fields that depend on the size that the player chose.
---@param params table<string, any>
---@return table
local function setup(params)
  local size = params.size
  local sum = size * (size * size - 1) // 2
  local goal = "Make every row, column and diagonal add up to %d. The hole counts as 0."
  if size == 4 then
    return { size = size, goal = goal:format(sum), par = 35, solution = SOLUTION_4 }
  end
  return { size = size, goal = goal:format(sum), par = 17 }
end

return magic {
  title = "Magic Square",
  creator = "After Henry Dudeney",
  difficulty = 3,
  info = [[
    The tiles need not be in order here: any arrangement with equal sums will do. Work one out before you slide.
    Only half of all arrangements can be reached, so if yours ends with two tiles swapped, try another.
  ]],
  params = { { name = "size", default = 3, min = 3, max = 4 } },
  setup = setup,
}
