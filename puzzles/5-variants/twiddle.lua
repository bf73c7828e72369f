local twiddle = require "rules.twiddle"

return twiddle {
  title = "Twiddle",
  goal = "Turn blocks of four until the tiles are in order. Click a stud to turn it clockwise, right-click to turn it back.",
  creator = "After Simon Tatham",
  difficulty = 3,
  params = {
    { name = "columns", default = 3, min = 2, max = 8 },
    { name = "rows", default = 3, min = 2, max = 8 },
  },
  setup = function(params)
    return { columns = params.columns, rows = params.rows }
  end,
}
