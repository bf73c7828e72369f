-- A rectangle of numbered tiles that belong in reading order. The plugin says how they move.

local slidebox = require "slidebox"
local grid = require "slidebox.grid"
local layers = require "slidebox.layers"

local DEFAULT_SIDE = 4
local MIN_SIDE = 2
local MAX_SIDE = 20

-- Each row has its own colour, to help the eye. Only the number says where a tile belongs.
local ROW_COLORS = { "#e0503f", "#f0b94d", "#f2e4c9", "#3f8fb5", "#5fae7f", "#9479c4" }

local numbered = {}

---Reads `columns` or `rows`. Reports a bad value and returns the smallest allowed.
---@param spec slidebox.TilesSpec
---@param field "columns"|"rows"
---@return integer
local function read_side(spec, field)
  local given = spec[field] or DEFAULT_SIDE
  if type(given) == "number" then
    local length = math.tointeger(given)
    if length and length >= MIN_SIDE and length <= MAX_SIDE then
      return length
    end
  end
  local message = "%s must be a whole number from %d to %d"
  slidebox.problem(field, message:format(field, MIN_SIDE, MAX_SIDE))
  return MIN_SIDE
end

---Gives a puzzle `columns` × `rows` cells, with a tile on all but `holes` of them.
---Each tile must finish where it starts, unless the puzzle has a `won` hook.
---@param puzzle table
---@param holes integer
---@param place? "first"|"last" Where the holes are. The default is last.
---@return slidebox.Cell[] cells, integer columns, integer rows
function numbered.fill(puzzle, holes, place)
  local columns = read_side(puzzle, "columns")
  local rows = read_side(puzzle, "rows")
  local cells = grid.cells(columns, rows)

  layers.declare(puzzle, { resize = "fields" })

  local holes_in_front = place == "first" and holes or 0
  local tiles = {}
  for number = 1, #cells - holes do
    local home = cells[holes_in_front + number]
    local color = ROW_COLORS[(home.row - 1) % #ROW_COLORS + 1]
    local tile = {
      id = tostring(number),
      start = { home },
      look = { label = number, color = color },
    }
    if not puzzle.won then
      tile.finish = { home }
    end
    tiles[number] = tile
  end

  puzzle.cells = cells
  puzzle.pieces = tiles
  puzzle.metric = puzzle.metric or "steps"
  return cells, columns, rows
end

return numbered
