-- The lines of a text file, for formats that look for puzzles among other text.

local slidebox = require "slidebox"

local lines = {}

---One line of a file.
---@class slidebox.Line
---@field text string Without the spaces at its end.
---@field number integer Counted from 1.

---@param text string
---@return string
function lines.trim(text)
  return text:match "%S.*%S" or text:match "%S" or ""
end

---Splits a text into its lines. A no-break space, as web pages have, becomes a plain one.
---@param text string
---@return slidebox.Line[]
function lines.of(text)
  local list = {}
  for line in text:gsub("\u{a0}", " "):gmatch "[^\n]*" do
    local number = #list + 1
    list[number] = { text = line:match "^.*%S" or "", number = number }
  end
  return list
end

---Makes one entry of the list that a format's `find_puzzles` returns.
---@param list slidebox.Line[]
---@param first integer The index of the puzzle's first line.
---@param last integer The index of its last line.
---@return slidebox.FoundPuzzle
function lines.puzzle(list, first, last)
  local texts = {}
  for index = first, last do
    table.insert(texts, list[index].text)
  end
  return { text = table.concat(texts, "\n"), line = list[first].number }
end

---Cuts a list of rows into puzzles of `height` rows each, and appends them to `puzzles`.
---@param puzzles slidebox.FoundPuzzle[]
---@param rows slidebox.Line[]
---@param height integer It must divide the number of rows.
function lines.append_puzzles(puzzles, rows, height)
  for first = 1, #rows, height do
    table.insert(puzzles, lines.puzzle(rows, first, first + height - 1))
  end
end

---Gives one warning for all the lines that were skipped as prose.
---@param skipped slidebox.Line[] In any order.
---@param puzzle_name string What such a line is not, such as "a board".
function lines.warn_of_prose(skipped, puzzle_name)
  if #skipped == 0 then
    return
  end
  local first_number = math.maxinteger
  for _, line in ipairs(skipped) do
    first_number = math.min(first_number, line.number)
  end
  local message = ("this line is not %s, and is skipped"):format(puzzle_name)
  if #skipped > 1 then
    message = ("%s (%d lines in all)"):format(message, #skipped)
  end
  slidebox.warn(nil, message, first_number)
end

return lines
