-- Pieces that glide until a wall, a fence or another piece stops them, as in Lunar Lockout. The edge
-- of the board stops nothing, so a glide that only the edge would end is refused.

local blocks = require "rules.blocks"
local fences = require "slidebox.fences"

local COLORS = { "#4a94d0", "#f0b94d", "#58b585", "#9c84d4", "#e8e4da", "#41b3b8" }

---Whether a wall, a fence or another piece is directly in front of a piece.
---@param board slidebox.Board
---@param piece slidebox.Piece
---@param direction string
---@return boolean
local function has_obstacle_ahead(board, piece, direction)
  for _, cell in ipairs(board:where(piece)) do
    if fences.has(cell, direction) then
      return true
    end
    local ahead = cell.links[direction]
    if ahead then
      if ahead.wall then
        return true
      end
      local other = board:at(ahead)
      if other and other ~= piece then
        return true
      end
    end
  end
  return false
end

---@param board slidebox.Board
---@param piece slidebox.Piece
---@param direction string
---@return boolean allowed, string? reason
local function glide(board, piece, direction)
  repeat
    local moved = board:step(piece, direction)
  until not moved
  if has_obstacle_ahead(board, piece, direction) then
    return true
  end
  return false, "Nothing is there to stop it."
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec)
  local pieces = puzzle.pieces --[=[@as slidebox.Block[]]=]
  for index, piece in ipairs(pieces) do
    if not piece.finish then
      piece.look.color = COLORS[(index - 1) % #COLORS + 1]
    end
    piece.look.rounding = 1
    piece.look.size = 0.88
  end
  puzzle.move = puzzle.move or glide
  puzzle.tray = puzzle.tray or { rim = "#4b5578", floor = "#12162a" }
  puzzle.tween = puzzle.tween or { duration = 240, easing = "easeOutCubic" }
  return puzzle
end
