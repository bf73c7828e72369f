-- Whole rows and columns slide, and a tile that leaves by one edge comes back by the other.

local cycle = require "slidebox.cycle"
local grid = require "slidebox.grid"
local numbered = require "slidebox.numbered"
local plugin = require "slidebox.plugin"

---Links the first cell of each row and column to its last.
---@param cells slidebox.Cell[]
---@param columns integer
---@param rows integer
local function link_opposite_edges(cells, columns, rows)
  for index, cell in ipairs(cells) do
    if cell.column == 1 then
      local last_in_row = cells[index + columns - 1]
      cell.links.L = last_in_row
      last_in_row.links.R = cell
    end
    if cell.row == 1 then
      local last_in_column = cells[index + columns * (rows - 1)]
      cell.links.U = last_in_column
      last_in_column.links.D = cell
    end
  end
end

---Moves the whole row or column of a tile by one cell.
---@param board slidebox.Board
---@param tile slidebox.Piece
---@param direction string
local function slide_line(board, tile, direction)
  local cell = board:where(tile)[1]
  cycle.turn(board, cycle.along(cell, direction))
end

---@param spec slidebox.TilesSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "columns", "rows" })
  local cells, columns, rows = numbered.fill(puzzle, 0)
  link_opposite_edges(cells, columns, rows)
  puzzle.directions = grid.directions()
  puzzle.move = slide_line
  plugin.shuffle(puzzle, 100 + 3 * #cells)
  return puzzle
end
