-- Two rings of balls that cross in two places. Either ring can be turned, and balls of one colour
-- are interchangeable.
--
-- The places of a ring are numbered clockwise. Place 1 is a crossing. The next places lie inside
-- the other ring, and the second crossing is a quarter of a turn from the first.

local slidebox = require "slidebox"
local cycle = require "slidebox.cycle"
local plugin = require "slidebox.plugin"
local shapes = require "slidebox.shapes"

local MIN_BALLS = 12
local MAX_BALLS = 40
local SLOT_RADIUS = 0.34
local LEFT_TRACK_COLOR = "#f58a7a"
local RIGHT_TRACK_COLOR = "#6fbde0"

-- Each colour has its own symbol, for players who cannot tell the colours apart.
local STYLE_BY_KIND = {
  L = { color = "#e0503f", label = "♥" },
  R = { color = "#3f8fb5", label = "◆" },
  inner = { color = "#f2e4c9", label = "✚" },
  crossing = { color = "#f0b94d", label = "★" },
}

---@class slidebox.RingsSpec: slidebox.Spec
---@field balls? integer How many balls each ring holds.

---What tells the two rings apart.
---@class rings.Ring
---@field name string The start of its cells' ids and directions, and the kind of its outer balls.
---@field row integer The row in which it is printed.
---@field sign integer -1 turns its coordinates by half a turn about the middle of the board.

local LEFT_RING = { name = "L", row = 1, sign = 1 }
local RIGHT_RING = { name = "R", row = 2, sign = -1 }

---Reads `balls`. Reports a bad value and returns the smallest allowed.
---@param spec slidebox.RingsSpec
---@return integer
local function read_ball_count(spec)
  local count = spec.balls or MIN_BALLS
  local is_multiple_of_4 = math.type(count) == "integer" and count % 4 == 0
  if is_multiple_of_4 and count >= MIN_BALLS and count <= MAX_BALLS then
    return count
  end
  local message = "balls must be a multiple of 4 from %d to %d"
  slidebox.problem("balls", message:format(MIN_BALLS, MAX_BALLS))
  return MIN_BALLS
end

---The number of the place where a ring of `count` balls crosses the other for the second time.
---@param count integer
---@return integer
local function second_crossing(count)
  return count // 4 + 1
end

---The kind of ball that belongs on a place.
---@param ring rings.Ring
---@param place integer
---@param count integer
---@return string
local function kind_at(ring, place, count)
  if place == 1 or place == second_crossing(count) then
    return "crossing"
  elseif place < second_crossing(count) then
    return "inner"
  end
  return ring.name
end

---@param ring rings.Ring
---@param place integer
---@param count integer
---@return slidebox.Polygon
local function slot_at(ring, place, count)
  -- At this radius, neighbouring balls are 1 apart.
  local radius = 0.5 / math.sin(math.pi / count)
  local angle = 2 * math.pi * (place - 1) / count - math.pi / 4
  -- The shift puts both crossings, which are 45° above and below the centre, on the line x = 0.
  local x = ring.sign * radius * (math.cos(angle) - math.sqrt(0.5))
  local y = ring.sign * radius * math.sin(angle)
  return shapes.disc(x, y, SLOT_RADIUS)
end

---Adds the cell of one place to the puzzle, with the ball that belongs on it.
---@param puzzle table
---@param ring rings.Ring
---@param place integer
---@param count integer
---@return slidebox.Cell
local function add_place(puzzle, ring, place, count)
  local cell = {
    id = ring.name .. place,
    row = ring.row,
    column = place,
    links = {},
    slot = slot_at(ring, place, count),
  }
  table.insert(puzzle.cells, cell)

  local kind = kind_at(ring, place, count)
  local style = STYLE_BY_KIND[kind]
  table.insert(puzzle.pieces, {
    id = #puzzle.cells,
    kind = kind,
    start = { cell },
    finish = { cell },
    look = { color = style.color, label = style.label },
  })
  return cell
end

---Adds the cells and balls of both rings to the puzzle.
---@param puzzle table
---@param count integer
---@return slidebox.Cell[] left, slidebox.Cell[] right The cells of each ring, clockwise.
local function add_rings(puzzle, count)
  local left = {}
  for place = 1, count do
    left[place] = add_place(puzzle, LEFT_RING, place, count)
  end

  -- The right ring shares the two crossings, and meets them in the opposite order.
  local right = {}
  for place = 1, count do
    if place == 1 then
      right[place] = left[second_crossing(count)]
    elseif place == second_crossing(count) then
      right[place] = left[1]
    else
      right[place] = add_place(puzzle, RIGHT_RING, place, count)
    end
  end
  return left, right
end

---Links each cell of a loop to the next.
---@param loop slidebox.Cell[]
---@param direction string
local function link_loop(loop, direction)
  for index, cell in ipairs(loop) do
    cell.links[direction] = loop[index % #loop + 1]
  end
end

---@param spec slidebox.RingsSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "balls" })
  local count = read_ball_count(puzzle)
  puzzle.cells = {}
  puzzle.pieces = {}
  local left, right = add_rings(puzzle, count)

  puzzle.directions = {
    { name = "LCW", key = "right" },
    { name = "LCCW", key = "left" },
    { name = "RCW", key = "down" },
    { name = "RCCW", key = "up" },
  }
  local loop_by_direction = {
    LCW = left,
    LCCW = cycle.reversed(left),
    RCW = right,
    RCCW = cycle.reversed(right),
  }
  for direction, loop in pairs(loop_by_direction) do
    link_loop(loop, direction)
  end

  ---@param board slidebox.Board
  ---@param _ nil
  ---@param direction string
  function puzzle.move(board, _, direction)
    cycle.turn(board, loop_by_direction[direction])
  end

  puzzle.grab = "board"
  puzzle.metric = puzzle.metric or "steps"
  if puzzle.link_lines == nil then
    puzzle.link_lines = {
      LCW = LEFT_TRACK_COLOR,
      LCCW = LEFT_TRACK_COLOR,
      RCW = RIGHT_TRACK_COLOR,
      RCCW = RIGHT_TRACK_COLOR,
    }
  end
  plugin.shuffle(puzzle, 40 * count)
  return puzzle
end
