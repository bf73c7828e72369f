-- Finds the levels of a Sokoban collection, and the title and the author of each.

local slidebox = require "slidebox"
local lines = require "slidebox.lines"
local run_length = require "slidebox.run_length"

local MIN_ROWS = 3

-- A longer line above a level is a comment, and not its title.
local MAX_TITLE_LENGTH = 60

-- A line with more characters than this that no level has is not a row with a mistake in it.
local MAX_STRAYS = 2
local STRAY_PATTERN = "[^#@+$*.%-_ pPbB%d|()]"

local syntax = {}

---Whether a line is a row of a level, or several run-length rows, or would be but for a mistake.
---@param text string
---@return boolean
local function is_like_row(text)
  local begins_with_wall = text:find "^[%s%d(_%-]*[#*B]"
  local ends_with_wall = text:find "[#*B][%s%d|)_%-]*$" and not text:find "%d$"
  if not begins_with_wall or not ends_with_wall or not text:find("#", 1, true) then
    return false
  end
  local _, stray_count = text:gsub(STRAY_PATTERN, "")
  return stray_count <= MAX_STRAYS
end

---Whether consecutive rows are a level, and not a line of `#` signs or a box around a comment.
---@param text string
---@return boolean
local function is_like_level(text)
  local _, separator_count = text:gsub("[\n|]", "")
  local has_porter_and_crate = text:find "[@+]" and text:find "[$*]"
  local has_contents = text:find "[@+$*]" or (text:find "[pP]" and text:find "[bB]")
  return has_porter_and_crate ~= nil or (has_contents ~= nil and separator_count + 1 >= MIN_ROWS)
end

---What the text beside a level says about it.
---@class sokoban.Notes
---@field title? string From a line such as `Title: Duh`.
---@field author? string From a line such as `Author: Me`.
---@field caption? string The last short line that has no such key.

---@param notes sokoban.Notes
---@param line string
local function read_note(notes, line)
  local text = line:match "^[%s;']*(.-)'?$"
  local key, value = text:match "^(%a[%a -]-)%s*:%s*(.*)"
  if key then
    key = key:lower()
    if value ~= "" and (key == "title" or key == "author") then
      notes[key] = value
    end
    return
  end
  local is_solution = text:find "^Solution" or text:find "^%d*[lurdLURD][%dlurdLURD]*$"
  if text:find "[%w\128-\255]" and #text <= MAX_TITLE_LENGTH and not is_solution then
    notes.caption = text
  end
end

---A level that has been found, with the notes on either side of it.
---@class sokoban.FoundLevel: slidebox.FoundPuzzle
---@field above sokoban.Notes
---@field below sokoban.Notes

---Gives each line between two levels to one of them. A note belongs to the level above if no blank
---line comes between them, unless it is a caption that also touches the level below.
---@param gap slidebox.Line[]
---@param previous? sokoban.FoundLevel
---@param following? sokoban.FoundLevel
local function assign_notes(gap, previous, following)
  local touches_previous = previous ~= nil
  for index, line in ipairs(gap) do
    touches_previous = touches_previous and line.text ~= ""
    local is_caption_of_following = following and index == #gap and not line.text:find ":"
    if previous and touches_previous and not is_caption_of_following then
      read_note(previous.below, line.text)
    elseif following then
      read_note(following.above, line.text)
    end
  end
end

---Splits a text into levels and the gaps between them.
---@param text string
---@return sokoban.FoundLevel[]
local function split_levels(text)
  local all_lines = lines.of(text)
  local levels = {}
  local gap = {}
  local first = 1
  while first <= #all_lines do
    local after = first
    while all_lines[after] and is_like_row(all_lines[after].text) do
      after = after + 1
    end
    local rows = after > first and lines.puzzle(all_lines, first, after - 1)
    if rows and is_like_level(rows.text) then
      local level = { text = rows.text, line = rows.line, above = {}, below = {} }
      assign_notes(gap, levels[#levels], level)
      table.insert(levels, level)
      gap = {}
    elseif not rows then
      table.insert(gap, all_lines[first])
    end
    first = math.max(after, first + 1)
  end
  assign_notes(gap, levels[#levels], nil)
  return levels
end

---Finds the levels in a text. Each is given as its rows, followed by its `Title:` and `Author:`.
---@param text string
---@return slidebox.FoundPuzzle[]
function syntax.find_levels(text)
  local levels = split_levels(text)
  local puzzles = {}
  for index, level in ipairs(levels) do
    local above = level.above
    local below = level.below
    -- A `Title:` above the first level is the collection's, if the level has a caption too.
    local title = below.title or (index > 1 and above.title) or above.caption or above.title
    title = title or below.caption
    local author = below.author or above.author or levels[1].above.author

    local parts = { level.text }
    if title then
      table.insert(parts, "Title: " .. title)
    end
    if author then
      table.insert(parts, "Author: " .. author)
    end
    puzzles[index] = { text = table.concat(parts, "\n"), line = level.line }
  end
  return puzzles
end

---A level whose run-length rows have been expanded.
---@class sokoban.Level: sokoban.Notes
---@field rows slidebox.Line[]

---Reads one level that `find_levels` has found. Reports a malformed row and returns nil.
---@param text string
---@return sokoban.Level?
function syntax.read_level(text)
  ---@type sokoban.Level
  local level = { rows = {} }
  for _, line in ipairs(lines.of(text)) do
    if is_like_row(line.text) then
      local expanded = run_length.expand(line.text)
      if not expanded then
        slidebox.problem(
          nil,
          "this row has a count that is too high, or an odd bracket",
          line.number
        )
        return nil
      end
      for row in expanded:gmatch "[^|]+" do
        table.insert(level.rows, { text = row, number = line.number })
      end
    else
      read_note(level, line.text)
    end
  end
  return level
end

return syntax
