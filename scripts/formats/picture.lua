-- Turns any picture into a tile puzzle.

local slidebox = require "slidebox"

---Claims no file. The host recognises a picture itself, and finds this format in defaults.lua.
---@return boolean
local function recognise()
  return false
end

---@param _ string
---@param file slidebox.File
---@return string plugin, table spec
local function read(_, file)
  local params = {
    { name = "columns", default = 4, min = 2, max = 20 },
    { name = "rows", default = 4, min = 2, max = 20 },
  }
  -- The chosen size becomes the default, so that a converted script keeps it.
  local chosen = slidebox.choose(params)
  for _, param in ipairs(params) do
    param.default = chosen[param.name] --[[@as integer]]
  end

  local spec = {
    title = file.stem,
    goal = "Put the picture together.",
    picture = file.name,
    params = params,
  }
  return "rules.tiles", spec
end

---@type slidebox.Format
return { recognise = recognise, read = read }
