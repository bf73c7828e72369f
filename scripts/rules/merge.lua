-- 2048: all tiles slide at once, two of one value merge into their sum, and a new tile appears.

local slidebox = require "slidebox"
local fences = require "slidebox.fences"
local fields = require "rules.merge.fields"
local grid = require "slidebox.grid"
local layers = require "slidebox.layers"
local plugin = require "slidebox.plugin"
local with_defaults = require "slidebox.with_defaults"

---@class slidebox.MergeSpec: slidebox.Spec
---@field columns? integer
---@field rows? integer
---@field start? string A grid of tiles' values, `_` for empty and `+` for a wall: `2 _ 16/_ + 4`.
---@field fences? string A grid of thin walls between cells.
---@field target? integer The value of the tile that wins.
---@field new_tiles? integer[] The values from which the new tile is picked after each move.

local FIELDS = { "columns", "rows", "start", "target", "new_tiles" }
local OPPOSITE = { U = "D", D = "U", L = "R", R = "L" }
local TILES_DEALT = 2

-- What the solver's estimate adds for each doubling between neighbouring tiles.
local DIFFERENCE_COST = 2

-- The colours of 2, 4, 8 and so on. Larger values use them again from the start.
local COLORS = {
  "#f2e4c9",
  "#f0c96b",
  "#ee9a4d",
  "#e0503f",
  "#d9679b",
  "#9479c4",
  "#4a7fd6",
  "#2fa9b8",
  "#4fae6f",
  "#a3c74a",
  "#ffd83d",
  "#7f97a8",
}

---A line of cells with no wall or fence in it. Tiles slide towards its first cell.
---@alias slidebox.MergeLane slidebox.Cell[]

---The neighbour of a cell, or nil if an edge, a wall or a fence is in the way.
---@param cell slidebox.Cell
---@param direction string
---@return slidebox.Cell?
local function open_neighbour(cell, direction)
  local neighbour = cell.links[direction]
  if neighbour and not neighbour.wall then
    return neighbour
  end
  return nil
end

---Divides the cells into the lanes along which tiles slide in one direction.
---@param open_cells slidebox.Cell[]
---@param direction string
---@return slidebox.MergeLane[]
local function find_lanes(open_cells, direction)
  local lanes = {}
  for _, first in ipairs(open_cells) do
    if not open_neighbour(first, direction) then
      local lane = {}
      ---@type slidebox.Cell?
      local cell = first
      while cell do
        table.insert(lane, cell)
        cell = open_neighbour(cell, OPPOSITE[direction])
      end
      table.insert(lanes, lane)
    end
  end
  return lanes
end

---The value of the tile on a cell, or 0 if the cell is empty.
---@param board slidebox.Board
---@param cell slidebox.Cell
---@return integer
local function value_at(board, cell)
  local tile = board:at(cell)
  return tile and board:property(tile, "value") or 0
end

---Two tiles of one value that have met.
---@class slidebox.MergePair
---@field kept slidebox.Piece
---@field removed slidebox.Piece

---Slides the tiles of a lane. A tile that meets its equal is removed, and no tile merges twice.
---@param board slidebox.Board
---@param lane slidebox.MergeLane
---@param merges slidebox.MergePair[] The tiles that meet are added to this.
---@return boolean any_moved
local function slide_lane(board, lane, merges)
  local any_moved = false
  local filled = 0
  local unmerged -- the tile on `lane[filled]`, unless it has merged
  for _, cell in ipairs(lane) do
    local tile = board:at(cell)
    if tile and unmerged and board:property(tile, "value") == board:property(unmerged, "value") then
      board:remove(tile, lane[filled])
      board:sound "merge"
      table.insert(merges, { kept = unmerged, removed = tile })
      unmerged = nil
      any_moved = true
    elseif tile then
      filled = filled + 1
      unmerged = tile
      if cell ~= lane[filled] then
        board:place(tile, lane[filled])
        any_moved = true
      end
    end
  end
  return any_moved
end

---Doubles the tile that is left of a pair, and adds its value to the score.
---@param board slidebox.Board
---@param pair slidebox.MergePair
local function double(board, pair)
  local value = 2 * board:property(pair.kept, "value")
  board:set_property(pair.kept, "value", value)
  board:set_property(pair.removed, "value", 0)
  board:set_variable("score", board:variable "score" + value)
end

---Puts a tile with one of some values on an empty cell, both picked at random.
---@param board slidebox.Board
---@param open_cells slidebox.Cell[]
---@param values integer[]
local function add_random_tile(board, open_cells, values)
  local empty_cells = {}
  for _, cell in ipairs(open_cells) do
    if not board:at(cell) then
      table.insert(empty_cells, cell)
    end
  end
  if #values == 0 or #empty_cells == 0 then
    return
  end
  local tile = board:add("tile", empty_cells[board:random(#empty_cells)])
  if tile then
    board:set_property(tile, "value", values[board:random(#values)])
  end
end

---Whether a tile of some lanes could slide or merge, either way along its lane.
---@param board slidebox.Board
---@param lanes slidebox.MergeLane[]
---@return boolean
local function can_move_along(board, lanes)
  for _, lane in ipairs(lanes) do
    for index = 2, #lane do
      local first = value_at(board, lane[index - 1])
      local second = value_at(board, lane[index])
      local can_slide = (first == 0) ~= (second == 0)
      local can_merge = first > 0 and first == second
      if can_slide or can_merge then
        return true
      end
    end
  end
  return false
end

---The value of the largest tile.
---@param board slidebox.Board
---@param open_cells slidebox.Cell[]
---@return integer
local function largest_value(board, open_cells)
  local largest = 0
  for _, cell in ipairs(open_cells) do
    largest = math.max(largest, value_at(board, cell))
  end
  return largest
end

---How many times 1 must be doubled to reach a value.
---@param value integer
---@return integer
local function doublings(value)
  return math.floor(math.log(math.max(value, 1), 2))
end

---The sum of the tiles in some lanes, and how many doublings in all each is from the one before it.
---@param board slidebox.Board
---@param lanes slidebox.MergeLane[]
---@return integer sum, integer differences
local function measure_lanes(board, lanes)
  local sum = 0
  local differences = 0
  for _, lane in ipairs(lanes) do
    local previous
    for _, cell in ipairs(lane) do
      local value = value_at(board, cell)
      if value > 0 then
        local current = doublings(value)
        sum = sum + value
        differences = differences + math.abs(current - (previous or current))
        previous = current
      end
    end
  end
  return sum, differences
end

---Shows a tile's value, in that value's colour.
---@param board slidebox.Board
---@param tile slidebox.Piece
---@return slidebox.Look
local function value_look(board, tile)
  local value = board:property(tile, "value")
  return { color = COLORS[(doublings(value) - 1) % #COLORS + 1], label = value }
end

---Makes one tile for each cell that is not a wall. Those without a value start off the board.
---@param open_cells slidebox.Cell[]
---@param values table<slidebox.Cell, integer>
---@return slidebox.Piece[]
local function make_tiles(open_cells, values)
  local tiles = {}
  for number, cell in ipairs(open_cells) do
    tiles[number] = {
      id = "T" .. number,
      kind = "tile",
      start = values[cell] and { cell },
      properties = { value = values[cell] or 0 },
    }
  end
  return tiles
end

---Reports why the first tiles cannot be dealt to a board that starts empty.
---@param puzzle slidebox.MergeSpec
---@param open_cells slidebox.Cell[]
---@param new_tiles integer[]
---@param target integer
local function check_deal(puzzle, open_cells, new_tiles, target)
  local advice = { text = "Place some tiles." }
  if type(puzzle.shuffle) == "function" then
    return
  elseif puzzle.shuffle ~= nil then
    slidebox.problem(
      "shuffle",
      "shuffle must be a function or left out, unless start has tiles",
      nil,
      advice
    )
  elseif #new_tiles == 0 then
    slidebox.problem("new_tiles", "new_tiles can be empty only if start has tiles", nil, advice)
  elseif target <= new_tiles[1] then
    slidebox.problem("target", "target must be larger than the new tiles")
  elseif #open_cells < TILES_DEALT then
    local field = puzzle.start and "start" or "columns"
    local message = ("the board needs room for %d tiles"):format(TILES_DEALT)
    slidebox.problem(field, message, nil, { text = "Leave more room for tiles." })
  end
end

---@param spec slidebox.MergeSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, FIELDS)
  layers.declare(puzzle, fields.LAYERS)
  local cells, values = fields.read_board(puzzle)
  local target = fields.read_target(puzzle)
  local new_tiles = fields.read_new_tiles(puzzle)
  fences.apply(puzzle, cells)

  local open_cells = {}
  for _, cell in ipairs(cells) do
    if not cell.wall then
      table.insert(open_cells, cell)
    end
  end
  local lanes_by_direction = {}
  for direction in pairs(OPPOSITE) do
    lanes_by_direction[direction] = find_lanes(open_cells, direction)
  end

  ---Slides every tile. The doubling and the new tile are a second stage.
  ---@param board slidebox.Board
  ---@param _ nil
  ---@param direction string
  ---@return boolean? allowed, string? reason
  local function slide(board, _, direction)
    local merges = {}
    local any_moved = false
    for _, lane in ipairs(lanes_by_direction[direction]) do
      if slide_lane(board, lane, merges) then
        any_moved = true
      end
    end
    if not any_moved then
      return false, "No tile can slide that way."
    end
    board:stage()
    for _, pair in ipairs(merges) do
      double(board, pair)
    end
    add_random_tile(board, open_cells, new_tiles)
  end

  ---@param board slidebox.Board
  local function deal(board)
    for _ = 1, TILES_DEALT do
      add_random_tile(board, open_cells, new_tiles)
    end
  end

  ---@param board slidebox.Board
  ---@return boolean
  local function is_won(board)
    return largest_value(board, open_cells) >= target
  end

  ---@param board slidebox.Board
  ---@return boolean
  local function is_stuck(board)
    return not can_move_along(board, lanes_by_direction.L)
      and not can_move_along(board, lanes_by_direction.U)
  end

  ---Prefers a large sum, and tiles that are next to others of about their value. The sum counts up
  ---to twice the target, because some of it is still in small tiles when the game is won.
  ---@param board slidebox.Board
  ---@return number
  local function estimate(board)
    local sum, across = measure_lanes(board, lanes_by_direction.L)
    local _, down = measure_lanes(board, lanes_by_direction.U)
    return math.max(0, 2 * target - sum) + DIFFERENCE_COST * (across + down)
  end

  if next(values) == nil and #cells > 0 then
    check_deal(puzzle, open_cells, new_tiles, target)
    puzzle.shuffle = puzzle.shuffle or deal
  elseif #new_tiles == 0 then
    -- Nothing is left to chance, so every game is the same and can have a par.
    puzzle.shuffle = puzzle.shuffle or false
  end
  puzzle.goal = puzzle.goal or ("Merge equal tiles until one of them is %d."):format(target)
  puzzle.cells = cells
  puzzle.pieces = make_tiles(open_cells, values)
  puzzle.directions = grid.directions()
  puzzle.grab = "board"
  puzzle.variables = with_defaults({ score = 0 }, puzzle.variables)
  puzzle.gauges = puzzle.gauges or { score = "Score" }
  puzzle.move = puzzle.move or slide
  puzzle.won = puzzle.won or is_won
  puzzle.lost = puzzle.lost or is_stuck
  puzzle.estimate = puzzle.estimate or estimate
  puzzle.look = puzzle.look or value_look
  puzzle.tray = puzzle.tray or { rim = "#4f6d7a", floor = "#151c21" }
  puzzle.tween = puzzle.tween or { duration = 110 }
  return puzzle
end
