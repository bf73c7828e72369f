-- Rectangular boards, and grids of them written as text.

local slidebox = require "slidebox"

local MOST_CELLS = 4096

local grid = {}

---@return slidebox.Direction[]
function grid.directions()
  return {
    { name = "U", key = "up", x = 0, y = -1 },
    { name = "D", key = "down", x = 0, y = 1 },
    { name = "L", key = "left", x = -1, y = 0 },
    { name = "R", key = "right", x = 1, y = 0 },
  }
end

---Cells in reading order, named `r1c1`, `r1c2`, … and linked to their four neighbours.
---@param columns integer
---@param rows integer
---@return slidebox.Cell[]
function grid.cells(columns, rows)
  ---@type slidebox.Cell[]
  local cells = {}
  for row = 1, rows do
    for column = 1, columns do
      local cell =
        { id = "r" .. row .. "c" .. column, row = row, column = column, links = {}, tags = {} }
      local left, above = column > 1 and cells[#cells], cells[#cells + 1 - columns]
      if left then
        cell.links.L, left.links.R = left, cell
      end
      if above then
        cell.links.U, above.links.D = above, cell
      end
      cells[#cells + 1] = cell
    end
  end
  return cells
end

---@class slidebox.Grid
---@field columns integer
---@field rows integer
---@field marks string[] One character for each cell, in reading order.
---@field lines integer[] For each cell, the line of the text that it stands on.

---Reads rows of characters, parted by line breaks or `/`. Indentation and blank lines are ignored.
---Reports what is wrong and returns nothing if the text is not such a grid.
---@param text any
---@param field string The field that the text came from.
---@param alphabet string A pattern that matches the characters allowed.
---@param legend string Those characters, in words.
---@return slidebox.Grid?
function grid.read(text, field, alphabet, legend)
  if type(text) ~= "string" or not text:find("[^%s/]") then
    local verb = text == nil and "is missing: it must be" or "must be"
    return slidebox.problem(field, ("%s %s rows of text between [[ and ]]"):format(field, verb))
  end
  ---@type slidebox.Grid
  local result = { columns = 0, rows = 0, marks = {}, lines = {} }
  local line, sound, allowed = 1, true, {}
  ---@param message string
  ---@param ... string|integer
  local function complain(message, ...)
    slidebox.problem(field, message:format(...), line)
    sound = false
  end
  for row, ending in text:gmatch("[^%S\n]*([^\n/]*)([\n/]?)") do
    local before = #result.marks
    for mark in (row:match("^.*%S") or ""):gmatch(".[\128-\191]*") do
      if #result.marks == MOST_CELLS then
        return complain("%s is past the limit of %d cells", field, MOST_CELLS)
      end
      allowed[mark] = allowed[mark] or mark:find(alphabet)
      if not allowed[mark] then
        complain("%s has a stray '%s': it takes %s", field, mark, legend)
      end
      result.marks[#result.marks + 1], result.lines[#result.marks + 1] = mark, line
    end
    local length = #result.marks - before
    if length > 0 then
      result.rows, result.columns = result.rows + 1, before == 0 and length or result.columns
      if length ~= result.columns then
        complain(
          "row %d of %s has %d cells, but row 1 has %d",
          result.rows,
          field,
          length,
          result.columns
        )
      end
    end
    line = line + (ending == "\n" and 1 or 0)
  end
  return sound and result or nil
end

---The size of the box around some cells, and a text that is the same for all cells in that arrangement.
---@param cells slidebox.Cell[] In reading order.
---@return integer width, integer height, string shape
function grid.measure(cells)
  local first, offsets = cells[1], {}
  local left, right = first.column, first.column
  for index, cell in ipairs(cells) do
    left, right = math.min(left, cell.column), math.max(right, cell.column)
    offsets[index] = (cell.column - first.column) .. "," .. (cell.row - first.row)
  end
  return right - left + 1, cells[#cells].row - first.row + 1, table.concat(offsets, " ")
end

return grid
