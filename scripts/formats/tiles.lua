-- Positions of numbered tiles, such as `1 2 3/4 5 6/7 0 8`.

local slidebox = require "slidebox"
local lines = require "slidebox.lines"
local position = require "slidebox.position"
local syntax = require "formats.tiles.syntax"

---@param name string
---@param head string
---@return boolean
local function recognise(name, head)
  local positions, prose = syntax.find_positions(head)
  -- Numbers that were typed can be meant as nothing else, but a file of them may be any data.
  local is_typed = name == ""
  if is_typed and #positions > 0 and #prose == 0 then
    return true
  end
  for _, found in ipairs(positions) do
    if syntax.is_like_position(found.text) then
      return true
    end
  end
  return false
end

---@param text string
---@return slidebox.FoundPuzzle[]
local function find_puzzles(text)
  local positions, prose = syntax.find_positions(text)
  lines.warn_of_prose(prose, "a position")
  return positions
end

---Offers the param `hole` if the player has set it, or will have to because of the position.
---@param spec table
local function add_hole_param(spec)
  local param = { name = "hole", default = "last", choices = { "last", "first" } }
  -- The chosen goal becomes the default, so that a converted script keeps it.
  param.default = slidebox.choose({ param }).hole --[[@as string]]
  local numbers, columns = position.read(spec.start)
  if not numbers or not columns then
    return
  end
  local needs_first = not position.is_solvable(numbers, columns, "last")
    and position.is_solvable(numbers, columns, "first")
  if param.default == "first" or needs_first then
    spec.params = { param }
    spec.goal = "Put the tiles in order, with the hole first or last as you choose."
  end
end

---@param text string
---@param file slidebox.File
---@return string? plugin, table? spec
local function read(text, file)
  local start = syntax.read_position(text)
  if not start then
    return nil
  end
  local spec =
    { title = "Tiles", goal = "Put the tiles in order, with the hole last.", start = start }
  if file.number then
    spec.title = "Tiles #" .. file.number
  end
  add_hole_param(spec)
  return "rules.tiles", spec
end

---@type slidebox.Format
return {
  description = "positions of numbered tiles",
  by_line = true,
  recognise = recognise,
  find_puzzles = find_puzzles,
  read = read,
}
