local magic = require "rules.magic"

-- No search finds a way on the larger board in the time of a hint.
local SOLUTION_4 = [[
  12:D 11:R 10:R 9:R 5:D 6:L 2:D 3:L 4:L 8:U 7:R 10:U 15:U 12:L 11:D 7:D 8:D 4:R
  10:U 15:U 9:R 5:R 13:U 14:L 5:D 2:D 3:D 10:L 15:U 3:R 6:R 13:U 2:L 9:L 12:U
]]

return magic {
  title = "Magic Square",
  creator = "After Henry Dudeney",
  difficulty = 3,
  info = [[
    The tiles need not be in order here: any arrangement with equal sums will do. Work one out before you slide.
    Only half of all arrangements can be reached, so if yours ends with two tiles swapped, try another.
  ]],
  params = { { name = "size", default = 3, min = 3, max = 4 } },
  setup = function(params)
    local sum = params.size * (params.size * params.size - 1) // 2
    local goal = "Make every row, column and diagonal add up to %d. The hole counts as 0."
    local large = params.size == 4 or nil
    return {
      size = params.size,
      goal = goal:format(sum),
      par = large and 35 or 17,
      solution = large and SOLUTION_4,
    }
  end,
}
