-- Slots that are not rectangles.

local DISC_CORNERS = 16

local shapes = {}

---A regular polygon centred on `x`, `y`. Its first corner is `radius` to the right of the centre.
---@param x number
---@param y number
---@param radius number
---@param corners integer
---@return slidebox.Polygon
function shapes.polygon(x, y, radius, corners)
  local points = {}
  for corner = 1, corners do
    local angle = 2 * math.pi * (corner - 1) / corners
    points[corner] = { x + radius * math.cos(angle), y + radius * math.sin(angle) }
  end
  return { points = points }
end

---A polygon centred on `x`, `y`, with enough corners to pass for a circle.
---@param x number
---@param y number
---@param radius number
---@return slidebox.Polygon
function shapes.disc(x, y, radius)
  return shapes.polygon(x, y, radius, DISC_CORNERS)
end

return shapes
