-- Blocks of any shape that slide into free cells, as in Klotski.

local grid = require "slidebox.grid"
local layout = require "slidebox.layout"
local plugin = require "slidebox.plugin"

local FIELDS = { "start", "finish", "tags", "kinds", "piece.width", "piece.height", "piece.shape" }
local STAR_COLOR = "#e0503f"
local COLORS =
  { "#3f8fb5", "#f0b94d", "#f2e4c9", "#5fae7f", "#9479c4", "#e58a4e", "#d983a6", "#7f97a8" }

---Makes blocks of one shape interchangeable, except those that `finish` names.
---@param pieces slidebox.Block[]
local function set_kinds_by_shape(pieces)
  local kind_by_shape = {}
  for _, piece in ipairs(pieces) do
    if not piece.finish then
      if not kind_by_shape[piece.shape] then
        kind_by_shape[piece.shape] = "like " .. piece.id
      end
      piece.kind = kind_by_shape[piece.shape]
    end
  end
end

---Follows the script's `kinds`. Without it, goes by shape unless a hook could tell blocks apart.
---@param spec slidebox.BlocksSpec
---@param pieces slidebox.Block[]
local function set_kinds(spec, pieces)
  local has_hook = spec.can_step or spec.move or spec.won or spec.lost
  if spec.kinds == "shape" then
    set_kinds_by_shape(pieces)
  elseif spec.kinds then
    layout.set_kinds(spec.kinds, pieces)
  elseif not has_hook then
    set_kinds_by_shape(pieces)
  end
end

---Gives each shape a colour. If `finish` names one block it gets a star; several get their ids.
---@param pieces slidebox.Block[]
local function set_looks(pieces)
  local pieces_in_finish = 0
  for _, piece in ipairs(pieces) do
    if piece.finish then
      pieces_in_finish = pieces_in_finish + 1
    end
  end

  local color_by_shape = {}
  local colors_used = 0
  for _, piece in ipairs(pieces) do
    if piece.finish and pieces_in_finish == 1 then
      piece.look = { color = STAR_COLOR, label = "★" }
    else
      if not color_by_shape[piece.shape] then
        color_by_shape[piece.shape] = COLORS[colors_used % #COLORS + 1]
        colors_used = colors_used + 1
      end
      piece.look = { color = color_by_shape[piece.shape] }
      if piece.finish then
        piece.look.label = piece.id
      end
    end
  end
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, FIELDS)
  local cells, pieces = layout.read(puzzle)
  set_kinds(puzzle, pieces)
  set_looks(pieces)
  puzzle.cells = cells
  puzzle.pieces = pieces
  puzzle.directions = puzzle.directions or grid.directions()
  return puzzle
end
