-- A `move` hook for pieces that cannot stop until something is in their way.

---Steps a piece until a wall, a fence, the edge or another piece stops it.
---@param board slidebox.Board
---@param piece slidebox.Piece
---@param direction string
return function(board, piece, direction)
  repeat
    local moved = board:step(piece, direction)
  until not moved
end
