-- Numbered tiles that must form a magic square. The hole counts as 0.

local slidebox = require "slidebox"
local layers = require "slidebox.layers"
local plugin = require "slidebox.plugin"
local tiles = require "rules.tiles"

local DEFAULT_SIZE = 4
local MIN_SIZE = 3
local MAX_SIZE = 20
local EVEN_COLOR = "#f2e4c9"
local ODD_COLOR = "#9479c4"

---@class slidebox.MagicSpec: slidebox.TilesSpec
---@field size? integer The number of rows, and of columns.

---How far the sum of one row, column or diagonal is from the magic sum.
---@param numbers integer[] The whole square, in reading order.
---@param size integer
---@param first integer The index of the line's first number.
---@param stride integer The distance from each of its indices to the next.
---@return integer
local function line_error(numbers, size, first, stride)
  local sum = 0
  for index = first, first + (size - 1) * stride, stride do
    sum = sum + numbers[index]
  end
  local magic_sum = size * (size * size - 1) // 2
  return math.abs(sum - magic_sum)
end

---The errors of all rows, all columns and both diagonals, added up. It is 0 for a magic square.
---@param board slidebox.Board
---@return integer
local function total_error(board)
  local cells = board.cells
  local numbers = {}
  for index, cell in ipairs(cells) do
    local tile = board:at(cell)
    if tile then
      numbers[index] = tonumber(tile.id)
    else
      numbers[index] = 0
    end
  end

  local size = cells[#cells].row
  local total = 0
  for line = 1, size do
    local row_error = line_error(numbers, size, (line - 1) * size + 1, 1)
    local column_error = line_error(numbers, size, line, size)
    total = total + row_error + column_error
  end
  local falling_diagonal_error = line_error(numbers, size, 1, size + 1)
  local rising_diagonal_error = line_error(numbers, size, size, size - 1)
  return total + falling_diagonal_error + rising_diagonal_error
end

---@param board slidebox.Board
---@return boolean
local function is_magic(board)
  return total_error(board) == 0
end

---Reads `size`. Reports a bad value and returns the smallest allowed.
---@param spec slidebox.MagicSpec
---@return integer
local function read_size(spec)
  local size = spec.size or DEFAULT_SIZE
  if math.type(size) == "integer" and size >= MIN_SIZE and size <= MAX_SIZE then
    return size
  end
  slidebox.problem("size", ("size must be a whole number from %d to %d"):format(MIN_SIZE, MAX_SIZE))
  return MIN_SIZE
end

---@param spec slidebox.MagicSpec
---@return slidebox.Puzzle
return function(spec)
  local tiles_spec = plugin.begin(spec, { "size" })
  local size = read_size(tiles_spec)
  layers.declare(tiles_spec, { resize = "never" })
  tiles_spec.columns = size
  tiles_spec.rows = size
  tiles_spec.won = is_magic
  tiles_spec.estimate = total_error
  -- The tiles start in order unless the script asks for a shuffle.
  tiles_spec.shuffle = tiles_spec.shuffle or false

  local puzzle = tiles(tiles_spec)
  for number, tile in ipairs(puzzle.pieces) do
    if number % 2 == 0 then
      tile.look.color = EVEN_COLOR
    else
      tile.look.color = ODD_COLOR
    end
  end
  return puzzle
end
