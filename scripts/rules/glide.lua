-- Pieces that glide until something stops them, on a board whose edge does not: Lunar Lockout and its kin.

local blocks = require "rules.blocks"

local PAINTS = { "#4a94d0", "#f0b94d", "#58b585", "#9c84d4", "#e8e4da", "#41b3b8" }

---@param board slidebox.Board
---@param piece slidebox.Piece
---@param direction string
---@return boolean? allowed, string? reason
local function glide(board, piece, direction)
  while board:step(piece, direction) do
  end
  for _, cell in ipairs(board:where(piece)) do
    local ahead = cell.links[direction]
    if ahead and (ahead.wall or (board:at(ahead) or piece) ~= piece) then
      return true
    end
  end
  return false, "Nothing is there to stop it."
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec)
  for index, piece in
    ipairs(puzzle.pieces --[=[@as slidebox.Block[]]=])
  do
    piece.look.color = piece.finish and piece.look.color or PAINTS[(index - 1) % #PAINTS + 1]
    piece.look.rounding, piece.look.size = 1, 0.88
  end
  puzzle.move = puzzle.move or glide
  puzzle.tray = puzzle.tray or { rim = "#4b5578", floor = "#12162a" }
  puzzle.tween = puzzle.tween or { duration = 240, easing = "easeOutCubic" }
  return puzzle
end
