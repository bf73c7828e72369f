-- Moves that rotate the pieces on a closed loop of cells, such as a ring or a row that wraps.

local cycle = {}

---The loop of cells found by following one direction's links from `first` until they return to it.
---@param first slidebox.Cell
---@param direction string
---@return slidebox.Cell[]
function cycle.along(first, direction)
  local cells = { first }
  local cell = first.links[direction]
  while cell ~= first do
    cells[#cells + 1] = cell
    cell = cell.links[direction]
  end
  return cells
end

---A copy of a loop of cells, in the opposite order.
---@param cells slidebox.Cell[]
---@return slidebox.Cell[]
function cycle.reversed(cells)
  local reversed = {}
  for index, cell in ipairs(cells) do
    reversed[#cells + 1 - index] = cell
  end
  return reversed
end

---Moves the piece on each cell to the next cell, and the piece on the last cell to the first.
---@param board slidebox.Board
---@param cells slidebox.Cell[]
function cycle.turn(board, cells)
  local pieces = {}
  for index, cell in ipairs(cells) do
    pieces[index] = board:at(cell)
  end
  for index = 1, #cells do
    local piece = pieces[index]
    if piece then
      board:place(piece, cells[index % #cells + 1])
    end
  end
end

return cycle
