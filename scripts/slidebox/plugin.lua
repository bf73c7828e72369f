-- The steps that rule plugins have in common.

local slidebox = require "slidebox"

local plugin = {}

---@param target table
---@param source table
local function copy_fields(target, source)
  for name, value in pairs(source) do
    target[name] = value
  end
end

---Sets each of the plugin's fields that has a param of its name, then runs the script's `setup`.
---@param puzzle table
---@param fields string[]
local function apply_params(puzzle, fields)
  local params = slidebox.choose(puzzle.params)
  for _, name in ipairs(fields) do
    puzzle[name] = params[name] or puzzle[name]
  end
  if type(puzzle.setup) == "function" then
    copy_fields(puzzle, puzzle.setup(params) or {})
  elseif puzzle.setup ~= nil then
    slidebox.problem("setup", "setup must be a function")
  end
  puzzle.setup = nil
end

---@param names? string[]
---@param name string
---@return boolean
local function has_name(names, name)
  for _, other in ipairs(names or {}) do
    if other == name then
      return true
    end
  end
  return false
end

---Copies a script's table, lays the chosen one of its `levels` over it, applies the player's
---params and any generated layout, and declares the plugin's own fields.
---@param spec slidebox.Spec
---@param fields string[] The plugin's own fields, such as `start` or `piece.width`.
---@return table puzzle The copy, for the plugin to fill in and return.
function plugin.begin(spec, fields)
  if type(spec) ~= "table" then
    -- Level 3 is the script that called the plugin.
    error("a plugin takes one table, as in 'blocks { … }'", 3)
  end
  local puzzle = {}
  copy_fields(puzzle, spec)
  local all_fields = { "params", "setup", table.unpack(fields) }
  -- Once it is declared, `levels` is left alone by any plugin that this one builds on.
  if
    spec.levels ~= nil
    and not has_name(spec.fields, "levels")
    and not has_name(fields, "levels")
  then
    copy_fields(puzzle, slidebox.choose_level(spec) or {})
    table.insert(all_fields, "levels")
  end
  apply_params(puzzle, fields)
  -- A table that has `setup` among its `fields` comes from another plugin, which has done this.
  if not has_name(spec.fields, "setup") then
    slidebox.override(puzzle)
  end

  for _, name in ipairs { "cells", "pieces" } do
    if puzzle[name] ~= nil then
      slidebox.problem(name, name .. " cannot be given to a plugin, which makes its own")
    end
  end

  local inherited = puzzle.fields or {}
  table.move(inherited, 1, #inherited, #all_fields + 1, all_fields)
  puzzle.fields = all_fields
  return puzzle
end

---Whether a script lists a name in its `fields`. Such a field is the script's own, so a plugin that
---has an optional field of the same name must leave it alone.
---@param spec slidebox.Spec
---@param name string
---@return boolean
function plugin.is_own_field(spec, name)
  return has_name(spec.fields, name)
end

---Makes a random walk of `moves` steps the puzzle's shuffle. The script's `shuffle` overrides it.
---@param puzzle table
---@param moves integer
function plugin.shuffle(puzzle, moves)
  local given = puzzle.shuffle
  if given == nil then
    puzzle.shuffle = { moves = moves }
  elseif type(given) == "table" then
    puzzle.shuffle = { moves = moves }
    copy_fields(puzzle.shuffle, given)
  end
end

---Lets the generator make only levels whose start passes `test`, as well as any `accept` that the
---script has.
---@param puzzle table
---@param test fun(board: slidebox.Board): any
function plugin.accept_only(puzzle, test)
  local given = puzzle.generator or {}
  if plugin.is_own_field(puzzle, "generator") or type(given) ~= "table" then
    return
  end
  local generator = { accept = test }
  copy_fields(generator, given)
  if type(given.accept) == "function" then
    ---@param board slidebox.Board
    ---@return any
    function generator.accept(board)
      return test(board) and given.accept(board)
    end
  end
  puzzle.generator = generator
end

return plugin
