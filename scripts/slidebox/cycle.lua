-- Moves that turn a closed loop of cells: a row that wraps, a block that rotates, a ring.
local cycle = {}

---The cells that the links of one direction lead through, from `first` until they come back to it.
---@param first slidebox.Cell
---@param direction string
---@return slidebox.Cell[]
function cycle.along(first, direction)
  local cells, cell = { first }, first.links[direction]
  while cell ~= first do
    cells[#cells + 1], cell = cell, cell.links[direction]
  end
  return cells
end

---The same loop, the other way round.
---@param cells slidebox.Cell[]
---@return slidebox.Cell[]
function cycle.reversed(cells)
  local back = {}
  for index, cell in ipairs(cells) do
    back[#cells + 1 - index] = cell
  end
  return back
end

---Moves what is on each cell to the next, and what is on the last to the first.
---@param board slidebox.Board
---@param cells slidebox.Cell[]
function cycle.turn(board, cells)
  local pieces = {}
  for index, cell in ipairs(cells) do
    pieces[index] = board:at(cell)
  end
  for index = 1, #cells do
    if pieces[index] then
      board:place(pieces[index], cells[index % #cells + 1])
    end
  end
end

return cycle
