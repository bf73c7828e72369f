local blocks = require "rules.blocks"

local spec = require "robot-layout"
spec.metric = "steps"
spec.kinds = { B = "helper", C = "helper", D = "helper" }

---@param board slidebox.Board
---@param piece slidebox.Piece
---@param direction string
function spec.move(board, piece, direction)
  repeat
    local moved = board:step(piece, direction)
  until not moved
end

return blocks(spec)
