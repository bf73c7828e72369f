-- Tells the editor which grids a level is made of, and what can be painted on them.

local slidebox = require "slidebox"
local plugin = require "slidebox.plugin"

local layers = {}

---The brush that paints walls.
---@type slidebox.Brush
layers.WALL = {
  label = "Wall",
  advice = "Drag to build walls, or from a wall to clear them.",
  mark = "+",
  wall = true,
}

---The brush of a `finish` that says that no piece may be on a cell.
---@type slidebox.Brush
layers.MUST_BE_EMPTY = {
  label = "Empty",
  advice = "Mark the cells that must end up empty.",
  mark = "_",
}

---Adds to a puzzle's `layers`. Whatever has been declared already stays as it is, so a script
---overrides its plugin, and a plugin overrides any that it calls afterwards.
---@param puzzle table The result of `plugin.begin`.
---@param declared slidebox.Layers
function layers.declare(puzzle, declared)
  if plugin.is_own_field(puzzle, "layers") then
    return
  end
  local earlier = puzzle.layers or {}
  if type(earlier) ~= "table" then
    slidebox.problem("layers", "layers must be a list of tables")
    return
  end
  local all =
    { shape = earlier.shape or declared.shape, resize = earlier.resize or declared.resize }
  table.move(earlier, 1, #earlier, 1, all)
  table.move(declared, 1, #declared, #earlier + 1, all)
  puzzle.layers = all
end

---The different marks that some grids have, in sorted order.
---@param grids any[] Whatever is not text is skipped.
---@param pattern string Matches each mark that is wanted.
---@return string[]
function layers.marks_in(grids, pattern)
  local is_seen = {}
  for _, text in ipairs(grids) do
    if type(text) == "string" then
      for mark in text:gmatch(pattern) do
        is_seen[mark] = true
      end
    end
  end
  local marks = {}
  for mark in pairs(is_seen) do
    table.insert(marks, mark)
  end
  return marks
end

---Writes marks as the text of a grid, with spaces between them.
---@param marks (string|integer)[] In reading order.
---@param columns integer
---@return string
function layers.write_grid(marks, columns)
  local rows = {}
  for first = 1, #marks, columns do
    table.insert(rows, table.concat(marks, " ", first, first + columns - 1))
  end
  return table.concat(rows, "/")
end

return layers
