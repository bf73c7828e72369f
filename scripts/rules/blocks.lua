-- Blocks of any shape that slide into free cells: Klotski and its kin.

local grid = require "slidebox.grid"
local layout = require "slidebox.layout"
local plugin = require "slidebox.plugin"

local FIELDS = { "start", "finish", "tags", "kinds", "piece.width", "piece.height", "piece.shape" }
local HERO = "#e0503f"
local COLORS =
  { "#3f8fb5", "#f0b94d", "#f2e4c9", "#5fae7f", "#9479c4", "#e58a4e", "#d983a6", "#7f97a8" }

---Blocks of one shape are interchangeable unless the finish names them or a hook could tell them apart.
---@param spec slidebox.BlocksSpec
---@param pieces slidebox.Block[]
local function assign_kinds(spec, pieces)
  local hooked = spec.can_step or spec.move or spec.won or spec.lost
  local kinds = spec.kinds or (hooked and {} or "shape")
  if kinds == "shape" then
    local shapes = {}
    for _, piece in ipairs(pieces) do
      if not piece.finish then
        shapes[piece.shape] = shapes[piece.shape] or ("like " .. piece.id)
        piece.kind = shapes[piece.shape]
      end
    end
  else
    layout.set_kinds(kinds, pieces)
  end
end

---One colour for each shape. The only block with a place to go gets a star; several get their letters.
---@param pieces slidebox.Block[]
local function assign_looks(pieces)
  local wanted = 0
  for _, piece in ipairs(pieces) do
    wanted = wanted + (piece.finish and 1 or 0)
  end
  local colors, used = {}, 0
  for _, piece in ipairs(pieces) do
    if piece.finish and wanted == 1 then
      piece.look = { color = HERO, label = "★" }
    else
      if not colors[piece.shape] then
        colors[piece.shape], used = COLORS[used % #COLORS + 1], used + 1
      end
      piece.look = { color = colors[piece.shape], label = piece.finish and piece.id }
    end
  end
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, FIELDS)
  local cells, pieces = layout.read(puzzle)
  assign_kinds(puzzle, pieces)
  assign_looks(pieces)
  puzzle.cells, puzzle.pieces, puzzle.directions =
    cells, pieces, puzzle.directions or grid.directions()
  return puzzle
end
