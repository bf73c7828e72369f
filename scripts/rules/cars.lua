-- Blocks that drive only along their length: Rush Hour and its kin.

local blocks = require "rules.blocks"

local PAINTS = { "#4a94d0", "#f0b94d", "#58b585", "#9c84d4", "#e8e4da", "#41b3b8", "#e89a5b", "#8fa3b8", "#b5c25a" }
local GLASS, PANEL, LAMP, SEAM = "#14202edd", "#ffffff2e", "#fff6d0", "#00000040"

-- Bodywork, in shares of the vehicle: from the tail, from the side, length, breadth, rounding, colour.
local CAR = {
  { 0.19, 0.20, 0.09, 0.60, 0.7, GLASS },
  { 0.30, 0.17, 0.35, 0.66, 0.3, PANEL },
  { 0.32, 0.08, 0.31, 0.055, 1, GLASS },
  { 0.32, 0.865, 0.31, 0.055, 1, GLASS },
  { 0.67, 0.15, 0.13, 0.70, 0.75, GLASS },
  { 0.91, 0.16, 0.04, 0.19, 1, LAMP },
  { 0.91, 0.65, 0.04, 0.19, 1, LAMP },
}
local LORRY = {
  { 0.04, 0.12, 0.63, 0.76, 0.2, PANEL },
  { 0.70, 0.00, 0.012, 1.00, 0, SEAM },
  { 0.82, 0.17, 0.08, 0.66, 0.7, GLASS },
  { 0.94, 0.16, 0.027, 0.19, 1, LAMP },
  { 0.94, 0.65, 0.027, 0.19, 1, LAMP },
}

---@param car slidebox.Block
---@return boolean
local function lies_across(car)
  return car.width > car.height
end

---@param car slidebox.Block
---@return slidebox.Decal[]
local function bodywork(car)
  local decals = {}
  for index, part in ipairs(#car.start > 2 and LORRY or CAR) do
    local x, y, width, height, rounding, color = table.unpack(part)
    if not lies_across(car) then
      x, y, width, height = y, x, height, width
    end
    decals[index] = { x = x, y = y, width = width, height = height, rounding = rounding, color = color }
  end
  return decals
end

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
    local lengthwise = lies_across(car) == (direction == "L" or direction == "R")
    return lengthwise and (not permitted or permitted(car, direction, cells))
  end
  for index, car in ipairs(puzzle.pieces --[=[@as slidebox.Block[]]=]) do
    car.look.color = car.finish and car.look.color or PAINTS[(index - 1) % #PAINTS + 1]
    car.look.decals = bodywork(car)
  end
  puzzle.tray = puzzle.tray or { rim = "#6d7787", floor = "#23272f" }
  return puzzle
end
