-- A position of numbered tiles, written `1 2 3/4 5 6/7 0 8`.
local slidebox = require "slidebox"

local position = {}

---Reports what is wrong and returns nothing unless the text has each tile once, in a rectangle.
---@param text any
---@return integer[]? numbers In reading order, with 0 for the hole.
---@return integer? columns
function position.read(text)
  if type(text) ~= "string" or text:find "[^%d%s,/_]" then
    return slidebox.problem("start", "start must be rows of numbers, such as 1 2 3/4 5 6/7 0 8")
  end
  local numbers, seen, columns = {}, {}, nil
  for row in text:gsub("_", "0"):gmatch "[%d][^/\n]*" do
    local before = #numbers
    for number in row:gmatch "%d+" do
      numbers[#numbers + 1] = tonumber(number)
    end
    columns = columns or #numbers
    if #numbers - before ~= columns then
      local message = "row %d has %d tiles, but row 1 has %d"
      return slidebox.problem(
        "start",
        message:format(before // columns + 1, #numbers - before, columns)
      )
    end
  end
  for _, number in ipairs(numbers) do
    if seen[number] or number >= #numbers then
      local fault = seen[number] and "is there twice" or "is too high"
      return slidebox.problem(
        "start",
        ("%s %s: 0 to %d must each appear once"):format(number, fault, #numbers - 1)
      )
    end
    seen[number] = true
  end
  return numbers, columns or 1
end

---Each step swaps the hole with a tile, so the swaps and the hole's distance from home must be both odd or both even.
---@param numbers integer[]
---@param columns integer
---@return boolean
function position.is_solvable(numbers, columns)
  local parity, visited = 0, {}
  for first, number in ipairs(numbers) do
    if number == 0 then
      parity = parity + (#numbers - first) // columns + (#numbers - first) % columns
    end
    local place = first
    while not visited[place] do
      visited[place], place = true, numbers[place] == 0 and #numbers or numbers[place]
      parity = parity + (place == first and 0 or 1)
    end
  end
  return parity % 2 == 0
end

return position
