-- Any two-by-two square of tiles can be rotated about its centre. A move names the square by the id
-- of its top left cell.

local cycle = require "slidebox.cycle"
local numbered = require "slidebox.numbered"
local plugin = require "slidebox.plugin"

---The four cells of a square, clockwise from its top left.
---@param cells slidebox.Cell[]
---@param top_left integer An index into `cells`.
---@param columns integer
---@return slidebox.Cell[]
local function square_at(cells, top_left, columns)
  local bottom_left = top_left + columns
  return { cells[top_left], cells[top_left + 1], cells[bottom_left + 1], cells[bottom_left] }
end

---@param spec slidebox.TilesSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "columns", "rows" })
  local cells, columns, rows = numbered.fill(puzzle, 0)
  puzzle.directions = {
    { name = "CW", key = "right", click = "left" },
    { name = "CCW", key = "left", click = "right" },
  }

  puzzle.grab = {}
  local loops_by_corner = {}
  for index, cell in ipairs(cells) do
    -- Tiles never slide, so the grid's links are not wanted.
    cell.links = {}
    if cell.column < columns and cell.row < rows then
      local square = square_at(cells, index, columns)
      loops_by_corner[cell] = { CW = square, CCW = cycle.reversed(square) }
      cell.handle = { width = 2, height = 2 }
      table.insert(puzzle.grab, cell)
    end
  end

  ---@param board slidebox.Board
  ---@param corner slidebox.Cell
  ---@param direction string
  function puzzle.move(board, corner, direction)
    cycle.turn(board, loops_by_corner[corner][direction])
  end

  plugin.shuffle(puzzle, 100 + #cells * math.max(columns, rows))
  return puzzle
end
