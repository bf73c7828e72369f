-- Numbered tiles around one hole: the fifteen puzzle, at any size.

local slidebox = require "slidebox"
local fences = require "slidebox.fences"
local grid = require "slidebox.grid"
local layers = require "slidebox.layers"
local numbered = require "slidebox.numbered"
local plugin = require "slidebox.plugin"
local position = require "slidebox.position"

-- This many random steps mix a 4×4 board.
local SHUFFLE_STEPS_4X4 = 300

---How many random steps mix a board. It grows with the square of the number of cells: a given tile
---moves about once in that many steps, and needs about that many moves to get anywhere.
---@param cell_count integer
---@return integer
local function shuffle_steps(cell_count)
  local scaled = SHUFFLE_STEPS_4X4 * cell_count * cell_count // (16 * 16)
  return math.max(SHUFFLE_STEPS_4X4, scaled)
end

---Translates speed-solvers' notation, such as `R2U3`. A letter is the way that the tiles travel.
---@param word string
---@return string? moves Nil if the word is not in that notation.
local function translate_moves(word)
  local runs = word:upper()
  local leftover = runs:gsub("[UDLR]%d?%d?", "")
  if leftover ~= "" then
    return nil
  end
  local path = runs:gsub("(%a)(%d+)", string.rep)
  return ":" .. path
end

---Reads the script's `hole`, which says where the hole must end up.
---@param spec slidebox.TilesSpec The table as the script wrote it.
---@param puzzle table
---@return "first"|"last"
local function read_hole(spec, puzzle)
  if plugin.is_own_field(spec, "hole") then
    return "last"
  end
  -- A param's value is not checked, because its choices are the script's own.
  local written = spec.levels and puzzle.hole or spec.hole
  if written ~= nil and written ~= "first" and written ~= "last" then
    slidebox.problem("hole", 'hole must be "first" or "last"')
  end
  return puzzle.hole == "first" and "first" or "last"
end

---Warns if sliding cannot put the tiles in order.
---@param numbers integer[]
---@param columns integer
---@param hole "first"|"last"
local function check_solvable(numbers, columns, hole)
  if position.is_solvable(numbers, columns, hole) then
    return
  end
  local advice = { text = "Swap any two tiles, and then this can be solved." }
  local other = hole == "first" and "last" or "first"
  if position.is_solvable(numbers, columns, other) then
    local message = "this position cannot be solved with the hole %s, only with the option hole=%s"
    slidebox.warn("start", message:format(hole, other), nil, advice)
  else
    local message = "this position cannot be solved: two tiles would have to be swapped"
    slidebox.warn("start", message, nil, advice)
  end
end

---Reads the script's `start`, which sets the board's size and turns the default shuffle off.
---@param puzzle table
---@param hole "first"|"last"
---@return integer[]? numbers In reading order, with 0 for the hole. Nil if `start` is not valid.
local function read_start(puzzle, hole)
  puzzle.shuffle = puzzle.shuffle or false
  local numbers, columns = position.read(puzzle.start)
  if not numbers or not columns then
    return nil
  end
  puzzle.columns = columns
  puzzle.rows = #numbers // columns

  -- The parity test holds only for the usual rules, played from this very position.
  local is_customised = puzzle.won or puzzle.move or puzzle.directions or puzzle.shuffle
  if not is_customised then
    check_solvable(numbers, columns, hole)
  end
  return numbers
end

---Makes each tile start on the cell where `numbers` has it.
---@param tiles slidebox.Piece[]
---@param cells slidebox.Cell[]
---@param numbers integer[]
local function place_tiles(tiles, cells, numbers)
  for index, number in ipairs(numbers) do
    if number > 0 then
      tiles[number].start = { cells[index] }
    end
  end
end

---Writes where the tiles start as a position, for the editor to rearrange.
---@param puzzle slidebox.Puzzle
---@return string
local function write_start(puzzle)
  local id_by_cell = {}
  for _, tile in ipairs(puzzle.pieces) do
    if tile.start then
      id_by_cell[tile.start[1]] = tile.id
    end
  end
  local marks = {}
  for index, cell in ipairs(puzzle.cells) do
    marks[index] = id_by_cell[cell] or "0"
  end
  return layers.write_grid(marks, puzzle.cells[#puzzle.cells].column)
end

---@param puzzle table
---@return string
local function start_grid(puzzle)
  return puzzle.start or write_start(puzzle)
end

---@type slidebox.Layers
local LAYERS =
  { { field = "start", label = "Start", role = "start", spaced = true, grid = start_grid } }

---@param spec slidebox.TilesSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "columns", "rows", "start", "hole" })
  layers.declare(puzzle, LAYERS)
  local hole = read_hole(spec, puzzle)
  local numbers
  if puzzle.start ~= nil then
    numbers = read_start(puzzle, hole)
  end

  local cells = numbered.fill(puzzle, 1, hole)
  fences.apply(puzzle, cells)
  -- The two counts differ if `fill` has reported that the size is out of range.
  if numbers and #numbers == #cells then
    place_tiles(puzzle.pieces, cells, numbers)
  end

  puzzle.directions = puzzle.directions or grid.directions()
  puzzle.notation = puzzle.notation or translate_moves
  if puzzle.push == nil then
    puzzle.push = true
  end
  plugin.shuffle(puzzle, shuffle_steps(#cells))
  return puzzle
end
