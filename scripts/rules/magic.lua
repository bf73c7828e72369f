-- Numbered tiles that must make a magic square, in which the hole counts as 0.
local slidebox = require "slidebox"
local plugin = require "slidebox.plugin"
local tiles = require "rules.tiles"

---@class slidebox.MagicSpec: slidebox.TilesSpec
---@field size? integer

---Whether every row, every column and both diagonals have the same sum.
---@param board slidebox.Board
---@return boolean
local function is_magic(board)
  local size = board.cells[#board.cells].row
  local function adds_up(first, stride)
    local sum = 0
    for index = first, first + (size - 1) * stride, stride do
      local tile = board:at(board.cells[index])
      sum = sum + (tile and tonumber(tile.id) or 0)
    end
    return sum == size * (size * size - 1) // 2
  end
  for line = 1, size do
    if not (adds_up((line - 1) * size + 1, 1) and adds_up(line, size)) then
      return false
    end
  end
  return adds_up(1, size + 1) and adds_up(size, size - 1)
end

---@param spec slidebox.MagicSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "size" })
  local size = puzzle.size or 4
  if math.type(size) ~= "integer" or size < 3 or size > 20 then
    size = slidebox.problem("size", "size must be a whole number from 3 to 20") or 3
  end
  puzzle.columns, puzzle.rows, puzzle.won, puzzle.shuffle = size, size, is_magic, puzzle.shuffle or false
  local tiled = tiles(puzzle)
  for number, tile in ipairs(tiled.pieces) do
    tile.look.color = number % 2 == 0 and "#f2e4c9" or "#9479c4"
  end
  return tiled
end
