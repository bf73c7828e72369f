-- Names the links of a cell after the points of the compass, for boards that are not grids.

-- Clockwise from north.
local POINTS = {}
for name in
  ([[
    N NbE NNE NEbN NE NEbE ENE EbN E EbS ESE SEbE SE SEbS SSE SbE
    S SbW SSW SWbS SW SWbW WSW WbS W WbN WNW NWbW NW NWbN NNW NbW
  ]]):gmatch "%S+"
do
  table.insert(POINTS, name)
end

local KEY_BY_POINT =
  { N = "up", E = "right", S = "down", W = "left", NW = "q", NE = "w", SW = "z", SE = "x" }

-- A bearing that is halfway between two points goes to the clockwise one, despite rounding errors.
local TOLERANCE = 1e-6

local compass = {}

---The most links that one cell can have.
compass.MAX_LINKS = #POINTS

---The way from one cell to a neighbour.
---@class slidebox.Heading
---@field cell slidebox.Cell The neighbour.
---@field x number How far it is to the right.
---@field y number How far it is below.

---The index in `POINTS` of the point nearest to a heading, on a compass that has `count` points.
---@param heading slidebox.Heading
---@param count integer
---@return integer
local function nearest_point(heading, count)
  local turns = math.atan(heading.x, -heading.y) / (2 * math.pi)
  local nearest = math.floor(turns * count + 0.5 + TOLERANCE) % count
  return nearest * (#POINTS // count) + 1
end

---Whether each heading has a point of its own, on a compass that has `count` points.
---@param headings slidebox.Heading[]
---@param count integer
---@return boolean
local function are_distinct(headings, count)
  local is_taken = {}
  for _, heading in ipairs(headings) do
    local index = nearest_point(heading, count)
    if is_taken[index] then
      return false
    end
    is_taken[index] = true
  end
  return true
end

---Makes a cell's `links`. They are named N, E, S and W if that tells them apart, so that the arrow
---keys reach them, and otherwise after a compass of 8, 16 or 32 points.
---@param headings slidebox.Heading[] At most `MAX_LINKS` of them.
---@return table<string, slidebox.Cell>
function compass.links(headings)
  local count = 4
  while count < #POINTS and not are_distinct(headings, count) do
    count = count * 2
  end

  local links = {}
  for _, heading in ipairs(headings) do
    local index = nearest_point(heading, count)
    -- Headings that even 32 points cannot tell apart take the next free point clockwise.
    while links[POINTS[index]] do
      index = index % #POINTS + 1
    end
    links[POINTS[index]] = heading.cell
  end
  return links
end

---The directions that the links of some cells use.
---@param cells slidebox.Cell[]
---@return slidebox.Direction[]
function compass.directions(cells)
  local is_used = {}
  for _, cell in ipairs(cells) do
    for name in pairs(cell.links) do
      is_used[name] = true
    end
  end

  local directions = {}
  for index, name in ipairs(POINTS) do
    if is_used[name] then
      local angle = 2 * math.pi * (index - 1) / #POINTS
      local x = math.sin(angle)
      local y = -math.cos(angle)
      table.insert(directions, {
        name = name,
        key = KEY_BY_POINT[name],
        by_position = true,
        x = x,
        y = y,
      })
    end
  end
  return directions
end

return compass
