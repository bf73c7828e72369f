-- Blocks of any shape on a honeycomb, whose rows are centred on one another.

local slidebox = require "slidebox"
local blocks = require "rules.blocks"
local plugin = require "slidebox.plugin"

-- A column is half a hexagon wide, so that a shape is written alike wherever it lies.
local COLUMN, ROW = math.sqrt(3) / 2, 1.5
local WAYS =
  { W = { -2, 0 }, E = { 2, 0 }, NW = { -1, -1 }, NE = { 1, -1 }, SW = { -1, 1 }, SE = { 1, 1 } }
local KEYS = { W = "left", E = "right", NW = "q", NE = "w", SW = "z", SE = "x" }

---Turns a honeycomb into a grid, by putting `filler` between its hexagons and round them.
---@param text any
---@param filler string
---@return any grid, string? lengths Those of its rows, listed for a message.
local function square_off(text, filler)
  if type(text) ~= "string" then
    return text
  end
  local packed, lengths, longest = text:gsub("[^%S\n]", ""), {}, 0
  for row in packed:gmatch "[^\n/]+" do
    table.insert(lengths, utf8.len(row) or #row)
  end
  for _, length in ipairs(lengths) do
    longest = math.max(longest, length)
  end
  return packed:gsub("[^\n/]+", function(row)
    local spaced, length = row:gsub(utf8.charpattern, filler .. "%0")
    return filler:rep(longest - length) .. spaced:sub(2) .. filler:rep(longest - length)
  end),
    table.concat(lengths, ", ")
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local flat = plugin.begin(spec, {})
  local start, start_rows = square_off(flat.start, "+")
  local finish, finish_rows = square_off(flat.finish, "+")
  if start_rows and finish_rows and start_rows ~= finish_rows then
    finish = slidebox.problem(
      "finish",
      ("finish has rows of %s, but start of %s"):format(finish_rows, start_rows)
    )
  end
  if flat.tags then
    slidebox.problem("tags", "tags cannot be given to a honeycomb")
  end
  flat.tags = { hexagon = start_rows and square_off(flat.start:gsub("_", "o"), ".") }
  flat.start, flat.finish = start, finish
  local puzzle, hexagons, at = blocks(flat), {}, {}
  for _, cell in ipairs(puzzle.cells) do
    if cell.tags.hexagon then
      hexagons[#hexagons + 1], at[cell.column .. "," .. cell.row] = cell, cell
    end
  end
  for _, cell in ipairs(hexagons) do
    if at[cell.column .. "," .. cell.row - 1] then
      slidebox.problem(
        "start",
        ("row %d must be longer or shorter than the last by 1, 3, 5, …"):format(cell.row)
      )
      break
    end
    local points = {}
    for corner = 1, 6 do
      local angle = corner * math.pi / 3
      points[corner] = { COLUMN * cell.column + math.sin(angle), ROW * cell.row - math.cos(angle) }
    end
    cell.slot, cell.links = { points = points }, {}
    for name, way in pairs(WAYS) do
      cell.links[name] = at[cell.column + way[1] .. "," .. cell.row + way[2]]
    end
  end
  puzzle.cells, puzzle.directions = hexagons, {}
  for name, way in pairs(WAYS) do
    table.insert(
      puzzle.directions,
      { name = name, key = KEYS[name], x = COLUMN * way[1], y = ROW * way[2] }
    )
  end
  return puzzle
end
