-- Two rings of balls that cross in two places. Either ring can be turned, and balls of a colour are alike.
local slidebox = require "slidebox"
local cycle = require "slidebox.cycle"
local plugin = require "slidebox.plugin"
local shapes = require "slidebox.shapes"

local COLORS = { L = "#e0503f", R = "#3f8fb5", inner = "#f2e4c9", crossing = "#f0b94d" }

---@class slidebox.RingsSpec: slidebox.Spec
---@field balls? integer How many each ring holds.

---@param spec slidebox.RingsSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "balls" })
  local count = puzzle.balls or 12
  if math.type(count) ~= "integer" or count % 4 ~= 0 or count < 12 or count > 40 then
    count = slidebox.problem("balls", "balls must be a multiple of 4 from 12 to 40") or 12
  end
  local radius, quarter = 0.5 / math.sin(math.pi / count), count // 4
  puzzle.cells, puzzle.pieces, puzzle.directions, puzzle.grab = {}, {}, {}, "board"

  -- Each ring runs clockwise from one crossing, through the other ring, and reaches the second a quarter on.
  local rings, turns = { L = {}, R = {} }, {}
  for row, name in ipairs { "L", "R" } do
    local ring, side = rings[name], name == "L" and 1 or -1
    for place = 1, count do
      local angle = 2 * math.pi * (place - 1) / count - math.pi / 4
      local kind = (place == 1 or place == quarter + 1) and "crossing"
        or place <= quarter and "inner"
        or name
      if kind == "crossing" and name == "R" then
        ring[place] = rings.L[quarter + 2 - place]
      else
        local x, y =
          side * radius * (math.cos(angle) - math.sqrt(0.5)), side * radius * math.sin(angle)
        ring[place] = {
          id = name .. place,
          row = row,
          column = place,
          links = {},
          slot = shapes.disc(x, y, 0.6),
        }
        local home, look = { ring[place] }, { color = COLORS[kind], size = 0.85 }
        table.insert(puzzle.cells, ring[place])
        table.insert(
          puzzle.pieces,
          { id = #puzzle.cells, kind = kind, start = home, finish = home, look = look }
        )
      end
    end
    turns[name .. "CW"], turns[name .. "CCW"] = ring, cycle.reversed(ring)
    table.insert(
      puzzle.directions,
      { name = name .. "CW", key = name == "L" and "right" or "down" }
    )
    table.insert(puzzle.directions, { name = name .. "CCW", key = name == "L" and "left" or "up" })
  end

  puzzle.move = function(board, _, direction)
    cycle.turn(board, turns[direction])
  end
  puzzle.metric = puzzle.metric or "steps"
  plugin.shuffle(puzzle, 40 * count)
  return puzzle
end
