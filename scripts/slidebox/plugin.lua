-- What every rule plugin does first with the table it is given.

local slidebox = require "slidebox"

local plugin = {}

---Copies a script's table, applies the player's params to it, and declares the plugin's own fields.
---@param spec slidebox.Spec
---@param fields string[] The plugin's own: `start`, or `piece.width` for one that it gives to pieces.
---@return table puzzle For the plugin to fill in and return.
function plugin.begin(spec, fields)
  if type(spec) ~= "table" then
    error("a plugin takes one table, as in 'blocks { … }'", 3)
  end
  ---@type table<string, any>
  local puzzle = {}
  for name, value in pairs(spec) do
    puzzle[name] = value
  end

  local params = slidebox.choose(puzzle.params)
  for _, name in ipairs(fields) do
    puzzle[name] = params[name] or puzzle[name]
  end
  if type(puzzle.setup) == "function" then
    for name, value in pairs(puzzle.setup(params) or {}) do
      puzzle[name] = value
    end
  elseif puzzle.setup ~= nil then
    slidebox.problem("setup", "setup must be a function")
  end

  for _, name in ipairs { "cells", "pieces" } do
    if puzzle[name] ~= nil then
      slidebox.problem(name, name .. " cannot be given to a plugin, which makes its own")
    end
  end

  local declared = { "params", "setup", table.unpack(fields) }
  local inherited = puzzle.fields or {}
  puzzle.fields = table.move(inherited, 1, #inherited, #declared + 1, declared)
  puzzle.setup = nil
  return puzzle
end

---Has a puzzle shuffled by a walk of `moves` steps, unless its script says otherwise.
---@param puzzle table
---@param moves integer
function plugin.shuffle(puzzle, moves)
  local given = puzzle.shuffle == nil and {} or puzzle.shuffle
  if type(given) == "table" then
    puzzle.shuffle = { moves = moves }
    for name, value in pairs(given) do
      puzzle.shuffle[name] = value
    end
  end
end

return plugin
