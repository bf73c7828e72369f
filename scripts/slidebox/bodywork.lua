-- Decals that make a block look like a car or a lorry, seen from above.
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

---@param parts table[]
---@param upright boolean
---@return slidebox.Decal[]
local function decals(parts, upright)
  local list = {}
  for index, part in ipairs(parts) do
    local x, y, width, height, rounding, color = table.unpack(part)
    if upright then
      x, y, width, height = y, x, height, width
    end
    list[index] =
      { x = x, y = y, width = width, height = height, rounding = rounding, color = color }
  end
  return list
end

local ACROSS, UPRIGHT =
  { decals(CAR, false), decals(LORRY, false) }, { decals(CAR, true), decals(LORRY, true) }

---@param car slidebox.Block
---@return slidebox.Decal[] decals Shared by all vehicles of its sort.
return function(car)
  return (car.width > car.height and ACROSS or UPRIGHT)[#car.start > 2 and 2 or 1]
end
