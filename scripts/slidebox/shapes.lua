-- Slots that are not rectangles.
local shapes = {}

---A regular polygon about `x`, `y`, with its first corner `radius` to the right.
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

---@param x number
---@param y number
---@param radius number
---@return slidebox.Polygon
function shapes.disc(x, y, radius)
  return shapes.polygon(x, y, radius, 16)
end

return shapes
