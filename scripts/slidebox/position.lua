-- Positions of numbered tiles, written like `1 2 3/4 5 6/7 0 8`. The hole is 0 or `_`.

local slidebox = require "slidebox"

local HOLE = 0

local position = {}

---Whether each number from 0 up appears exactly once. Reports the first one that breaks this.
---@param numbers integer[]
---@return boolean
local function check_each_once(numbers)
  local highest = #numbers - 1
  local seen = {}
  for _, number in ipairs(numbers) do
    local mistake
    if seen[number] then
      mistake = "is there twice"
    elseif number > highest then
      mistake = "is too high"
    end
    if mistake then
      local message = "%s %s: 0 to %d must each appear once"
      slidebox.problem("start", message:format(number, mistake, highest))
      return false
    end
    seen[number] = true
  end
  return true
end

---Reads a position. Unless it is a rectangle with each tile once, reports why and returns nil.
---@param text any
---@return integer[]? numbers In reading order, with 0 for the hole.
---@return integer? columns
function position.read(text)
  if type(text) ~= "string" or text:find "[^%d%s,/_]" then
    slidebox.problem("start", "start must be rows of numbers, such as 1 2 3/4 5 6/7 0 8")
    return nil
  end

  local numbers = {}
  local columns = 1
  local row_number = 0
  for row in text:gsub("_", "0"):gmatch "[%d][^/\n]*" do
    row_number = row_number + 1
    local length = 0
    for digits in row:gmatch "%d+" do
      numbers[#numbers + 1] = tonumber(digits)
      length = length + 1
    end
    if row_number == 1 then
      columns = length
    elseif length ~= columns then
      local message = "row %d has %d tiles, but row 1 has %d"
      slidebox.problem("start", message:format(row_number, length, columns))
      return nil
    end
  end

  if not check_each_once(numbers) then
    return nil
  end
  return numbers, columns
end

---How many swaps of two numbers put each on its home cell.
---@param homes integer[] For each cell, the home of the number that is on it.
---@return integer
local function count_swaps(homes)
  local swaps = 0
  local visited = {}
  for first = 1, #homes do
    -- Follow each tile to its home until the cycle closes. A cycle of n tiles takes n - 1 swaps.
    local index = first
    while not visited[index] do
      visited[index] = true
      index = homes[index]
      if index ~= first then
        swaps = swaps + 1
      end
    end
  end
  return swaps
end

---How many steps one cell is from another.
---@param from integer
---@param to integer
---@param columns integer
---@return integer
local function distance(from, to, columns)
  local rows_apart = math.abs((from - 1) // columns - (to - 1) // columns)
  local columns_apart = math.abs((from - 1) % columns - (to - 1) % columns)
  return rows_apart + columns_apart
end

---Whether sliding can put the tiles in order. Each step is one swap and moves the hole by one cell,
---so the swaps needed and the hole's distance from home must be both odd or both even.
---@param numbers integer[] In reading order, with 0 for the hole.
---@param columns integer
---@param hole? "first"|"last" Where the hole must end up. The default is last.
---@return boolean
function position.is_solvable(numbers, columns, hole)
  local homes = {}
  local hole_distance = 0
  for index, number in ipairs(numbers) do
    if hole == "first" then
      homes[index] = number + 1
    elseif number == HOLE then
      homes[index] = #numbers
    else
      homes[index] = number
    end
    if number == HOLE then
      hole_distance = distance(index, homes[index], columns)
    end
  end
  return count_swaps(homes) % 2 == hole_distance % 2
end

return position
