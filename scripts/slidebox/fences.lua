-- Thin walls between the cells of a grid.

local grid = require "slidebox.grid"
local layers = require "slidebox.layers"
local plugin = require "slidebox.plugin"

local LEGEND = "| for a fence on the right, _ for one below, J for both and . for none"
local SIDES_BY_MARK = { ["|"] = { "R" }, _ = { "D" }, J = { "R", "D" }, ["."] = {} }
local OPPOSITE = { R = "L", D = "U" }

---@type slidebox.Layers
local LAYERS = {
  {
    field = "fences",
    label = "Fences",
    blank = ".",
    vary = true,
    brushes = {
      { label = "Fence right", mark = "|", over = { _ = "J", J = "J" } },
      { label = "Fence below", mark = "_", over = { ["|"] = "J", J = "J" } },
      { label = "Both fences", mark = "J" },
    },
  },
}

local fences = {}

---Moves one of a cell's neighbours from its `links` to its `fences`.
---@param cell slidebox.Cell
---@param direction string
local function cut_link(cell, direction)
  cell.fences[direction] = cell.links[direction]
  cell.links[direction] = nil
end

---Declares the layer `fences`, and puts up the script's fences if it has any. Every cell then has
---a table `fences`. A fence on the edge of the board is left out.
---@param puzzle table The result of `plugin.begin`, which was not told of the field `fences`.
---@param cells slidebox.Cell[] A whole rectangle, as `grid.cells` makes it.
function fences.apply(puzzle, cells)
  if plugin.is_own_field(puzzle, "fences") then
    return
  end
  layers.declare(puzzle, LAYERS)
  if puzzle.fences == nil then
    return
  end
  table.insert(puzzle.fields, "fences")
  if #cells == 0 then
    return
  end
  local corner = cells[#cells]
  local size = { columns = corner.column, rows = corner.row }
  local overlay = grid.read_overlay(size, puzzle.fences, "fences", "[|_J.]", LEGEND)
  if not overlay then
    return
  end

  for _, cell in ipairs(cells) do
    cell.fences = {}
  end
  for index, cell in ipairs(cells) do
    local sides = SIDES_BY_MARK[overlay.marks[index]]
    for number = 1, #sides do
      local side = sides[number]
      local neighbour = cell.links[side]
      if neighbour then
        cut_link(cell, side)
        cut_link(neighbour, OPPOSITE[side])
      end
    end
  end
end

---Whether there is a fence on one side of a cell.
---@param cell slidebox.Cell
---@param direction string
---@return boolean
function fences.has(cell, direction)
  -- A script may have declared `cell.fences` as a field of its own, with any value.
  return type(cell.fences) == "table" and type(cell.fences[direction]) == "table"
end

return fences
