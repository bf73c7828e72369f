-- Works out which cells of a grid belong to one piece.

local slidebox = require "slidebox"

local groups = {}

---The cells that one piece covers in a grid.
---@class slidebox.CellGroup
---@field mark string The letter or digit that the cells have.
---@field number? integer Counts the groups of a mark that is split, from 1.
---@field line integer The line of the grid on which its first cell is.
---@field cells slidebox.Cell[] In reading order.

---How far one cell is from another.
---@class slidebox.Offset
---@field columns integer
---@field rows integer

---How the cells of a grid make pieces.
---@class slidebox.Grouping
---@field split table<string, "cells"|"parts"|false> The script's `split`, by mark.
---@field neighbours slidebox.Offset[] Where the cells are that touch a cell.

---@type slidebox.Offset[]
groups.SQUARE_NEIGHBOURS = {
  { columns = 1, rows = 0 },
  { columns = -1, rows = 0 },
  { columns = 0, rows = 1 },
  { columns = 0, rows = -1 },
}

---Checks a script's `split`, and returns its valid entries with their keys as text.
---@param split any
---@return table<string, "cells"|"parts"|false>
function groups.read_split(split)
  local by_mark = {}
  if split == nil then
    return by_mark
  elseif type(split) ~= "table" then
    slidebox.problem("split", 'split must be a table such as { B = "cells" }')
    return by_mark
  end
  for key, way in pairs(split) do
    local mark = tostring(key)
    if not mark:find "^%w$" then
      slidebox.problem(
        "split." .. mark,
        ("split names '%s', which is no letter or digit"):format(mark)
      )
    elseif way ~= "cells" and way ~= "parts" and way ~= false then
      slidebox.problem(
        "split." .. mark,
        ('split.%s must be "cells", "parts" or false'):format(mark)
      )
    else
      by_mark[mark] = way
    end
  end
  return by_mark
end

---Records `part` for a cell, and for every cell that has the same mark and is connected to it.
---@param source slidebox.Grid
---@param index integer The index of the cell.
---@param part integer
---@param neighbours slidebox.Offset[]
---@param part_of table<integer, integer> For each cell, the first cell of its part.
local function flood_fill(source, index, part, neighbours, part_of)
  part_of[index] = part
  local marks = source.marks
  local mark = marks[index]
  local columns = source.columns
  for number = 1, #neighbours do
    local offset = neighbours[number]
    local other = index + offset.rows * columns + offset.columns
    if marks[other] == mark and not part_of[other] then
      local column = (index - 1) % columns + offset.columns
      local is_on_grid = column >= 0 and column < columns
      if is_on_grid then
        flood_fill(source, other, part, neighbours, part_of)
      end
    end
  end
end

---Groups cells by their letter or digit in a grid, in order of first appearance. A mark that is
---split has a group for each of its cells, or for each of its connected parts.
---@param source slidebox.Grid
---@param cells slidebox.Cell[]
---@param grouping slidebox.Grouping
---@return slidebox.CellGroup[] groups
---@return table<string, integer> part_counts How many connected parts each mark has.
function groups.find(source, cells, grouping)
  local list = {}
  local group_by_key = {}
  local part_of = {}
  local part_counts = {}
  local group_counts = {}
  for index, mark in ipairs(source.marks) do
    if mark ~= "_" and mark ~= "+" and mark ~= "." then
      if not part_of[index] then
        flood_fill(source, index, index, grouping.neighbours, part_of)
        part_counts[mark] = (part_counts[mark] or 0) + 1
      end

      local way = grouping.split[mark]
      ---@type string|integer
      local key = mark
      if way == "cells" then
        key = index
      elseif way == "parts" then
        key = part_of[index]
      end

      local cell = cells[index]
      local group = group_by_key[key]
      if group then
        group.cells[#group.cells + 1] = cell
      else
        group_counts[mark] = (group_counts[mark] or 0) + 1
        local number = way and group_counts[mark] or nil
        group = { mark = mark, number = number, line = source.lines[index], cells = { cell } }
        group_by_key[key] = group
        list[#list + 1] = group
      end
    end
  end
  return list, part_counts
end

return groups
