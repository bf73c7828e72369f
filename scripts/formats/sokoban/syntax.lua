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

---Removes a forum's `[code]` tags from a line, and a note that stands to the right of a row.
---@param text string
---@return string
local function without_annotations(text)
  local untagged = text:gsub("%[/?[Cc][Oo][Dd][Ee]%]", "")
  local is_heading = untagged:find "^#+ %w"
  if is_heading or is_like_row(untagged) then
    return untagged
  end
  local row, note = untagged:match "^([#@+$*.%-_ ]*#)%s+(.*)"
  if row and row:find "#.*#" and note:find(STRAY_PATTERN) then
    return row
  end
  return untagged
end

---Whether consecutive rows are a level, and not a line of `#` signs or a box around a comment.
---@param text string
---@return boolean
local function is_like_level(text)
  local _, separator_count = text:gsub("[\n|]", "")
  -- Comments also have `+`, `*` and letters, so those count only if there are several rows.
  local may_have_contents = text:find "[+*]" or (text:find "[pP]" and text:find "[bB]")
  return text:find "[@$]" ~= nil or (may_have_contents ~= nil and separator_count + 1 >= MIN_ROWS)
end

---What the text beside a level says about it.
---@class sokoban.Notes
---@field title? string From a line such as `Title: Duh`.
---@field author? string From a line such as `Author: Me` or `by Me`.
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
  if text:find "^by %S" then
    notes.author = text:match "^by (.*)"
  elseif text:find "[%w\128-\255]" and #text <= MAX_TITLE_LENGTH and not is_solution then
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
---@param are_keys_below boolean Whether a line such as `Title: Duh` is always about the level above.
local function assign_notes(gap, previous, following, are_keys_below)
  local touches_previous = true
  for index, line in ipairs(gap) do
    touches_previous = touches_previous and line.text ~= ""
    local has_key = line.text:find ":"
    local is_caption_of_following = following and index == #gap and not has_key
    local is_about_previous = (touches_previous and not is_caption_of_following)
      or (has_key and are_keys_below)
    if previous and is_about_previous then
      read_note(previous.below, line.text)
    elseif following then
      read_note(following.above, line.text)
    end
  end
end

---Splits a text into levels and gaps. There is a gap above each level, and one after the last.
---@param text string
---@return sokoban.FoundLevel[] levels, slidebox.Line[][] gaps
local function split_levels(text)
  local all_lines = lines.of(text)
  for _, line in ipairs(all_lines) do
    line.text = without_annotations(line.text)
  end

  local levels = {}
  local gaps = { {} }
  local first = 1
  while first <= #all_lines do
    local after = first
    while all_lines[after] and is_like_row(all_lines[after].text) do
      after = after + 1
    end
    local rows = after > first and lines.puzzle(all_lines, first, after - 1)
    if rows and is_like_level(rows.text) then
      table.insert(levels, { text = rows.text, line = rows.line, above = {}, below = {} })
      table.insert(gaps, {})
    elseif not rows then
      table.insert(gaps[#gaps], all_lines[first])
    end
    first = math.max(after, first + 1)
  end
  return levels, gaps
end

---@param gap slidebox.Line[]
---@return boolean
local function has_title_key(gap)
  ---@type sokoban.Notes
  local notes = {}
  for _, line in ipairs(gap) do
    read_note(notes, line.text)
  end
  return notes.title ~= nil
end

---Finds the levels in a text. Each is given as its rows, followed by its `Title:` and `Author:`.
---@param text string
---@return slidebox.FoundPuzzle[]
function syntax.find_levels(text)
  local levels, gaps = split_levels(text)
  local are_keys_below = has_title_key(gaps[#gaps])
  for index, gap in ipairs(gaps) do
    assign_notes(gap, levels[index - 1], levels[index], are_keys_below)
  end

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

---Reads one level that `find_levels` has found. Reports a mistake in its rows and returns nil.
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
  if #level.rows < MIN_ROWS then
    local message = "a level needs %d rows or more, with no blank line or other text between them"
    slidebox.problem(nil, message:format(MIN_ROWS))
    return nil
  end
  return level
end

return syntax
