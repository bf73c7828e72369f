-- The ways in which people write Rush Hour boards, and how boards are told from the text around
-- them. Text that is nearly a board counts as one, so that its mistake is reported.

local slidebox = require "slidebox"
local lines = require "slidebox.lines"

local MIN_SIDE = 4
local MAX_SIDE = 12
local USUAL_CELL_COUNT = 36

-- A word of more characters than this is a whole board, and a shorter one may be one row.
local MAX_ROW_LENGTH = MAX_SIDE + 1
local MIN_ROWS = MIN_SIDE - 1

-- Boards whose empty cells are written `0`, `_` or `-`, or whose dots have become an ellipsis.
local OTHER_GAP_PATTERNS = { "^[%ux0]+$", "^[%ux_]+$", "^[%ux%-]+$", "^[%ux.…]+$" }

-- The headings of a column that holds the length of the shortest solution.
local MOVES_HEADINGS = { moves = true, minmoves = true, par = true, length = true, optimal = true }

local syntax = {}

---A board as it was written.
---@class rush_hour.Board
---@field cells string One character for each cell, in reading order.
---@field side integer
---@field moves? integer The length of the shortest solution, if the text gives it.

---@param text string
---@param class string A pattern for one character.
---@return integer
local function count_characters(text, class)
  local _, count = text:gsub(class, "")
  return count
end

---Whether a text has an empty cell, and a capital twice running, as a car that lies across has.
---@param text string
---@return boolean
local function has_car_and_gap(text)
  return text:find "(%u)%1" ~= nil and text:find "[o.]" ~= nil
end

-- Boards on one line ------------------------------------------------------------------------------

---Whether a word would be a board of the usual size, if its empty cells were written as usual.
---@param word string
---@return boolean
local function has_other_gaps(word)
  if #word ~= USUAL_CELL_COUNT or not word:find "(%u)%1" then
    return false
  end
  for _, pattern in ipairs(OTHER_GAP_PATTERNS) do
    if word:find(pattern) then
      return true
    end
  end
  return false
end

---Whether a word is a whole board, or would be but for a few mistakes.
---@param word string
---@return boolean
local function is_like_board(word)
  if #word <= MAX_ROW_LENGTH then
    return false
  elseif #word == USUAL_CELL_COUNT and word:find "^[%a.]*[A-Za-np-z][%a.]*$" then
    return true
  elseif has_other_gaps(word) then
    return true
  end
  return count_characters(word, "[^%uox.]") <= #word // 5 and has_car_and_gap(word)
end

---Removes a `#` comment. Of a web address, such as Michael Fogleman's page has for each board, only
---the board at its end is returned.
---@param line string
---@return string
local function without_comment(line)
  local before, after = line:match "^([^#]*)#(%S*)"
  if not before then
    return line
  elseif before:find "/%S*$" and is_like_board(after:match "^[^/]*") then
    return after
  end
  return before
end

---Joins the rows of a board that is written as n words of n cells, or returns nil for other text.
---@param text string
---@return string?
local function join_words(text)
  local words = {}
  for word in text:gmatch "[^%s/|]+" do
    if #word ~= #(words[1] or word) or word:find "[^%uox.]" then
      return nil
    end
    table.insert(words, word)
  end
  local cells = table.concat(words)
  if #cells == #words * #words and is_like_board(cells) then
    return cells
  end
  return nil
end

---Finds the board in a line that has no comment.
---@param text string
---@return string? board, string before, string after
local function find_board_in(text)
  for first, word, after in text:gmatch "()([^%s,;\"'`|/:=()<>%[%]]+)()" do
    if #word > MAX_ROW_LENGTH then
      -- A number may touch the board on either side.
      local digits_before, letters, digits_after = word:match "^(%d*)([%a.]+)(%d*)$"
      if letters and is_like_board(letters) then
        return letters, text:sub(1, first - 1) .. digits_before, digits_after .. text:sub(after)
      elseif is_like_board(word) then
        return word, text:sub(1, first - 1), text:sub(after)
      end
    end
  end
  return join_words(text), "", ""
end

---Returns the moves of `BOARD/60`, or of a database row of moves, board and cluster size. A number
---that stands before a board with nothing after it may be just a serial number.
---@param before string
---@param after string
---@return integer?
local function find_moves(before, after)
  local digits = after:match "^/(%d+)"
  if not digits and after:find '^[%s,;"]*%d[%d%s,;"]*$' then
    digits = before:match '^[%s"]*(%d+)[%s,;"]*$'
  end
  return digits and math.tointeger(tonumber(digits))
end

---@param line string
---@return rush_hour.Board?
local function read_line(line)
  local cells, before, after = find_board_in(without_comment(line))
  if not cells then
    slidebox.problem(nil, "expected a board of 36 letters, or of another square number of them")
    return nil
  elseif #after > MAX_ROW_LENGTH and find_board_in(after) then
    slidebox.problem(nil, "this line has more than one board: give each a line of its own")
    return nil
  end
  local stray = cells:match "[^%a.][\128-\191]*"
  if stray then
    slidebox.problem(nil, ("the board has a stray '%s': it takes letters and dots"):format(stray))
    return nil
  end
  local side = math.tointeger(math.sqrt(#cells))
  if not side or side > MAX_SIDE then
    local message = "the board has %d cells, but must be a square from %dx%d to %dx%d, such as 36"
    slidebox.problem(nil, message:format(#cells, MIN_SIDE, MIN_SIDE, MAX_SIDE, MAX_SIDE))
    return nil
  end
  return { cells = cells, side = side, moves = find_moves(before, after) }
end

-- Tables with a row of headings -------------------------------------------------------------------

---Splits a line into columns at commas, semicolons or tabs or, if it has none, at spaces.
---@param line string
---@return string[]
local function split_columns(line)
  ---@param quoted string
  ---@return string
  local function without_separators(quoted)
    return (quoted:gsub("[,;\t]", " "))
  end
  local unquoted = without_comment(line):gsub('"([^"]*)"', without_separators)
  local pattern = unquoted:find "[,;\t]" and "[^,;\t]*" or "%S+"
  local columns = {}
  for column in unquoted:gmatch(pattern) do
    table.insert(columns, lines.trim(column))
  end
  return columns
end

---The headings of a table of boards.
---@class rush_hour.Headings
---@field column_count integer
---@field moves_column? integer

---Reads the line above the first board as headings, if it has as many columns as that board's line.
---@param line string
---@param board_line string
---@return rush_hour.Headings?
local function read_headings(line, board_line)
  local names = split_columns(line)
  if #names ~= #split_columns(board_line) then
    return nil
  end
  for column, name in ipairs(names) do
    if MOVES_HEADINGS[name:lower():gsub("%A", "")] then
      return { column_count = #names, moves_column = column }
    end
  end
  return { column_count = #names }
end

---Rewrites a row of a table as `BOARD/MOVES`, or as the board alone. If the row has more or
---fewer columns than the headings, it is not known which one holds the moves.
---@param line string
---@param board string
---@param headings rush_hour.Headings
---@return string
local function without_other_columns(line, board, headings)
  local columns = split_columns(line)
  local moves = #columns == headings.column_count and columns[headings.moves_column]
  if moves and moves:find "^%d+$" then
    return board .. "/" .. moves
  end
  return board
end

-- Boards with one row to a line -------------------------------------------------------------------

---@param line string
---@return string
local function cells_of_row(line)
  return (without_comment(line):gsub("%s", ""))
end

---Whether a line is one row of a board, with or without spaces, or would be but for one mistake.
---@param text string A line without its comment.
---@return boolean
local function is_like_row(text)
  local cells = cells_of_row(text)
  local has_words = text:find "%S%S" and text:find "%S%s+%S"
  if has_words or #cells < MIN_ROWS or #cells > MAX_ROW_LENGTH then
    return false
  end
  local stray_count = count_characters(cells, "[^%uox.]")
  -- A word such as "Good" has one stray letter and two empty cells.
  local needed_gaps = cells:find "[a-np-wyz]" and 3 or 2
  return stray_count == 0 or (stray_count == 1 and count_characters(cells, "[o.]") >= needed_gaps)
end

---Adds consecutive lines that look like rows to `boards` or, if they are no board, to `prose`.
---@param rows slidebox.Line[]
---@param boards slidebox.FoundPuzzle[]
---@param prose slidebox.Line[]
local function add_rows(rows, boards, prose)
  if #rows == 0 then
    return
  end
  local side = #cells_of_row(rows[#rows // 2 + 1].text)
  local first_row = cells_of_row(rows[1].text)
  local is_title_in_capitals = #first_row ~= side and not first_row:find "[o.]"
  if is_title_in_capitals then
    table.insert(prose, table.remove(rows, 1))
  end

  if #rows < MIN_ROWS or not has_car_and_gap(lines.puzzle(rows, 1, #rows).text:gsub(" ", "")) then
    table.move(rows, 1, #rows, #prose + 1, prose)
  elseif #rows % side == 0 then
    lines.append_puzzles(boards, rows, side)
  else
    lines.append_puzzles(boards, rows, #rows)
  end
end

---@param text string
---@return rush_hour.Board?
local function read_rows(text)
  local rows = lines.of(text)
  local side = #cells_of_row(rows[1].text)
  local all_cells = ""
  for number, row in ipairs(rows) do
    local cells = cells_of_row(row.text)
    local stray = cells:match "[^%a.]"
    if stray then
      local message = "row %d has a stray '%s': it takes letters and dots"
      slidebox.problem(nil, message:format(number, stray), number)
      return nil
    elseif #cells ~= side then
      local message = "row %d has %d cells, but row 1 has %d"
      slidebox.problem(nil, message:format(number, #cells, side), number)
      return nil
    end
    all_cells = all_cells .. cells
  end
  if #rows ~= side or side < MIN_SIDE or side > MAX_SIDE then
    local message = "the board has %d rows of %d cells, but must be a square from %dx%d to %dx%d"
    slidebox.problem(nil, message:format(#rows, side, MIN_SIDE, MIN_SIDE, MAX_SIDE, MAX_SIDE))
    return nil
  end
  return { cells = all_cells, side = side }
end

-- Whole files -------------------------------------------------------------------------------------

---Finds the boards in a text. Blank lines, comments and a row of headings are not prose.
---@param text string
---@param enough? integer The search may stop once it has found this many.
---@return slidebox.FoundPuzzle[] boards, slidebox.Line[] prose
function syntax.find_boards(text, enough)
  local boards = {}
  local prose = {}
  local rows = {}
  local headings
  for _, line in ipairs(lines.of(text)) do
    local content = without_comment(line.text)
    local board = find_board_in(content)
    local is_row = not board and is_like_row(content)
    if is_row then
      table.insert(rows, line)
    elseif #rows > 0 then
      add_rows(rows, boards, prose)
      rows = {}
    end

    if board then
      if #boards == 0 and #prose > 0 then
        headings = read_headings(prose[#prose].text, line.text)
        if headings then
          table.remove(prose)
        end
      end
      local board_text = headings and without_other_columns(line.text, board, headings)
      table.insert(boards, { text = board_text or lines.trim(line.text), line = line.number })
    elseif not is_row and content:find "%S" then
      table.insert(prose, line)
    end
    if enough and #boards >= enough then
      break
    end
  end
  add_rows(rows, boards, prose)
  return boards, prose
end

---Reads one board that `find_boards` has found. Reports a mistake in it and returns nil.
---@param text string
---@return rush_hour.Board?
function syntax.read_board(text)
  if text:find "\n" then
    return read_rows(text)
  end
  return read_line(text)
end

return syntax
