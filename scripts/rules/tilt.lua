-- The player tilts the whole board, and everything on it slides until it is blocked.

local blocks = require "rules.blocks"

local GLAZES = { "#e0503f", "#f0b94d", "#4a94d0", "#9c84d4", "#e8e4da", "#58b585" }

---@param board slidebox.Board
---@param _ nil
---@param direction string
local function tilt(board, _, direction)
  -- A piece that slides away may free one that has had its turn.
  repeat
    local at_rest = true
    for _, piece in ipairs(board.pieces) do
      while board:step(piece, direction) do
        at_rest = false
      end
    end
  until at_rest
end

---Gives each kind of piece that has a place to go a colour, and tints that place to match.
---@param pieces slidebox.Block[]
---@return table<string, slidebox.Look> floors
local function match_colors(pieces)
  local floors, glazes, used = {}, {}, 0
  for _, piece in ipairs(pieces) do
    piece.look.rounding = #piece.start == 1 and 1 or nil
    if piece.finish then
      local tag = "mark " .. tostring(piece.kind or piece.id)
      if not glazes[tag] then
        glazes[tag], used = GLAZES[used % #GLAZES + 1], used + 1
      end
      piece.look.color, floors[tag] = glazes[tag], { color = glazes[tag] .. "70" }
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
  local puzzle = blocks(spec)
  local pieces = puzzle.pieces --[=[@as slidebox.Block[]]=]
  local floors = match_colors(pieces)
  puzzle.floors = puzzle.floors or floors
  puzzle.grab, puzzle.move = "board", puzzle.move or tilt
  puzzle.tray = puzzle.tray or { rim = "#b98f5a", floor = "#1d3a30" }
  puzzle.tween = puzzle.tween or { duration = 260, easing = "easeInQuad" }
  return puzzle
end
