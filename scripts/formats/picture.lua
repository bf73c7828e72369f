-- Any picture, as tiles. The host knows pictures by their names, and comes here because defaults.lua says so.
local slidebox = require "slidebox"

---@type slidebox.Format
return {
  recognise = function()
    return false
  end,
  read = function(_, file)
    local params = {
      { name = "columns", default = 4, min = 2, max = 20 },
      { name = "rows", default = 4, min = 2, max = 20 },
    }
    local chosen = slidebox.choose(params)
    for _, param in ipairs(params) do
      param.default = chosen[param.name] --[[@as integer]]
    end
    local goal = "Put the picture together."
    return "rules.tiles", { title = file.stem, goal = goal, picture = file.name, params = params }
  end,
}
