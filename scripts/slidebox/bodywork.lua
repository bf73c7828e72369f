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

---@param car slidebox.Block
---@return slidebox.Decal[]
return function(car)
  local decals = {}
  for index, part in ipairs(#car.start > 2 and LORRY or CAR) do
    local x, y, width, height, rounding, color = table.unpack(part)
    if car.width <= car.height then
      x, y, width, height = y, x, height, width
    end
    decals[index] = { x = x, y = y, width = width, height = height, rounding = rounding, color = color }
  end
  return decals
end
