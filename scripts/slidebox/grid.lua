-- Rectangular boards, and the text grids that describe them.

local slidebox = require "slidebox"

local UTF8_CHARACTER = ".[\128-\191]*"

local grid = {}

---The most cells that a board may have.
grid.MAX_CELLS = 4096

---The four directions of a rectangular board: `U`, `D`, `L` and `R`.
---@return slidebox.Direction[]
function grid.directions()
  return {
    { name = "U", key = "up", x = 0, y = -1 },
    { name = "D", key = "down", x = 0, y = 1 },
    { name = "L", key = "left", x = -1, y = 0 },
    { name = "R", key = "right", x = 1, y = 0 },
  }
end

---Makes cells in reading order, named `r1c1`, `r1c2`, … and linked to their four neighbours.
---@param columns integer
---@param rows integer
---@return slidebox.Cell[]
function grid.cells(columns, rows)
  ---@type slidebox.Cell[]
  local cells = {}
  for row = 1, rows do
    local id_prefix = "r" .. row .. "c"
    for column = 1, columns do
      local index = #cells + 1
      local cell = { id = id_prefix .. column, row = row, column = column, links = {}, tags = {} }
      if column > 1 then
        local left = cells[index - 1]
        cell.links.L = left
        left.links.R = cell
      end
      local above = cells[index - columns]
      if above then
        cell.links.U = above
        above.links.D = cell
      end
      cells[index] = cell
    end
  end
  return cells
end

---A rectangle of characters that was read from text.
---@class slidebox.Grid
---@field columns integer
---@field rows integer
---@field marks string[] The character of each cell, in reading order.
---@field lines integer[] The line of the text that each cell is on.

---Splits a row into its characters, without the spaces at its end. Stops after `limit` of them.
---@param row string
---@param limit integer
---@return string[]
local function split_row(row, limit)
  local marks = {}
  local trimmed = row:match "^.*%S" or ""
  local is_ascii = utf8.len(trimmed) == #trimmed
  if is_ascii then
    -- This is much faster than `gmatch`, which calls the host for every character.
    for index = 1, math.min(#trimmed, limit) do
      marks[index] = trimmed:sub(index, index)
    end
    return marks
  end
  for mark in trimmed:gmatch(UTF8_CHARACTER) do
    marks[#marks + 1] = mark
    if #marks == limit then
      break
    end
  end
  return marks
end

---Reads rows of characters, separated by line breaks or `/`. Indentation and blank lines are
---ignored. If the text is not such a grid, this reports why and returns nil.
---@param text any
---@param field string The name of the field that the text came from.
---@param alphabet string A pattern that matches each allowed character.
---@param legend string The allowed characters in words, for messages.
---@return slidebox.Grid?
function grid.read(text, field, alphabet, legend)
  if text == nil then
    slidebox.problem(field, field .. " is missing: it must be rows of text between [[ and ]]")
    return nil
  elseif type(text) ~= "string" or not text:find "[^%s/]" then
    slidebox.problem(field, field .. " must be rows of text between [[ and ]]")
    return nil
  end

  local marks = {}
  local lines = {}
  local columns = 0
  local rows = 0
  local line = 1
  local valid = true
  local allowed = {} -- remembers which characters have matched `alphabet`
  for row, separator in text:gmatch "[^%S\n]*([^\n/]*)([\n/]?)" do
    local row_marks = split_row(row, grid.MAX_CELLS + 1)
    for _, mark in ipairs(row_marks) do
      if #marks == grid.MAX_CELLS then
        local message = "%s is past the limit of %d cells"
        slidebox.problem(field, message:format(field, grid.MAX_CELLS), line)
        return nil
      end
      allowed[mark] = allowed[mark] or mark:find(alphabet)
      if not allowed[mark] then
        local message = "%s has a stray '%s': it takes %s"
        slidebox.problem(field, message:format(field, mark, legend), line)
        valid = false
      end
      marks[#marks + 1] = mark
      lines[#marks] = line
    end

    if #row_marks > 0 then
      rows = rows + 1
      if rows == 1 then
        columns = #row_marks
      elseif #row_marks ~= columns then
        local message = "row %d of %s has %d cells, but row 1 has %d"
        slidebox.problem(field, message:format(rows, field, #row_marks, columns), line)
        valid = false
      end
    end
    if separator == "\n" then
      line = line + 1
    end
  end

  if not valid then
    return nil
  end
  return { columns = columns, rows = rows, marks = marks, lines = lines }
end

---Like `grid.read`, for a grid that must have the same size as `start`.
---@param start { columns: integer, rows: integer }
---@param text any
---@param field string
---@param alphabet string
---@param legend string
---@return slidebox.Grid?
function grid.read_overlay(start, text, field, alphabet, legend)
  local overlay = grid.read(text, field, alphabet, legend)
  if overlay and (overlay.columns ~= start.columns or overlay.rows ~= start.rows) then
    local size = overlay.columns .. "x" .. overlay.rows
    local start_size = start.columns .. "x" .. start.rows
    slidebox.problem(field, ("%s is %s but start is %s"):format(field, size, start_size))
    return nil
  end
  return overlay
end

---Measures the box around some cells. `shape` is the same text wherever that arrangement lies.
---@param cells slidebox.Cell[] In reading order.
---@return integer width, integer height, string shape
function grid.measure(cells)
  local first = cells[1]
  local left = first.column
  local right = first.column
  local offsets = {}
  for index, cell in ipairs(cells) do
    left = math.min(left, cell.column)
    right = math.max(right, cell.column)
    offsets[index] = (cell.column - first.column) .. "," .. (cell.row - first.row)
  end
  local width = right - left + 1
  local height = cells[#cells].row - first.row + 1
  return width, height, table.concat(offsets, " ")
end

return grid
