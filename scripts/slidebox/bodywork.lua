-- Decals that make a block look like a car or a lorry, seen from above.

local GLASS = "#14202edd"
local PANEL = "#ffffff2e"
local LAMP = "#fff6d0"
local SEAM = "#00000040"

-- Both vehicles are drawn facing right.
local CAR = {
  { x = 0.19, y = 0.20, width = 0.09, height = 0.60, rounding = 0.7, color = GLASS },
  { x = 0.30, y = 0.17, width = 0.35, height = 0.66, rounding = 0.3, color = PANEL },
  { x = 0.32, y = 0.08, width = 0.31, height = 0.055, rounding = 1, color = GLASS },
  { x = 0.32, y = 0.865, width = 0.31, height = 0.055, rounding = 1, color = GLASS },
  { x = 0.67, y = 0.15, width = 0.13, height = 0.70, rounding = 0.75, color = GLASS },
  { x = 0.91, y = 0.16, width = 0.04, height = 0.19, rounding = 1, color = LAMP },
  { x = 0.91, y = 0.65, width = 0.04, height = 0.19, rounding = 1, color = LAMP },
}
local LORRY = {
  { x = 0.04, y = 0.12, width = 0.63, height = 0.76, rounding = 0.2, color = PANEL },
  { x = 0.70, y = 0.00, width = 0.012, height = 1.00, rounding = 0, color = SEAM },
  { x = 0.82, y = 0.17, width = 0.08, height = 0.66, rounding = 0.7, color = GLASS },
  { x = 0.94, y = 0.16, width = 0.027, height = 0.19, rounding = 1, color = LAMP },
  { x = 0.94, y = 0.65, width = 0.027, height = 0.19, rounding = 1, color = LAMP },
}

---Swaps the axes of decals, so that a vehicle that faced right faces down.
---@param decals slidebox.Decal[]
---@return slidebox.Decal[]
local function transposed(decals)
  local result = {}
  for index, decal in ipairs(decals) do
    result[index] = {
      x = decal.y,
      y = decal.x,
      width = decal.height,
      height = decal.width,
      rounding = decal.rounding,
      color = decal.color,
    }
  end
  return result
end

local FACING_RIGHT = { car = CAR, lorry = LORRY }
local FACING_DOWN = { car = transposed(CAR), lorry = transposed(LORRY) }

---The decals for a block: a lorry if it has more than two cells, or else a car.
---@param block slidebox.Block
---@return slidebox.Decal[] decals Shared with other vehicles, so do not change them.
return function(block)
  local vehicles = FACING_DOWN
  if block.width > block.height then
    vehicles = FACING_RIGHT
  end
  if #block.start > 2 then
    return vehicles.lorry
  end
  return vehicles.car
end
