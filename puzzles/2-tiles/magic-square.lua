local magic = require "rules.magic"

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
    return { size = params.size, goal = goal:format(sum) }
  end,
}
