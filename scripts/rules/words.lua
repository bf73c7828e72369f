-- Lettered tiles that must spell something. Tiles with the same letter are interchangeable.
local slidebox = require "slidebox"
local grid = require "slidebox.grid"
local plugin = require "slidebox.plugin"

local ALPHABET, LEGEND = "[%w_\128-\255]", "letters, digits, and _ for a hole"
local VOWEL, CONSONANT = "#e0503f", "#f2e4c9"

---@class slidebox.WordsSpec: slidebox.Spec
---@field finish string
---@field start? string Without it, the finish is shuffled.

---@param spec slidebox.WordsSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "start", "finish" })
  local finish = grid.read(puzzle.finish, "finish", ALPHABET, LEGEND)
  local start = puzzle.start == nil and finish or grid.read(puzzle.start, "start", ALPHABET, LEGEND)
  if not (start and finish) then
    return puzzle
  elseif start.columns ~= finish.columns or start.rows ~= finish.rows then
    return slidebox.problem("start", "start and finish must be of one size") or puzzle
  end

  local cells, homes, seen = grid.cells(start.columns, start.rows), {}, {}
  for index, letter in ipairs(finish.marks) do
    homes[letter] = homes[letter] or {}
    table.insert(homes[letter], cells[index])
  end
  puzzle.cells, puzzle.pieces, puzzle.directions = cells, {}, grid.directions()
  for index, letter in ipairs(start.marks) do
    seen[letter] = (seen[letter] or 0) + 1
    local home = homes[letter] and homes[letter][seen[letter]]
    if not home then
      slidebox.problem(
        "start",
        ("start has more of '%s' than finish has"):format(letter),
        start.lines[index]
      )
    elseif letter ~= "_" then
      local id = #homes[letter] > 1 and letter .. seen[letter] or letter
      local look = { label = letter, color = letter:find "^[AEIOUaeiou]" and VOWEL or CONSONANT }
      table.insert(
        puzzle.pieces,
        { id = id, kind = letter, start = { cells[index] }, finish = { home }, look = look }
      )
    end
  end
  puzzle.metric, puzzle.push = puzzle.metric or "steps", puzzle.push ~= false
  if not puzzle.start then
    plugin.shuffle(puzzle, 20 * #cells)
  end
  return puzzle
end
