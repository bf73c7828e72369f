-- Blocks that drive only along their length: Rush Hour and its kin.

local blocks = require "rules.blocks"
local bodywork = require "slidebox.bodywork"

local PAINTS = { "#4a94d0", "#f0b94d", "#58b585", "#9c84d4", "#e8e4da", "#41b3b8", "#e89a5b", "#8fa3b8", "#b5c25a" }

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec)
  local permitted = puzzle.can_step
  ---@param car slidebox.Block
  ---@param direction string
  ---@param cells slidebox.Cell[]
  ---@return any
  function puzzle.can_step(car, direction, cells)
    local lengthwise = (car.width > car.height) == (direction == "L" or direction == "R")
    return lengthwise and (not permitted or permitted(car, direction, cells))
  end
  for index, car in ipairs(puzzle.pieces --[=[@as slidebox.Block[]]=]) do
    car.look.color = car.finish and car.look.color or PAINTS[(index - 1) % #PAINTS + 1]
    car.look.decals = bodywork(car)
  end
  puzzle.tray = puzzle.tray or { rim = "#6d7787", floor = "#23272f" }
  return puzzle
end
