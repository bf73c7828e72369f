-- Reads and checks the fields of `rules.merge`. Each reader reports a bad value and carries on.

local slidebox = require "slidebox"
local grid = require "slidebox.grid"
local layers = require "slidebox.layers"

local DEFAULT_SIDE = 4
local MAX_SIDE = 12
local DEFAULT_TARGET = 2048
local DEFAULT_NEW_TILES = { 2, 2, 2, 2, 2, 2, 2, 2, 2, 4 }
local MAX_VALUE = 1 << 20
local VALUES = "a power of two from 2 to " .. MAX_VALUE

local fields = {}

---Returns a tile's value as an integer, or nil if no tile can have that value.
---@param given any
---@return integer?
local function to_value(given)
  local value = type(given) == "number" and math.tointeger(given)
  if value and value >= 2 and value <= MAX_VALUE and value & (value - 1) == 0 then
    return value
  end
  return nil
end

---Reads `columns` or `rows`.
---@param spec slidebox.MergeSpec
---@param field "columns"|"rows"
---@return integer
local function read_side(spec, field)
  local given = spec[field] or DEFAULT_SIDE
  local length = type(given) == "number" and math.tointeger(given)
  if length and length >= 1 and length <= MAX_SIDE then
    return length
  end
  slidebox.problem(field, ("%s must be a whole number from 1 to %d"):format(field, MAX_SIDE))
  return DEFAULT_SIDE
end

---Splits a row of `start` at its spaces or, if it has none, into characters.
---@param row string
---@return string[]
local function split_row(row)
  local pattern = row:find "%S%s+%S" and "%S+" or "%S[\128-\191]*"
  local marks = {}
  for mark in row:gmatch(pattern) do
    table.insert(marks, mark)
  end
  return marks
end

---Reads a grid whose marks are `_`, `+` and the values of tiles. Returns nil if it is not one.
---@param text any
---@return slidebox.Grid?
local function read_start(text)
  if type(text) ~= "string" or not text:find "[^%s/]" then
    slidebox.problem("start", "start must be rows of text between [[ and ]]")
    return nil
  end
  local start = { columns = 0, rows = 0, marks = {}, lines = {} }
  local line = 1
  for row, separator in text:gmatch "([^\n/]*)([\n/]?)" do
    local marks = split_row(row)
    for _, mark in ipairs(marks) do
      if mark ~= "_" and mark ~= "+" and not to_value(tonumber(mark, 10)) then
        local message = "start has a stray '%s': it takes _ for empty, + for a wall and %s for a "
          .. "tile, separated by spaces if any has several digits"
        slidebox.problem("start", message:format(mark, VALUES), line)
        return nil
      end
      table.insert(start.marks, mark)
      table.insert(start.lines, line)
    end
    if #marks > 0 then
      start.rows = start.rows + 1
      if start.rows == 1 then
        start.columns = #marks
      elseif #marks ~= start.columns then
        local message = "row %d of start has %d cells, but row 1 has %d"
        slidebox.problem("start", message:format(start.rows, #marks, start.columns), line)
        return nil
      end
    end
    if start.rows > MAX_SIDE or start.columns > MAX_SIDE then
      local message = "start is past the limit of %d columns and %d rows"
      local advice = { text = ("The board can be at most %d cells a side."):format(MAX_SIDE) }
      slidebox.problem("start", message:format(MAX_SIDE, MAX_SIDE), line, advice)
      return nil
    end
    if separator == "\n" then
      line = line + 1
    end
  end
  return start
end

---Makes the cells from `start`, or else from `columns` and `rows`. A bad `start` gives none.
---@param spec slidebox.MergeSpec
---@return slidebox.Cell[] cells, table<slidebox.Cell, integer> values The tiles that `start` has.
function fields.read_board(spec)
  if spec.start == nil then
    return grid.cells(read_side(spec, "columns"), read_side(spec, "rows")), {}
  end
  local start = read_start(spec.start)
  if not start then
    return {}, {}
  end
  for _, field in ipairs { "columns", "rows" } do
    if spec[field] ~= nil and spec[field] ~= start[field] then
      local message = "%s must be left out or be %d, as in start"
      slidebox.problem(field, message:format(field, start[field]))
    end
  end
  local cells = grid.cells(start.columns, start.rows)
  local values = {}
  for index, cell in ipairs(cells) do
    cell.wall = start.marks[index] == "+"
    values[cell] = tonumber(start.marks[index], 10)
  end
  return cells, values
end

---Reads `target`.
---@param spec slidebox.MergeSpec
---@return integer
function fields.read_target(spec)
  local target = to_value(spec.target or DEFAULT_TARGET)
  if not target then
    slidebox.problem("target", "target must be " .. VALUES)
  end
  return target or DEFAULT_TARGET
end

---Reads `new_tiles`.
---@param spec slidebox.MergeSpec
---@return integer[]
function fields.read_new_tiles(spec)
  local given = spec.new_tiles
  if given == nil then
    return DEFAULT_NEW_TILES
  elseif type(given) ~= "table" then
    slidebox.problem("new_tiles", "new_tiles must be a list such as { 2, 2, 4 }, or {} for none")
    return DEFAULT_NEW_TILES
  end
  local values = {}
  for index, entry in pairs(given) do
    local value = to_value(entry)
    if index ~= #values + 1 or not value then
      slidebox.problem("new_tiles", "new_tiles must be a list in which each entry is " .. VALUES)
      return DEFAULT_NEW_TILES
    end
    values[index] = value
  end
  return values
end

---A brush for each value below the puzzle's target, and one for walls.
---@param puzzle slidebox.MergeSpec
---@return slidebox.Brush[]
local function list_brushes(puzzle)
  local target = to_value(puzzle.target) or DEFAULT_TARGET
  local brushes = {}
  local value = 2
  while value < target do
    table.insert(brushes, { label = "Tile " .. value, mark = tostring(value) })
    value = 2 * value
  end
  table.insert(brushes, layers.WALL)
  return brushes
end

---The layer that the editor paints tiles on.
---@type slidebox.Layers
fields.LAYERS = {
  resize = "fields",
  {
    field = "start",
    label = "Start",
    role = "start",
    blank = "_",
    spaced = true,
    brushes = list_brushes,
  },
}

return fields
