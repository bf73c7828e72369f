-- The ways in which people write positions of numbered tiles, and how positions are told from the
-- text around them. Text that is nearly a position counts as one, so that its mistake is reported.

local slidebox = require "slidebox"
local lines = require "slidebox.lines"

local HOLE = 0
local MIN_TILES = 4

-- No tile has a longer number than this.
local MAX_DIGITS = 3

-- Tiles that are written without separators have one digit each, so there are at most this many.
local MAX_ONE_DIGIT_TILES = 10

-- A line with more letters or other strange characters than this is prose.
local MAX_STRAYS = 2
local STRAY_PATTERN = "[^%d%s_xX,;|/%[%](){}%-]"

-- Two letters, of which the first is not the `x` that stands for the hole.
local WORD_PATTERN = "[a-wyzA-WYZ]%a"

local syntax = {}

---Removes a comment that begins with `#` or `//`, or that is in round brackets and has a word in it.
---@param line string
---@return string
local function without_comment(line)
  local before_marker = line:gsub("//", "#"):match "^[^#]*"
  local before_bracket, inside = before_marker:match "^(.*)%s%(([^()]*)%)%s*$"
  if inside and inside:find(WORD_PATTERN) then
    return before_bracket
  end
  return before_marker
end

---Removes a comment, and a serial number that is marked as one, as in `7.` or `7:`.
---@param line string
---@return string
local function content_of(line)
  local content = without_comment(line)
  return content:match "^%s*%d+[.:)]%s(.*)" or content
end

---Splits a text into rows of words. Rows end at line ends, closing brackets, `/`, `;` and `|`.
---@param text string
---@return string[][]
local function split_words(text)
  local rows = {}
  for _, line in ipairs(lines.of(text)) do
    local digits = content_of(line.text):gsub("[_xX]+", "0")
    -- If one of these characters separates every tile, it does not end rows.
    local has_other_separator = digits:find "%d[%s,%-]+%d" or digits:find "%d%d%d"
    local row_pattern = has_other_separator and "[^/;|%])}]+" or "[^/%])}]+"
    for row in digits:gmatch(row_pattern) do
      local words = {}
      for word in row:gmatch "%d+" do
        table.insert(words, word)
      end
      if #words > 0 then
        table.insert(rows, words)
      end
    end
  end
  return rows
end

---@param rows any[][]
---@return any[]
local function flatten(rows)
  local items = {}
  for _, row in ipairs(rows) do
    table.move(row, 1, #row, #items + 1, items)
  end
  return items
end

---Whether the tiles are written without separators, as in `123456708` or `123/456/708`.
---@param rows string[][]
---@return boolean
local function has_one_digit_tiles(rows)
  local words = flatten(rows)
  for _, word in ipairs(words) do
    if #word < 2 then
      return false
    end
  end
  return #words == #rows and #table.concat(words) <= MAX_ONE_DIGIT_TILES
end

---@param word string
---@return string[]
local function split_digits(word)
  local digits = {}
  for digit in word:gmatch "." do
    table.insert(digits, digit)
  end
  return digits
end

---Reads the rows of numbers in a text as they are written, with 0 for a marked hole.
---@param text string
---@return number[][]
local function read_rows(text)
  local rows = split_words(text)
  local is_serial_and_digits = #rows == 1 and #rows[1] == 2 and #rows[1][2] > MAX_DIGITS
  if is_serial_and_digits then
    table.remove(rows[1], 1)
  end
  if has_one_digit_tiles(rows) then
    for index, row in ipairs(rows) do
      rows[index] = split_digits(row[1])
    end
  elseif #flatten(rows) == #rows then
    -- Each row would have one tile, so its ends are the separators of a flat list.
    rows = { flatten(rows) }
  end

  local number_rows = {}
  for index, row in ipairs(rows) do
    number_rows[index] = {}
    for column, word in ipairs(row) do
      number_rows[index][column] = tonumber(word)
    end
  end
  return number_rows
end

---Cuts a flat list into a square, without any serial number in front.
---@param numbers number[]
---@return number[][]? rows Nil unless there is a square number of tiles.
local function to_square(numbers)
  local side = math.floor(math.sqrt(#numbers))
  local serial_count = #numbers - side * side
  if side * side < MIN_TILES or serial_count > 1 then
    return nil
  end
  local rows = {}
  for row = 1, side do
    local last = serial_count + row * side
    rows[row] = table.move(numbers, last - side + 1, last, 1, {})
  end
  return rows
end

---Whether at least three quarters of the numbers are different ones that so many tiles would have.
---@param numbers number[]
---@return boolean
local function has_mostly_tile_numbers(numbers)
  local seen = {}
  local count = 0
  for _, number in ipairs(numbers) do
    if number <= #numbers and not seen[number] then
      seen[number] = true
      count = count + 1
    end
  end
  return #numbers >= MIN_TILES and 4 * count >= 3 * #numbers
end

---Whether a text that `find_positions` has found is a position, or would be but for a few mistakes.
---@param text string
---@return boolean
function syntax.is_like_position(text)
  local rows = read_rows(text)
  local is_written_with_slashes = #rows > 1 and #rows[1] > 1 and text:find "^[%d%s,_]+/" ~= nil
  return is_written_with_slashes or has_mostly_tile_numbers(flatten(rows))
end

---A line that holds numbers.
---@class tiles.NumberLine: slidebox.Line
---@field rows number[][]

---Adds consecutive lines of one row each to `positions`. They are either a flat list on each line,
---or the rows of one position, or the rows of several square ones.
---@param run tiles.NumberLine[]
---@param positions slidebox.FoundPuzzle[]
---@param prose slidebox.Line[]
local function add_run(run, positions, prose)
  local flat_count = 0
  local highest = 0
  for _, line in ipairs(run) do
    local numbers = line.rows[1]
    local square = to_square(numbers)
    if square and has_mostly_tile_numbers(flatten(square)) then
      flat_count = flat_count + 1
    end
    highest = math.max(highest, table.unpack(numbers))
  end

  local width = #run[1].rows[1]
  if #run == 1 and width < MIN_TILES then
    table.insert(prose, run[1])
  elseif 2 * flat_count > #run then
    lines.append_puzzles(positions, run, 1)
  elseif #run % width == 0 and highest <= width * width then
    lines.append_puzzles(positions, run, width)
  else
    lines.append_puzzles(positions, run, #run)
  end
end

---Reads a line of numbers, or returns nil if it has words in it or fewer than two numbers.
---@param line slidebox.Line
---@return tiles.NumberLine?
local function read_number_line(line)
  local content = content_of(line.text)
  local _, stray_count = content:gsub(STRAY_PATTERN, "")
  if stray_count > MAX_STRAYS or not content:find "%d" then
    return nil
  end
  local rows = read_rows(line.text)
  if #flatten(rows) < 2 + stray_count // 2 then
    return nil
  end
  return { text = lines.trim(line.text), number = line.number, rows = rows }
end

---Finds the positions in a text. Blank lines, comments and lone brackets are not prose.
---@param text string
---@return slidebox.FoundPuzzle[] positions, slidebox.Line[] prose
function syntax.find_positions(text)
  local positions = {}
  local prose = {}
  local run = {}
  for _, line in ipairs(lines.of(text)) do
    local number_line = read_number_line(line)
    if number_line and #number_line.rows == 1 then
      table.insert(run, number_line)
    else
      if #run > 0 then
        add_run(run, positions, prose)
        run = {}
      end
      if number_line then
        table.insert(positions, { text = number_line.text, line = line.number })
      elseif content_of(line.text):find "[^%s,%[%](){}]" then
        table.insert(prose, line)
      end
    end
  end
  if #run > 0 then
    add_run(run, positions, prose)
  end
  return positions, prose
end

---Reports the first character that has no place in a position.
---@param text string
---@return boolean is_clean
local function check_characters(text)
  for _, line in ipairs(lines.of(text)) do
    local stray = content_of(line.text):match(STRAY_PATTERN .. "[\128-\191]*")
    if stray then
      local message = "the position has a stray '%s': it takes numbers, and 0, _ or x for the hole"
      slidebox.problem(nil, message:format(stray), line.number)
      return false
    end
  end
  return true
end

---Whether a text is two positions with one digit for each tile, such as a start and its goal.
---@param text string
---@return boolean
local function is_pair_of_positions(text)
  local rows = split_words(text)
  local words = flatten(rows)
  return #rows == 1 and #words == 2 and #words[1] == #words[2] and #words[1] >= MIN_TILES
end

---Makes the highest number the hole, unless the position has a hole already.
---@param rows number[][]
local function mark_hole(rows)
  local numbers = flatten(rows)
  if math.min(table.unpack(numbers)) == HOLE then
    return
  end
  for _, row in ipairs(rows) do
    for column, number in ipairs(row) do
      if number == #numbers then
        row[column] = HOLE
      end
    end
  end
end

---Rewrites a position as `1 2 3/4 5 6/7 0 8`. Reports a text that is none and returns nil.
---@param text string
---@return string?
function syntax.read_position(text)
  if not check_characters(text) then
    return nil
  elseif is_pair_of_positions(text) then
    slidebox.problem(nil, "this line has two positions: give only the start, and no goal")
    return nil
  end
  local rows = read_rows(text)
  if #rows <= 1 then
    local numbers = flatten(rows)
    local square = to_square(numbers)
    if not square then
      local message = "the list has %d numbers, but must have a square number, or / between rows"
      slidebox.problem(nil, message:format(#numbers))
      return nil
    end
    rows = square
  end
  mark_hole(rows)

  local row_texts = {}
  for index, row in ipairs(rows) do
    row_texts[index] = table.concat(row, " ")
  end
  return table.concat(row_texts, "/")
end

return syntax
