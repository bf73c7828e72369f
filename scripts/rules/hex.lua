-- Blocks of any shape on a honeycomb whose rows are centred on one another.
--
-- The honeycomb is first spread out into a rectangular grid for `rules.blocks`, with a wall between
-- each two hexagons of a row. A shape then covers the same pattern of cells wherever it lies.
-- Afterwards the extra walls are dropped, and the hexagons are linked in six directions.

local slidebox = require "slidebox"
local blocks = require "rules.blocks"
local plugin = require "slidebox.plugin"

-- The spacing of that grid, for hexagons whose sides are 1 long. A column is half a hexagon wide.
local COLUMN_WIDTH = math.sqrt(3) / 2
local ROW_HEIGHT = 1.5

-- The six directions, each with its offset in that grid.
local DIRECTIONS = {
  { name = "E", key = "right", columns = 2, rows = 0 },
  { name = "NE", key = "w", columns = 1, rows = -1 },
  { name = "NW", key = "q", columns = -1, rows = -1 },
  { name = "SE", key = "x", columns = 1, rows = 1 },
  { name = "SW", key = "z", columns = -1, rows = 1 },
  { name = "W", key = "left", columns = -2, rows = 0 },
}

local ROW_PATTERN = "[^\n/]+"

---Spreads a honeycomb out into a rectangular grid, with `filler` between and around its hexagons.
---@param text any Returned as it is unless it is a string, for `rules.blocks` to report.
---@param filler string One character.
---@return any grid
---@return string? row_lengths The number of hexagons in each row, such as "3, 4, 3".
local function to_grid(text, filler)
  if type(text) ~= "string" then
    return text, nil
  end
  local without_spaces = text:gsub("[^%S\n]", "")

  local lengths = {}
  local longest = 0
  for row in without_spaces:gmatch(ROW_PATTERN) do
    local length = utf8.len(row) or #row
    table.insert(lengths, length)
    longest = math.max(longest, length)
  end

  ---@param row string
  ---@return string
  local function spread_row(row)
    local filler_before_each, length = row:gsub(utf8.charpattern, filler .. "%0")
    local margin = filler:rep(longest - length)
    return margin .. filler_before_each:sub(2) .. margin
  end

  local grid = without_spaces:gsub(ROW_PATTERN, spread_row)
  return grid, table.concat(lengths, ", ")
end

---Rewrites a script's table for `rules.blocks`. The cells that are hexagons get the tag `hexagon`.
---@param spec table
local function convert_to_grids(spec)
  local start, start_lengths = to_grid(spec.start, "+")
  local finish, finish_lengths = to_grid(spec.finish, "+")
  if start_lengths and finish_lengths and start_lengths ~= finish_lengths then
    local message = "finish has rows of %s, but start of %s"
    slidebox.problem("finish", message:format(finish_lengths, start_lengths))
    finish = nil
  end
  if spec.tags then
    slidebox.problem("tags", "tags cannot be given to a honeycomb")
  end

  if spec.fences and not plugin.is_own_field(spec, "fences") then
    slidebox.problem("fences", "fences cannot be given to a honeycomb")
    spec.fences = nil
  end

  spec.tags = {}
  if type(spec.start) == "string" then
    -- In a grid of tags `_` means "no tag", so empty hexagons need another character.
    local all_marked = spec.start:gsub("_", "o")
    spec.tags.hexagon = to_grid(all_marked, ".")
  end
  spec.start = start
  spec.finish = finish
end

---@param cell slidebox.Cell
---@return slidebox.Polygon
local function hexagon_slot(cell)
  local x = COLUMN_WIDTH * cell.column
  local y = ROW_HEIGHT * cell.row
  local points = {}
  for corner = 1, 6 do
    local angle = corner * math.pi / 3
    points[corner] = { x + math.sin(angle), y - math.cos(angle) }
  end
  return { points = points }
end

---@param column integer
---@param row integer
---@return string
local function location_key(column, row)
  return column .. "," .. row
end

---Gives each hexagon its slot and its six links. Reports the first row that does not interlock.
---@param hexagons slidebox.Cell[]
local function link_hexagons(hexagons)
  local hexagon_at = {}
  for _, cell in ipairs(hexagons) do
    hexagon_at[location_key(cell.column, cell.row)] = cell
  end

  for _, cell in ipairs(hexagons) do
    local directly_above = hexagon_at[location_key(cell.column, cell.row - 1)]
    if directly_above then
      local message = "row %d must be longer or shorter than the last by 1, 3, 5, …"
      slidebox.problem("start", message:format(cell.row))
      return
    end
    cell.slot = hexagon_slot(cell)
    cell.links = {}
    for _, direction in ipairs(DIRECTIONS) do
      local key = location_key(cell.column + direction.columns, cell.row + direction.rows)
      cell.links[direction.name] = hexagon_at[key]
    end
  end
end

---@return slidebox.Direction[]
local function make_directions()
  local directions = {}
  for index, direction in ipairs(DIRECTIONS) do
    directions[index] = {
      name = direction.name,
      key = direction.key,
      by_position = true,
      x = COLUMN_WIDTH * direction.columns,
      y = ROW_HEIGHT * direction.rows,
    }
  end
  return directions
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local blocks_spec = plugin.begin(spec, {})
  -- The editor works on the honeycombs as the script wrote them, not on the spread-out grids.
  ---@type slidebox.Layers
  local layers = {
    shape = "staggered",
    { field = "start", grid = blocks_spec.start },
    { field = "finish", grid = blocks_spec.finish },
    { field = "tags.hexagon", hidden = true },
    { field = "fences", hidden = true },
  }
  convert_to_grids(blocks_spec)
  local puzzle = blocks(blocks_spec, { neighbours = DIRECTIONS, layers = layers })

  local hexagons = {}
  for _, cell in ipairs(puzzle.cells) do
    if cell.tags.hexagon then
      table.insert(hexagons, cell)
    end
  end
  link_hexagons(hexagons)
  puzzle.cells = hexagons
  puzzle.directions = make_directions()
  return puzzle
end
