-- What the plugins have in common in which one piece, the walker, pushes crates.

local slidebox = require "slidebox"
local block_layers = require "slidebox.block_layers"
local layers = require "slidebox.layers"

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
    local advice = { text = "A piece can cover only one cell here.", cells = piece.start }
    slidebox.problem("start", ("piece %s must be a single cell"):format(piece.id), nil, advice)
  end
end

---The layer `start`, with brushes for the walker, crates and walls.
---@param name string What the walker is called, such as "Porter".
---@return slidebox.Layer
function walker.start_layer(name)
  ---@param puzzle table
  ---@return slidebox.Brush[]
  local function list_brushes(puzzle)
    local letters = block_layers.piece_marks(puzzle):gsub(walker.ID, "")
    local crate = { label = "Crate", marks = letters, unique = true }
    local shared_mark = block_layers.split_marks(puzzle)[1]
    if shared_mark then
      crate = { label = "Crate", mark = shared_mark }
    end
    local advice = ("Click where the %s begins."):format(name:lower())
    return { crate, { label = name, advice = advice, mark = walker.ID, unique = true }, layers.WALL }
  end

  return { field = "start", brushes = list_brushes }
end

---The brush of `finish` that marks where crates must end up.
---@param puzzle table
---@param advice string
---@return slidebox.Brush
function walker.mark_brush(puzzle, advice)
  local shared_mark = block_layers.split_marks(puzzle)[1]
  if shared_mark then
    return { label = "Mark", advice = advice, mark = shared_mark }
  end
  local ids = {}
  for _, piece in ipairs(puzzle.pieces) do
    if piece.id ~= walker.ID then
      table.insert(ids, piece.id)
    end
  end
  return { label = "Mark", advice = advice, marks = ids, unique = true }
end

return walker
