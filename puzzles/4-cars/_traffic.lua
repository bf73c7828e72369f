-- The plugin of the Traffic Jam puzzles: plain blocks, each drawn as a vehicle of its shape.

local blocks = require "rules.blocks"

local CAR_PICTURES = { "taxi.svg", "estate.svg" }

---@param piece slidebox.Block
---@return slidebox.Look
local function vehicle_look(piece)
  local cells = piece.start
  if #cells == 4 then
    return { color = "#f7cf6a", label = "★", picture = "red-car.svg" }
  elseif #cells == 3 and cells[1].row == cells[2].row then
    return { color = "#b9d6bd", picture = "bendy-bus.svg" }
  elseif #cells == 3 then
    return { color = "#d9bfa3", picture = "digger.svg" }
  elseif piece.width == 2 then
    -- Choosing by id gives some variety, and the same picture every time.
    local picture = CAR_PICTURES[piece.id:byte() % #CAR_PICTURES + 1]
    return { color = "#a9c6da", picture = picture }
  elseif piece.height == 2 then
    return { color = "#e3bcc6", picture = "van.svg" }
  end
  return { color = "#ece4d4", picture = "scooter.svg" }
end

---@param spec slidebox.BlocksSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = blocks(spec)
  local pieces = puzzle.pieces --[=[@as slidebox.Block[]]=]
  for _, piece in ipairs(pieces) do
    piece.look = vehicle_look(piece)
  end
  puzzle.numbers = false
  puzzle.tray = puzzle.tray or { rim = "#6d7787", floor = "#23272f" }
  return puzzle
end
