-- Any two-by-two block of tiles can be turned about its centre. A block goes by the id of its top left cell.
local cycle = require "slidebox.cycle"
local numbered = require "slidebox.numbered"
local plugin = require "slidebox.plugin"

---@param spec slidebox.TilesSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "columns", "rows" })
  local cells, columns, rows = numbered.fill(puzzle, 0)
  puzzle.directions = {
    { name = "CW", key = "right", click = "left" },
    { name = "CCW", key = "left", click = "right" },
  }

  local turns = {}
  puzzle.grab = {}
  for index, cell in ipairs(cells) do
    cell.links = {}
    if cell.column < columns and cell.row < rows then
      local block = { cell, cells[index + 1], cells[index + columns + 1], cells[index + columns] }
      turns[cell] = { CW = block, CCW = cycle.reversed(block) }
      cell.handle = { width = 2, height = 2 }
      table.insert(puzzle.grab, cell)
    end
  end

  ---@param board slidebox.Board
  ---@param corner slidebox.Cell
  ---@param direction string
  function puzzle.move(board, corner, direction)
    cycle.turn(board, turns[corner][direction])
  end

  plugin.shuffle(puzzle, 100 + #cells * math.max(columns, rows))
  return puzzle
end
