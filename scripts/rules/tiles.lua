-- Numbered tiles around one hole: the fifteen puzzle at any size.
local slidebox = require "slidebox"
local grid = require "slidebox.grid"
local numbered = require "slidebox.numbered"
local plugin = require "slidebox.plugin"
local position = require "slidebox.position"

---300 steps mix a 4×4 board. A tile is met once in `cells` steps and must be met about that often.
---@param cells integer
---@return integer
local function walk_length(cells)
  return math.max(300, 300 * cells * cells // (16 * 16))
end

---Reads speed-solvers' `R2U3`, in which a letter is the way that the tiles travel.
---@param word string
---@return string?
local function read_runs(word)
  if word:upper():gsub("[UDLR]%d?%d?", "") == "" then
    return ":" .. word:upper():gsub("(%a)(%d+)", string.rep)
  end
end

---@param spec slidebox.TilesSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle, numbers, columns = plugin.begin(spec, { "columns", "rows", "start" }), nil, nil
  if puzzle.start ~= nil then
    numbers, columns = position.read(puzzle.start)
    puzzle.shuffle = puzzle.shuffle or false
  end
  if numbers and columns then
    puzzle.columns, puzzle.rows = columns, #numbers // columns
    local plain = not (puzzle.won or puzzle.move or puzzle.directions or puzzle.shuffle)
    if plain and not position.is_solvable(numbers, columns) then
      slidebox.warn("start", "this position cannot be solved: two tiles would have to be swapped")
    end
  end
  local cells = numbered.fill(puzzle, 1)
  for index, number in ipairs(numbers and #numbers == #cells and numbers or {}) do
    if number > 0 then
      puzzle.pieces[number].start = { cells[index] }
    end
  end
  puzzle.directions, puzzle.notation =
    puzzle.directions or grid.directions(), puzzle.notation or read_runs
  puzzle.push = puzzle.push == nil or puzzle.push
  plugin.shuffle(puzzle, walk_length(#cells))
  return puzzle
end
