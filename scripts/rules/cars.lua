-- Blocks that drive only along their length: Rush Hour and its kin.

local blocks = require "rules.blocks"
local bodywork = require "slidebox.bodywork"
local plugin = require "slidebox.plugin"

local PAINTS = {
  "#4a94d0",
  "#f0b94d",
  "#58b585",
  "#9c84d4",
  "#e8e4da",
  "#41b3b8",
  "#e89a5b",
  "#8fa3b8",
  "#b5c25a",
}

---@class slidebox.CarsSpec: slidebox.BlocksSpec
---@field across? boolean Whether they go only across their length instead.

---Reads Michael Fogleman's `A+1` and `B-2`, in which + is right or down.
---@param cars slidebox.Block[]
---@param word string
---@return string?
local function read_signed(cars, word)
  local id, sign, count = word:match "^(%w)([+-])(%d%d?),?$"
  for _, car in ipairs(cars) do
    if car.id == id then
      local ways = car.width > car.height and "LR" or "UD"
      return id .. ":" .. (sign == "-" and ways:sub(1, 1) or ways:sub(2)):rep(count)
    end
  end
end

---@param spec slidebox.CarsSpec
---@return slidebox.Puzzle
return function(spec)
  local given = plugin.begin(spec, { "across" })
  local puzzle, across, permitted = blocks(given), given.across == true, given.can_step
  local cars = puzzle.pieces --[=[@as slidebox.Block[]]=]
  ---@param car slidebox.Block
  ---@param direction string
  ---@param cells slidebox.Cell[]
  ---@return any
  function puzzle.can_step(car, direction, cells)
    local lengthwise = (car.width > car.height) == (direction == "L" or direction == "R")
    return lengthwise ~= across and (not permitted or permitted(car, direction, cells))
  end
  for index, car in ipairs(cars) do
    car.look.color = car.finish and car.look.color or PAINTS[(index - 1) % #PAINTS + 1]
    car.look.decals = bodywork(car)
  end
  puzzle.notation = puzzle.notation or function(word)
    return read_signed(cars, word)
  end
  puzzle.tray = puzzle.tray or { rim = "#6d7787", floor = "#23272f" }
  return puzzle
end
