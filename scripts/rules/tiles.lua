-- Numbered tiles around one hole: the fifteen puzzle at any size.

local slidebox = require "slidebox"
local grid = require "slidebox.grid"
local plugin = require "slidebox.plugin"

-- A colour for each row helps the eye. It is the numbers that say where a tile belongs.
local ROW_COLORS = { "#e0503f", "#f0b94d", "#f2e4c9", "#3f8fb5", "#5fae7f", "#9479c4" }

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

---300 steps mix a 4×4 board. A tile is met once in `cells` steps and must be met about that often.
---@param cells integer
---@return integer
local function walk_length(cells)
  return math.max(300, 300 * cells * cells // (16 * 16))
end

---@param spec slidebox.TilesSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "columns", "rows" })
  local cells = grid.cells(side(puzzle, "columns"), side(puzzle, "rows"))
  puzzle.cells, puzzle.pieces, puzzle.directions = cells, {}, puzzle.directions or grid.directions()
  for number = 1, #cells - 1 do
    local home = cells[number]
    local look = { label = number, color = ROW_COLORS[(home.row - 1) % #ROW_COLORS + 1] }
    local finish = not puzzle.won and { home } or nil
    puzzle.pieces[number] = { id = tostring(number), start = { home }, finish = finish, look = look }
  end

  puzzle.metric = puzzle.metric or "steps"
  puzzle.push = puzzle.push == nil or puzzle.push
  local shuffle = puzzle.shuffle == nil and {} or puzzle.shuffle
  if type(shuffle) == "table" then
    puzzle.shuffle = { moves = walk_length(#cells) }
    for name, value in pairs(shuffle) do
      puzzle.shuffle[name] = value
    end
  end
  return puzzle
end
