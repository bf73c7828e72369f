-- Sokoban: a porter pushes crates onto marks, one at a time, and cannot pull them.

local slidebox = require "slidebox"
local blocks = require "rules.blocks"
local run_length = require "slidebox.run_length"

local PORTER_ID = "P"
local PORTER_LOOK = { color = "#4a94d0", label = "☺", rounding = 1, size = 0.86 }

---The decal of one of a crate's three planks.
---@param number integer Counted from the top.
---@return slidebox.Decal
local function plank(number)
  return { x = 0.13, y = 0.255 * number - 0.125, width = 0.74, height = 0.23, color = "#dfae6b" }
end

local CRATE_LOOK = { color = "#96602f", decals = { plank(1), plank(2), plank(3) } }

---Tags a cell as `safe`, along with every cell from which a lone crate could be pushed to it.
---@param cell slidebox.Cell
local function tag_safe_cells(cell)
  cell.tags.safe = true
  for direction, crate_cell in pairs(cell.links) do
    local porter_cell = crate_cell.links[direction]
    local can_push = porter_cell and not porter_cell.wall and not crate_cell.wall
    if can_push and not crate_cell.tags.safe then
      tag_safe_cells(crate_cell)
    end
  end
end

---Steps the porter, and the crate in front of it if there is one.
---@param board slidebox.Board
---@param porter slidebox.Piece
---@param direction string
---@return boolean? allowed, string? reason
local function push(board, porter, direction)
  local ahead = board:where(porter)[1].links[direction]
  local crate = ahead and board:at(ahead)
  if crate and not board:step(crate, direction) then
    return false, "There is no room behind the crate."
  end
  board:step(porter, direction)
end

---Whether some crate is on a cell from which it can never reach a mark.
---@param board slidebox.Board
---@return boolean
local function has_stranded_crate(board)
  for _, piece in ipairs(board.pieces) do
    if piece.kind == "crate" and not board:where(piece)[1].tags.safe then
      return true
    end
  end
  return false
end

---Translates a LURD string, such as `ullDR` or `3r2U`. Capitals, which mark pushes, are not checked.
---@param word string
---@return string? move Nil if the word is not such a string.
local function translate_moves(word)
  local path = run_length.expand(word:upper())
  if not path or not path:find "^[LURD]+$" then
    return nil
  end
  return PORTER_ID .. ":" .. path
end

---@param spec slidebox.BlocksSpec `P` is the porter, and every other piece is a crate.
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec)

  local porter
  for _, piece in ipairs(puzzle.pieces) do
    if #piece.start > 1 then
      slidebox.problem("start", ("piece %s must be a single cell"):format(piece.id))
    end
    if piece.id == PORTER_ID then
      porter = piece
      piece.kind = nil
      piece.look = PORTER_LOOK
    elseif piece.finish then
      piece.kind = "crate"
      piece.look = CRATE_LOOK
      tag_safe_cells(piece.finish[1])
    else
      slidebox.problem("finish", ("crate %s has no mark in finish"):format(piece.id))
    end
  end
  if not porter then
    slidebox.problem("start", "start needs a porter, written P")
  end

  puzzle.grab = { porter }
  puzzle.move = puzzle.move or push
  puzzle.lost = puzzle.lost or has_stranded_crate
  puzzle.notation = puzzle.notation or translate_moves
  puzzle.metric = puzzle.metric or "steps"
  puzzle.tray = puzzle.tray or { rim = "#8a5444", floor = "#26282c" }
  return puzzle
end
