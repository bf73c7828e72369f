-- Rectangular boards, and the text grids that describe them.

local slidebox = require "slidebox"

local UTF8_CHARACTER = ".[\128-\191]*"

local SPACE_CODE = (" "):byte()

---@type table<integer, string>
local ASCII_BY_CODE = {}
for code = 0, 127 do
  ASCII_BY_CODE[code] = string.char(code)
end

---For each alphabet, the characters that are known to match it. It saves most calls of `find`.
---@type table<string, table<string, true>>
local known_marks_by_alphabet = {}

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
  -- Converting a number to text is slow, so it is done once for each row and each column.
  local column_names = {}
  local index = 0
  for row = 1, rows do
    local row_name = "r" .. row
    local left
    for column = 1, columns do
      index = index + 1
      column_names[column] = column_names[column] or ("c" .. column)
      local id = row_name .. column_names[column]
      local above = cells[index - columns]
      -- Naming all four links gives the table its full size at once.
      local links = { U = above, D = nil, L = left, R = nil }
      local cell = { id = id, row = row, column = column, links = links, tags = {} }
      if left then
        left.links.R = cell
      end
      if above then
        above.links.D = cell
      end
      cells[index] = cell
      left = cell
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

---Removes the spaces at the end of a row.
---@param row string
---@return string
local function trim_end(row)
  if row == "" or row:byte(-1) > SPACE_CODE then
    return row
  end
  return row:match "^.*%S" or ""
end

---Splits a row into its characters, without the spaces at its end. Stops after `limit` of them.
---@param row string
---@param limit integer
---@return string[]
local function split_row(row, limit)
  local trimmed = trim_end(row)
  local is_ascii = utf8.len(trimmed) == #trimmed
  if is_ascii then
    -- This is much faster than `gmatch`, which calls the host for every character.
    ---@type any[]
    local marks = { trimmed:byte(1, limit) }
    for index = 1, #marks do
      marks[index] = ASCII_BY_CODE[marks[index]]
    end
    return marks
  end
  local marks = {}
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
  local count = 0
  local max_cells = grid.MAX_CELLS
  local known_marks = known_marks_by_alphabet[alphabet] or {}
  for row, separator in text:gmatch "[^%S\n]*([^\n/]*)([\n/]?)" do
    local row_marks = split_row(row, max_cells + 1)
    for column = 1, #row_marks do
      if count == max_cells then
        local message = "%s is past the limit of %d cells"
        slidebox.problem(field, message:format(field, max_cells), line)
        return nil
      end
      local mark = row_marks[column]
      if not known_marks[mark] then
        if mark:find(alphabet) then
          known_marks[mark] = true
        else
          local message = "%s has a stray '%s': it takes %s"
          slidebox.problem(field, message:format(field, mark, legend), line)
          valid = false
        end
      end
      count = count + 1
      marks[count] = mark
      lines[count] = line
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
  known_marks_by_alphabet[alphabet] = known_marks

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
  local shape = "0,0"
  for index = 2, #cells do
    local cell = cells[index]
    if cell.column < left then
      left = cell.column
    elseif cell.column > right then
      right = cell.column
    end
    shape = shape .. " " .. (cell.column - first.column) .. "," .. (cell.row - first.row)
  end
  local width = right - left + 1
  local height = cells[#cells].row - first.row + 1
  return width, height, shape
end

return grid
