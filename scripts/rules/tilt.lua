-- The player tilts the whole board, and everything on it slides until it is blocked.

local blocks = require "rules.blocks"
local with_defaults = require "slidebox.with_defaults"

local COLORS = { "#e0503f", "#f0b94d", "#4a94d0", "#9c84d4", "#e8e4da", "#58b585" }
-- Two hex digits that are added to a piece's colour to tint the floor where it must finish.
local MARK_OPACITY = "70"

local LAYERS = { { field = "finish", vary = true } }

---@param board slidebox.Board
---@param _ nil
---@param direction string
local function tilt(board, _, direction)
  -- A piece that slides away may free one that was tried earlier, so repeat until nothing moves.
  repeat
    local any_moved = false
    for _, piece in ipairs(board.pieces) do
      while board:step(piece, direction) do
        any_moved = true
      end
    end
  until not any_moved
end

---Gives a colour to each kind of piece in `finish`, and tags the cells where it must end up.
---@param pieces slidebox.Block[]
---@return table<string, slidebox.Look> floors A matching tint for each of those tags.
local function color_pieces_and_marks(pieces)
  local floors = {}
  local color_by_tag = {}
  local colors_used = 0
  for _, piece in ipairs(pieces) do
    if piece.finish then
      local tag = "mark " .. tostring(piece.kind or piece.id)
      if not color_by_tag[tag] then
        color_by_tag[tag] = COLORS[colors_used % #COLORS + 1]
        colors_used = colors_used + 1
        floors[tag] = { color = color_by_tag[tag] .. MARK_OPACITY }
      end
      piece.look.color = color_by_tag[tag]
      for _, cell in ipairs(piece.finish) do
        cell.tags[tag] = true
      end
    end
  end
  return floors
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec, { layers = LAYERS })
  local pieces = puzzle.pieces --[=[@as slidebox.Block[]]=]
  for _, piece in ipairs(pieces) do
    -- A piece of one cell is drawn as a marble.
    if #piece.start == 1 then
      piece.look.rounding = 1
    end
  end

  local floors = color_pieces_and_marks(pieces)
  puzzle.floors = with_defaults(floors, puzzle.floors)
  puzzle.grab = "board"
  puzzle.move = puzzle.move or tilt
  puzzle.tray = puzzle.tray or { rim = "#b98f5a", floor = "#1d3a30" }
  puzzle.tween = puzzle.tween or { duration = 260, easing = "easeInQuad" }
  return puzzle
end
