-- Numbered tiles around one hole: the fifteen puzzle at any size.
local grid = require "slidebox.grid"
local numbered = require "slidebox.numbered"
local plugin = require "slidebox.plugin"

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
  local cells = numbered.fill(puzzle, 1)
  puzzle.directions = puzzle.directions or grid.directions()
  puzzle.push = puzzle.push == nil or puzzle.push
  plugin.shuffle(puzzle, walk_length(#cells))
  return puzzle
end
