-- Gems that slide sideways, fall, and vanish when they touch another of their colour.

local slidebox = require "slidebox"
local fences = require "slidebox.fences"
local grid = require "slidebox.grid"
local layers = require "slidebox.layers"
local plugin = require "slidebox.plugin"
local with_defaults = require "slidebox.with_defaults"

local LEGEND = "R, G, B, Y, P, O, C and W for gems, _ for empty and + for a wall"

-- Each colour has its own symbol, for players who cannot tell the colours apart.
local STYLE_BY_KIND = {
  R = { color = "#e5484d", label = "♥" },
  G = { color = "#2fae6c", label = "♣" },
  B = { color = "#3e8fe8", label = "♦" },
  Y = { color = "#e8a91f", label = "★" },
  P = { color = "#a875e8", label = "♠" },
  O = { color = "#d9631a", label = "▲" },
  C = { color = "#1fb3bf", label = "●" },
  W = { color = "#e8e4da", label = "✚", label_color = "#3a3f47" },
}

---@type slidebox.Layers
local LAYERS = {
  {
    field = "start",
    label = "Start",
    role = "start",
    blank = "_",
    brushes = {
      { label = "Red gem", mark = "R" },
      { label = "Green gem", mark = "G" },
      { label = "Blue gem", mark = "B" },
      { label = "Yellow gem", mark = "Y" },
      { label = "Purple gem", mark = "P" },
      { label = "Orange gem", mark = "O" },
      { label = "Cyan gem", mark = "C" },
      { label = "White gem", mark = "W" },
      layers.WALL,
    },
  },
}

-- Looking right and down from every gem finds each touching pair once.
local MATCH_DIRECTIONS = { "R", "D" }

---@class slidebox.GemsSpec: slidebox.Spec
---@field start? string
---@field fences? string

---Lets gems fall until none can.
---@param board slidebox.Board
local function drop_gems(board)
  repeat
    local any_fell = false
    for _, gem in ipairs(board.pieces) do
      if board:step(gem, "D") then
        any_fell = true
      end
    end
  until not any_fell
end

---The set of gems that touch another of their colour.
---@param board slidebox.Board
---@return table<slidebox.Piece, true>
local function find_matches(board)
  local matches = {}
  for _, gem in ipairs(board.pieces) do
    local cell = board:where(gem)[1]
    if cell then
      for _, direction in ipairs(MATCH_DIRECTIONS) do
        local neighbour = cell.links[direction]
        local other = neighbour and board:at(neighbour)
        if other and other.kind == gem.kind then
          matches[gem] = true
          matches[other] = true
        end
      end
    end
  end
  return matches
end

---@param board slidebox.Board
---@return integer
local function gems_left(board)
  return board:variable "gems"
end

---Drops gems and removes those that match, each as a stage, until nothing more vanishes.
---@param board slidebox.Board
local function settle(board)
  repeat
    board:stage()
    drop_gems(board)
    board:stage()
    local any_vanished = false
    for gem in pairs(find_matches(board)) do
      board:remove(gem)
      board:set_variable("gems", gems_left(board) - 1)
      any_vanished = true
    end
  until not any_vanished
end

---@param board slidebox.Board
---@param gem slidebox.Piece
---@param direction string
---@return boolean? allowed, string? reason
local function slide(board, gem, direction)
  if direction == "U" or direction == "D" then
    return false, "Gems slide only sideways."
  end
  if board:step(gem, direction) then
    settle(board)
  end
end

---@param board slidebox.Board
---@return boolean
local function is_cleared(board)
  return gems_left(board) == 0
end

---Whether some colour is down to one gem, which can then never vanish.
---@param board slidebox.Board
---@param gems slidebox.Piece[]
---@return boolean
local function has_lone_gem(board, gems)
  local count_by_kind = {}
  local lone_gems = 0
  for _, gem in ipairs(gems) do
    if board:where(gem)[1] then
      local count = (count_by_kind[gem.kind] or 0) + 1
      count_by_kind[gem.kind] = count
      if count == 1 then
        lone_gems = lone_gems + 1
      elseif count == 2 then
        lone_gems = lone_gems - 1
      end
    end
  end
  return lone_gems > 0
end

---Whether no gem is about to fall or to vanish.
---@param board slidebox.Board
---@return boolean
local function is_settled(board)
  for _, gem in ipairs(board.pieces) do
    if board:step(gem, "D") then
      return false
    end
  end
  return next(find_matches(board)) == nil
end

---@param kind string
---@param number integer
---@param cell slidebox.Cell
---@return slidebox.Piece
local function new_gem(kind, number, cell)
  local style = STYLE_BY_KIND[kind]
  local look = {
    color = style.color,
    label = style.label,
    label_color = style.label_color or "#fff",
    rounding = 0.6,
  }
  return { id = kind .. number, kind = kind, start = { cell }, look = look }
end

---Makes the cells and gems of a `start` grid. Both lists are empty if it is not a grid.
---@param text any
---@return slidebox.Cell[] cells, slidebox.Piece[] gems
local function read_start(text)
  local start = grid.read(text, "start", "[RGBYPOCW_+]", LEGEND)
  if not start then
    return {}, {}
  end
  local cells = grid.cells(start.columns, start.rows)
  local gems = {}
  for index, mark in ipairs(start.marks) do
    cells[index].wall = mark == "+"
    if STYLE_BY_KIND[mark] then
      table.insert(gems, new_gem(mark, #gems + 1, cells[index]))
    end
  end
  if #gems == 0 then
    slidebox.problem("start", "start has no gems", nil, { text = "Place some gems." })
  end
  return cells, gems
end

---@param spec slidebox.GemsSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "start" })
  layers.declare(puzzle, LAYERS)
  local cells, gems = read_start(puzzle.start)
  fences.apply(puzzle, cells)

  ---@param board slidebox.Board
  ---@return boolean
  local function is_lost(board)
    return has_lone_gem(board, gems)
  end

  puzzle.cells = cells
  puzzle.pieces = gems
  puzzle.directions = grid.directions()
  puzzle.variables = with_defaults({ gems = #gems }, puzzle.variables)
  puzzle.gauges = puzzle.gauges or { gems = "Gems" }
  puzzle.move = puzzle.move or slide
  puzzle.estimate = puzzle.estimate or gems_left
  puzzle.won = puzzle.won or is_cleared
  puzzle.lost = puzzle.lost or is_lost
  plugin.accept_only(puzzle, is_settled)
  return puzzle
end
