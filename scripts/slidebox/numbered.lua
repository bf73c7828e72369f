-- A rectangle of numbered tiles that belong in reading order, however they are moved.
local slidebox = require "slidebox"
local grid = require "slidebox.grid"

-- A colour for each row helps the eye. It is the numbers that say where a tile belongs.
local ROW_COLORS = { "#e0503f", "#f0b94d", "#f2e4c9", "#3f8fb5", "#5fae7f", "#9479c4" }

local numbered = {}

---@param spec slidebox.TilesSpec
---@param field "columns"|"rows"
---@return integer
local function side(spec, field)
  local given = spec[field] or 4
  local length = type(given) == "number" and math.tointeger(given)
  if length and length >= 2 and length <= 20 then
    return length
  end
  slidebox.problem(field, field .. " must be a whole number from 2 to 20")
  return 2
end

---Gives a puzzle the cells of its `columns` and `rows`, and a tile on all but the last `holes` of them.
---@param puzzle table
---@param holes integer
---@return slidebox.Cell[] cells, integer columns, integer rows
function numbered.fill(puzzle, holes)
  local columns, rows = side(puzzle, "columns"), side(puzzle, "rows")
  local cells = grid.cells(columns, rows)
  puzzle.cells, puzzle.pieces, puzzle.metric = cells, {}, puzzle.metric or "steps"
  for number = 1, #cells - holes do
    local home = cells[number]
    local look = { label = number, color = ROW_COLORS[(home.row - 1) % #ROW_COLORS + 1] }
    local finish = not puzzle.won and { home } or nil
    puzzle.pieces[number] =
      { id = tostring(number), start = { home }, finish = finish, look = look }
  end
  return cells, columns, rows
end

return numbered
