-- A porter who pushes crates onto marks, one at a time, and cannot pull: Sokoban.

local slidebox = require "slidebox"
local blocks = require "rules.blocks"

local PORTER, CRATE =
  { color = "#4a94d0", label = "☺", rounding = 1, size = 0.86 },
  { color = "#96602f", decals = {} }
for plank = 1, 3 do
  CRATE.decals[plank] =
    { x = 0.13, y = 0.255 * plank - 0.125, width = 0.74, height = 0.23, color = "#dfae6b" }
end

---Tags this cell as `safe`, and every cell from which a lone crate could be pushed to it.
---@param cell slidebox.Cell
local function spread_safety(cell)
  cell.tags.safe = true
  for direction, source in pairs(cell.links) do
    local footing = source.links[direction]
    if footing and not (footing.wall or source.wall or source.tags.safe) then
      spread_safety(source)
    end
  end
end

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

---@param spec slidebox.BlocksSpec In which `P` is the porter, and every other piece is a crate.
---@return slidebox.Puzzle
return function(spec)
  local puzzle, porter = blocks(spec), nil
  for _, piece in ipairs(puzzle.pieces) do
    if #piece.start > 1 then
      slidebox.problem("start", ("piece %s must be a single cell"):format(piece.id))
    end
    if piece.id == "P" then
      porter, piece.kind, piece.look = piece, nil, PORTER
    elseif piece.finish then
      piece.kind, piece.look = "crate", CRATE
      spread_safety(piece.finish[1])
    else
      slidebox.problem("finish", ("crate %s has no mark in finish"):format(piece.id))
    end
  end
  if not porter then
    slidebox.problem("start", "start needs a porter, written P")
  end
  puzzle.grab, puzzle.move, puzzle.lost =
    { porter }, puzzle.move or push, puzzle.lost or has_stranded_crate
  puzzle.metric, puzzle.tray =
    puzzle.metric or "steps", puzzle.tray or { rim = "#8a5444", floor = "#26282c" }
  return puzzle
end
