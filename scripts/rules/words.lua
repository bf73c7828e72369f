-- Lettered tiles that must spell something. Tiles with the same letter are interchangeable.

local slidebox = require "slidebox"
local grid = require "slidebox.grid"
local layers = require "slidebox.layers"
local plugin = require "slidebox.plugin"

local ALPHABET = "[%w_\128-\255]"
local LEGEND = "letters, digits, and _ for a hole"
local HOLE = "_"
local VOWEL_COLOR = "#e0503f"
local CONSONANT_COLOR = "#f2e4c9"

---@class slidebox.WordsSpec: slidebox.Spec
---@field finish? string
---@field start? string Without a `start`, the puzzle is dealt by shuffling `finish`.

---Reads the `start` and `finish` grids. A missing `start` is the same as `finish`.
---@param spec slidebox.WordsSpec
---@return slidebox.Grid? start, slidebox.Grid? finish
local function read_grids(spec)
  local finish = grid.read(spec.finish, "finish", ALPHABET, LEGEND)
  if finish and spec.start == nil then
    return finish, finish
  end
  local start = grid.read(spec.start, "start", ALPHABET, LEGEND)
  return start, finish
end

---The cells on which each letter must finish, in reading order.
---@param finish slidebox.Grid
---@param cells slidebox.Cell[]
---@return table<string, slidebox.Cell[]>
local function find_homes(finish, cells)
  local homes_by_letter = {}
  for index, letter in ipairs(finish.marks) do
    homes_by_letter[letter] = homes_by_letter[letter] or {}
    table.insert(homes_by_letter[letter], cells[index])
  end
  return homes_by_letter
end

---@param letter string
---@return slidebox.Look
local function letter_look(letter)
  if letter:find "^[AEIOUaeiou]" then
    return { label = letter, color = VOWEL_COLOR }
  end
  return { label = letter, color = CONSONANT_COLOR }
end

---Makes a tile for each letter of `start`. The tiles of a repeated letter are `A1`, `A2`, ….
---@param start slidebox.Grid
---@param finish slidebox.Grid
---@param cells slidebox.Cell[]
---@return slidebox.Piece[]
local function make_tiles(start, finish, cells)
  local homes_by_letter = find_homes(finish, cells)
  local count_by_letter = {}
  local tiles = {}
  for index, letter in ipairs(start.marks) do
    local occurrence = (count_by_letter[letter] or 0) + 1
    count_by_letter[letter] = occurrence

    local homes = homes_by_letter[letter] or {}
    if occurrence > #homes then
      local message = "start has more of '%s' than finish has"
      local text = "The start and the finish must have the same letters and holes."
      local advice = { text = text, cells = { cells[index] } }
      slidebox.problem("start", message:format(letter), start.lines[index], advice)
    end
    -- A tile that has no home is made all the same, so that the editor can draw it.
    if letter ~= HOLE then
      local id = letter
      if #homes > 1 or occurrence > 1 then
        id = letter .. occurrence
      end
      table.insert(tiles, {
        id = id,
        kind = letter,
        start = { cells[index] },
        finish = { homes[occurrence] },
        look = letter_look(letter),
      })
    end
  end
  return tiles
end

---A brush for each letter from A to Z, and for any other that the puzzle has.
---@param puzzle slidebox.WordsSpec
---@return slidebox.Brush[]
local function list_brushes(puzzle)
  local texts = { "ABCDEFGHIJKLMNOPQRSTUVWXYZ", puzzle.finish, puzzle.start }
  local brushes = {}
  for index, letter in ipairs(layers.marks_in(texts, "[%w\194-\255][\128-\191]*")) do
    brushes[index] = { label = letter, mark = letter }
  end
  return brushes
end

---@param puzzle slidebox.WordsSpec
---@return string?
local function start_grid(puzzle)
  return puzzle.start or puzzle.finish
end

---@type slidebox.Layers
local LAYERS = {
  {
    field = "start",
    label = "Start",
    role = "start",
    blank = HOLE,
    show_marks = true,
    brushes = list_brushes,
    grid = start_grid,
  },
  {
    field = "finish",
    label = "Finish",
    role = "finish",
    blank = HOLE,
    show_marks = true,
    brushes = list_brushes,
  },
}

---@param spec slidebox.WordsSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "start", "finish" })
  layers.declare(puzzle, LAYERS)
  local start, finish = read_grids(puzzle)
  if not start or not finish then
    return puzzle
  end
  if start.columns ~= finish.columns or start.rows ~= finish.rows then
    slidebox.problem("start", "start and finish must be of one size")
    return puzzle
  end

  local cells = grid.cells(start.columns, start.rows)
  puzzle.cells = cells
  puzzle.pieces = make_tiles(start, finish, cells)
  puzzle.directions = grid.directions()
  puzzle.metric = puzzle.metric or "steps"
  puzzle.push = puzzle.push ~= false
  if not puzzle.start then
    plugin.shuffle(puzzle, 20 * #cells)
  end
  return puzzle
end
