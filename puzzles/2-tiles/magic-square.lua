local magic = require "rules.magic"

return magic {
  title = "Magic Square",
  creator = "After Henry Dudeney",
  difficulty = 3,
  params = { { name = "size", default = 3, min = 3, max = 4 } },
  setup = function(params)
    local sum = params.size * (params.size * params.size - 1) // 2
    local goal = "Make every row, column and diagonal add up to %d. The hole counts as 0."
    return { size = params.size, goal = goal:format(sum) }
  end,
}
