-- Any picture, as tiles. The host knows pictures by their names, and comes here because defaults.lua says so.
---@type slidebox.Format
return {
  recognise = function() return false end,
  read = function(_, file)
    local params = {
      { name = "columns", default = 4, min = 2, max = 20 },
      { name = "rows", default = 4, min = 2, max = 20 },
    }
    local chosen = require("slidebox").choose(params)
    params[1].default, params[2].default = chosen.columns, chosen.rows
    return "rules.tiles", { title = file.stem, goal = "Put the picture together.", picture = file.name, params = params }
  end,
}
