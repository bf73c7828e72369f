-- Draws the keys that the walker of `rules.doors` holds, as small copies of those on the floor.

-- The parts of a key are measured in this fraction of the walker's cell.
local UNIT = 0.026

local DARK = "#14161a"
local COLOR_BY_SHAPE = { round = "#ffd04f", square = "#6db8ff", cross = "#ff7d76" }

-- The top left corner of each key: first beside the walker's hands, then beside its head.
local PLACES = {
  { x = 0.8, y = 0.46 },
  { x = -0.06, y = 0.46 },
  { x = 0.8, y = -0.07 },
  { x = -0.06, y = -0.07 },
}

local BACKING = { x = 0, y = 0, width = 10, height = 20, rounding = 0.5, color = DARK }
local SHAFT = { x = 4, y = 8, width = 2, height = 11 }
local TOOTH = { x = 5, y = 14.5, width = 3.5, height = 3 }
local HOLE = { x = 3.9, y = 3.9, width = 2.2, height = 2.2, rounding = 1, color = DARK }
local ROUND_HEAD = { x = 0.8, y = 0.8, width = 8.4, height = 8.4, rounding = 1 }
local SQUARE_HEAD = { x = 1.2, y = 1.2, width = 7.6, height = 7.6 }
local CROSS_BAR = { x = 0.6, y = 3.4, width = 8.8, height = 3.2 }
local CROSS_POST = { x = 3.4, y = 0.6, width = 3.2, height = 8.8 }
local PARTS_BY_SHAPE = {
  round = { BACKING, SHAFT, TOOTH, ROUND_HEAD, HOLE },
  square = { BACKING, SHAFT, TOOTH, SQUARE_HEAD, HOLE },
  cross = { BACKING, SHAFT, TOOTH, CROSS_BAR, CROSS_POST },
}

---A look that shows some keys. If there are too many to draw, its label is their number.
---@param shapes ("round"|"square"|"cross")[] The shape of each key.
---@return slidebox.Look
return function(shapes)
  local keys_drawn = #shapes
  local label
  if #shapes > #PLACES then
    -- The label is drawn over the last place.
    keys_drawn = #PLACES - 1
    label = #shapes
  end

  local decals = {}
  for number = 1, keys_drawn do
    local shape = shapes[number]
    local place = PLACES[number]
    for _, part in ipairs(PARTS_BY_SHAPE[shape]) do
      table.insert(decals, {
        x = place.x + part.x * UNIT,
        y = place.y + part.y * UNIT,
        width = part.width * UNIT,
        height = part.height * UNIT,
        rounding = part.rounding,
        color = part.color or COLOR_BY_SHAPE[shape],
        overhang = true,
      })
    end
  end
  return { decals = decals, label = label }
end
