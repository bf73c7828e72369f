-- What the plugins have in common in which one piece, the walker, pushes crates.

local slidebox = require "slidebox"

local walker = {}

---The id of the walker.
walker.ID = "P"

---The decal of one of a crate's three planks.
---@param number integer Counted from the top.
---@return slidebox.Decal
local function plank(number)
  return { x = 0.13, y = 0.255 * number - 0.125, width = 0.74, height = 0.23, color = "#dfae6b" }
end

---The look of a wooden crate.
---@type slidebox.Look
walker.CRATE_LOOK = { color = "#96602f", decals = { plank(1), plank(2), plank(3) } }

---The look of the walker: just a picture, or a plain disc if the script's `looks` restyles it. The
---picture would hide the script's colour and label.
---@param puzzle slidebox.Puzzle
---@param picture string
---@return slidebox.Look
function walker.look(puzzle, picture)
  if type(puzzle.looks) == "table" and puzzle.looks[walker.ID] then
    return { color = "#4a94d0", label = "☺", rounding = 1, size = 0.86 }
  end
  return { color = "transparent", picture = picture }
end

---Reports a piece that covers more than one cell.
---@param piece slidebox.Piece
function walker.check_size(piece)
  if #piece.start > 1 then
    slidebox.problem("start", ("piece %s must be a single cell"):format(piece.id))
  end
end

return walker
