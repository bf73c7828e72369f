-- Blocks that drive only along their length, as in Rush Hour.

local block_layers = require "slidebox.block_layers"
local blocks = require "rules.blocks"
local bodywork = require "slidebox.bodywork"
local plugin = require "slidebox.plugin"

local COLORS = {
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

local LAYERS = { block_layers.start "Car" }

local HORIZONTAL_BY_SIGN = { ["-"] = "L", ["+"] = "R" }
local VERTICAL_BY_SIGN = { ["-"] = "U", ["+"] = "D" }

---@class slidebox.CarsSpec: slidebox.BlocksSpec
---@field across? boolean Whether cars move only sideways, instead of only along their length.

---Translates a move in Michael Fogleman's notation, such as `A+1` or `B-2`. Plus is right or down.
---@param cars slidebox.Block[]
---@param word string
---@return string? move Nil if the word is not such a move.
local function translate_move(cars, word)
  local id, sign, count = word:match "^(%w)([+-])(%d%d?),?$"
  for _, car in ipairs(cars) do
    if car.id == id then
      local direction = VERTICAL_BY_SIGN[sign]
      if car.width > car.height then
        direction = HORIZONTAL_BY_SIGN[sign]
      end
      return id .. ":" .. direction:rep(count)
    end
  end
  return nil
end

---@param cars slidebox.Block[]
local function set_looks(cars)
  for index, car in ipairs(cars) do
    if not car.finish then
      car.look.color = COLORS[(index - 1) % #COLORS + 1]
    end
    car.look.decals = bodywork(car)
  end
end

---@param spec slidebox.CarsSpec
---@return slidebox.Puzzle
return function(spec)
  local blocks_spec = plugin.begin(spec, { "across" })
  local puzzle = blocks(blocks_spec, { layers = LAYERS })
  local cars = puzzle.pieces --[=[@as slidebox.Block[]]=]
  set_looks(cars)

  local must_go_lengthwise = blocks_spec.across ~= true
  local script_can_step = blocks_spec.can_step

  ---@param car slidebox.Block
  ---@param direction string
  ---@return boolean
  local function can_drive(car, direction)
    local car_is_horizontal = car.width > car.height
    local step_is_horizontal = direction == "L" or direction == "R"
    local is_lengthwise = car_is_horizontal == step_is_horizontal
    return is_lengthwise == must_go_lengthwise
  end

  puzzle.can_step = can_drive
  if script_can_step then
    ---@param car slidebox.Block
    ---@param direction string
    ---@param cells slidebox.Cell[]
    ---@return any
    function puzzle.can_step(car, direction, cells)
      return can_drive(car, direction) and script_can_step(car, direction, cells)
    end
  end

  ---@param word string
  ---@return string?
  local function notation(word)
    return translate_move(cars, word)
  end

  puzzle.notation = puzzle.notation or notation
  puzzle.tray = puzzle.tray or { rim = "#6d7787", floor = "#23272f" }
  return puzzle
end
