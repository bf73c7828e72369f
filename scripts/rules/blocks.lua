-- Blocks of any shape that slide into free cells, as in Klotski.

local fences = require "slidebox.fences"
local grid = require "slidebox.grid"
local groups = require "slidebox.groups"
local layers = require "slidebox.layers"
local layout = require "slidebox.layout"
local plugin = require "slidebox.plugin"

local FIELDS =
  { "start", "finish", "tags", "kinds", "split", "piece.width", "piece.height", "piece.shape" }
local STAR_COLOR = "#e0503f"
local COLORS =
  { "#3f8fb5", "#f0b94d", "#f2e4c9", "#5fae7f", "#9479c4", "#e58a4e", "#d983a6", "#7f97a8" }

---Makes blocks of one shape interchangeable, except those that `finish` names or `split` made.
---@param pieces slidebox.Block[]
local function set_kinds_by_shape(pieces)
  local kind_by_shape = {}
  for _, piece in ipairs(pieces) do
    if not piece.finish and not piece.kind then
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
    layout.set_kinds(spec.kinds, pieces, type(spec.levels) == "table")
  elseif not has_hook then
    set_kinds_by_shape(pieces)
  end
end

---The blocks that `finish` names, as a set. It names all that share a letter through `split`.
---@param pieces slidebox.Block[]
---@return table<slidebox.Block, true> named, integer count
local function find_named_in_finish(pieces)
  local is_letter_named = {}
  for _, piece in ipairs(pieces) do
    if piece.finish then
      is_letter_named[piece.id:sub(1, 1)] = true
    end
  end
  local named = {}
  local count = 0
  for _, piece in ipairs(pieces) do
    if is_letter_named[piece.id:sub(1, 1)] then
      named[piece] = true
      count = count + 1
    end
  end
  return named, count
end

---Gives each shape a colour. If `finish` names one block it gets a star; several get their letters.
---@param pieces slidebox.Block[]
local function set_looks(pieces)
  local is_named, pieces_in_finish = find_named_in_finish(pieces)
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
      if is_named[piece] then
        piece.look.label = piece.id:sub(1, 1)
      end
    end
  end
end

---What a plugin that builds on this one may ask for.
---@class slidebox.BlocksOptions
---@field neighbours? slidebox.Offset[] Which cells touch, if they are not squares.
---@field layers? slidebox.Layers The plugin's own layers, and its changes to those of blocks.

---@param spec slidebox.BlocksSpec
---@param options? slidebox.BlocksOptions
---@return slidebox.Puzzle
return function(spec, options)
  local puzzle = plugin.begin(spec, FIELDS)
  local grouping = { split = {}, neighbours = groups.SQUARE_NEIGHBOURS }
  if not plugin.is_own_field(spec, "split") then
    grouping.split = groups.read_split(puzzle.split)
  end
  if type(options) == "table" and options.neighbours then
    grouping.neighbours = options.neighbours
  end
  if type(options) == "table" and options.layers then
    layers.declare(puzzle, options.layers)
  end
  local cells, pieces = layout.read(puzzle, grouping)
  fences.apply(puzzle, cells)
  set_kinds(puzzle, pieces)
  set_looks(pieces)
  puzzle.cells = cells
  puzzle.pieces = pieces
  puzzle.directions = puzzle.directions or grid.directions()
  return puzzle
end
