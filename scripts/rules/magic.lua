-- Numbered tiles that must make a magic square, in which the hole counts as 0.
local slidebox = require "slidebox"
local plugin = require "slidebox.plugin"
local tiles = require "rules.tiles"

---@class slidebox.MagicSpec: slidebox.TilesSpec
---@field size? integer

---By how much the rows, the columns and both diagonals miss the sum that they should all have.
---@param board slidebox.Board
---@return integer
local function imbalance(board)
  local size, numbers, total = board.cells[#board.cells].row, {}, 0
  for index, cell in ipairs(board.cells) do
    local tile = board:at(cell)
    numbers[index] = tile and tonumber(tile.id) or 0
  end
  local function miss(first, stride)
    local sum = 0
    for index = first, first + (size - 1) * stride, stride do
      sum = sum + numbers[index]
    end
    return math.abs(sum - size * (size * size - 1) // 2)
  end
  for line = 1, size do
    total = total + miss((line - 1) * size + 1, 1) + miss(line, size)
  end
  return total + miss(1, size + 1) + miss(size, size - 1)
end

---@param spec slidebox.MagicSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "size" })
  local size = puzzle.size or 4
  if math.type(size) ~= "integer" or size < 3 or size > 20 then
    size = slidebox.problem("size", "size must be a whole number from 3 to 20") or 3
  end
  puzzle.columns, puzzle.rows, puzzle.estimate, puzzle.shuffle =
    size, size, imbalance, puzzle.shuffle or false
  puzzle.won = function(board)
    return imbalance(board) == 0
  end
  local tiled = tiles(puzzle)
  for number, tile in ipairs(tiled.pieces) do
    tile.look.color = number % 2 == 0 and "#f2e4c9" or "#9479c4"
  end
  return tiled
end
