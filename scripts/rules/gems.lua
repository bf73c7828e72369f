-- Gems that slide sideways, fall, and vanish when they touch another of their colour.

local slidebox = require "slidebox"
local grid = require "slidebox.grid"
local plugin = require "slidebox.plugin"

local COLORS = { R = "#e5484d", G = "#2fae6c", B = "#3e8fe8", Y = "#e8a91f", P = "#a875e8" }
local SIGNS, ONWARD = { R = "♥", G = "♣", B = "♦", Y = "★", P = "♠" }, { "R", "D" }

---@class slidebox.GemsSpec: slidebox.Spec
---@field start string

---@param board slidebox.Board
local function settle(board)
  board:stage()
  repeat
    local fell = false
    for _, gem in ipairs(board.pieces) do
      fell = board:step(gem, "D") or fell
    end
  until not fell
  board:stage()
  local matched = {}
  for _, gem in ipairs(board.pieces) do
    local cell = board:where(gem)[1]
    for _, way in ipairs(ONWARD) do
      local other = cell and cell.links[way] and board:at(cell.links[way])
      if other and other.kind == gem.kind then
        matched[gem], matched[other] = true, true
      end
    end
  end
  for gem in pairs(matched) do
    board:remove(gem)
    board:set_variable("gems", board:variable "gems" - 1)
  end
  if next(matched) then
    settle(board)
  end
end

---@param spec slidebox.GemsSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle, gems = plugin.begin(spec, { "start" }), {}
  local start = grid.read(
    puzzle.start,
    "start",
    "[RGBYP_+]",
    "R, G, B, Y and P for gems, _ for empty and + for a wall"
  )
  local cells = start and grid.cells(start.columns, start.rows) or {}
  for index, mark in ipairs(start and start.marks or {}) do
    local cell, look =
      cells[index],
      { color = COLORS[mark], label = SIGNS[mark], label_color = "#fff", rounding = 0.6 }
    if look.color then
      table.insert(gems, { id = mark .. #gems + 1, kind = mark, start = { cell }, look = look })
    end
    cell.wall = mark == "+"
  end
  if start and #gems == 0 then
    slidebox.problem("start", "start has no gems")
  end
  puzzle.cells, puzzle.pieces, puzzle.directions = cells, gems, grid.directions()
  puzzle.variables, puzzle.gauges = { gems = #gems }, puzzle.gauges or { gems = "Gems" }
  puzzle.move = puzzle.move
    or function(board, gem, direction)
      if direction == "U" or direction == "D" then
        return false, "Gems slide only sideways."
      end
      if board:step(gem, direction) then
        settle(board)
      end
    end
  puzzle.estimate = puzzle.estimate or function(board)
    return board:variable "gems"
  end
  puzzle.won = puzzle.won or function(board)
    return board:variable "gems" == 0
  end
  puzzle.lost = puzzle.lost
    or function(board)
      local left = { R = 0, G = 0, B = 0, Y = 0, P = 0 }
      for _, gem in ipairs(gems) do
        left[gem.kind] = left[gem.kind] + #board:where(gem)
      end
      return left.R == 1 or left.G == 1 or left.B == 1 or left.Y == 1 or left.P == 1
    end
  return puzzle
end
