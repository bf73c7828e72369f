-- Whole rows and columns slide, and a tile that leaves by one edge comes back by the other.
local cycle = require "slidebox.cycle"
local grid = require "slidebox.grid"
local numbered = require "slidebox.numbered"
local plugin = require "slidebox.plugin"

---@param spec slidebox.TilesSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "columns", "rows" })
  local cells, columns, rows = numbered.fill(puzzle, 0)
  for index, cell in ipairs(cells) do
    if cell.column == 1 then
      local last = cells[index + columns - 1]
      cell.links.L, last.links.R = last, cell
    end
    if cell.row == 1 then
      local last = cells[index + columns * (rows - 1)]
      cell.links.U, last.links.D = last, cell
    end
  end
  puzzle.directions = grid.directions()

  ---@param board slidebox.Board
  ---@param tile slidebox.Piece
  ---@param direction string
  function puzzle.move(board, tile, direction)
    cycle.turn(board, cycle.along(board:where(tile)[1], direction))
  end

  plugin.shuffle(puzzle, 100 + 3 * #cells)
  return puzzle
end
