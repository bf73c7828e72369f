-- The `table` library, with its loops written in Lua so that the budget can stop them.

---@type prelude.Context
local context = ...
local environment = context.environment
local check_type = context.check_type
local check_integer = context.check_integer

-- Lua's own functions. They keep their names, because those appear in error messages.
local concat = table.concat
local insert = table.insert
local remove = table.remove
local unpack = table.unpack

---@param source table
---@param first integer
---@param last integer
---@param to integer
---@param target? table
---@return table target
local function move(source, first, last, to, target)
  check_type(source, "table", "move")
  first = check_integer(first, 2, "move")
  last = check_integer(last, 3, "move")
  to = check_integer(to, 4, "move")
  target = target or source
  if rawequal(source, target) and to > first then
    -- Going backwards reads each item before it is overwritten.
    for index = last, first, -1 do
      target[to + index - first] = source[index]
    end
  else
    for index = first, last do
      target[to + index - first] = source[index]
    end
  end
  return target
end

---@param a any
---@param b any
---@return boolean
local function less_than(a, b)
  return a < b
end

---Merges two sorted runs of `source`, `first..middle - 1` and `middle..last`, into `target`.
---@param source any[]
---@param target any[]
---@param first integer
---@param middle integer
---@param last integer
---@param less fun(a: any, b: any): boolean
local function merge(source, target, first, middle, last, less)
  local left = first
  local right = middle
  for index = first, last do
    if right <= last and (left >= middle or less(source[right], source[left])) then
      target[index] = source[right]
      right = right + 1
    else
      target[index] = source[left]
      left = left + 1
    end
  end
end

---A stable merge sort. Lua's `sort` picks pivots by the clock, so its result can vary between runs.
---@param list any[]
---@param less? fun(a: any, b: any): boolean
local function stable_sort(list, less)
  check_type(list, "table", "sort")
  local count = #list
  local source = move(list, 1, count, 1, {})
  local target = {}
  local run_length = 1
  while run_length < count do
    for first = 1, count, 2 * run_length do
      local middle = first + run_length
      local last = math.min(middle + run_length - 1, count)
      merge(source, target, first, middle, last, less or less_than)
    end
    source, target = target, source
    run_length = 2 * run_length
  end
  move(source, 1, count, 1, list)
end

environment.table = { pack = table.pack, move = move, sort = stable_sort }

---@param list any[]
---@param first? integer
---@param last? integer
---@return any ...
function environment.table.unpack(list, first, last)
  return unpack(list, first, last)
end

---@param list any[]
---@param separator? string
---@param first? integer
---@param last? integer
---@return string
function environment.table.concat(list, separator, first, last)
  check_type(list, "table", "concat")
  first = check_integer(first or 1, 3, "concat")
  last = check_integer(last or #list, 4, "concat")
  -- Copying the items in Lua charges the budget for each of them.
  local items = {}
  for index = first, last do
    items[index] = list[index]
  end
  return concat(items, separator, first, last)
end

---@param list any[]
---@param ... any A value to append, or a position and a value.
---@return nil
function environment.table.insert(list, ...)
  if select("#", ...) ~= 2 then
    return insert(list, ...)
  end
  check_type(list, "table", "insert")
  local position, value = ...
  position = check_integer(position, 2, "insert")
  local count = #list
  if position < 1 or position > count + 1 then
    error("bad argument #2 to 'insert' (position out of bounds)", 2)
  end
  move(list, position, count, position + 1)
  list[position] = value
end

---@param list any[]
---@param position? integer
---@return any removed
function environment.table.remove(list, position)
  check_type(list, "table", "remove")
  if position == nil then
    return remove(list)
  end
  position = check_integer(position, 2, "remove")
  local count = #list
  if position ~= count and (position < 1 or position > count + 1) then
    error("bad argument #2 to 'remove' (position out of bounds)", 2)
  end
  local value = list[position]
  move(list, position + 1, count, position)
  list[math.max(position, count)] = nil
  return value
end
