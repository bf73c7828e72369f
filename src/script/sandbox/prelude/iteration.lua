-- `pairs` and `next`, which visit keys in the same order on every run.

---@type prelude.Context
local context = ...
local environment = context.environment
local check_type = context.check_type

local RANK_BY_TYPE = { number = 1, string = 2, boolean = 3, table = 4 }
local OTHER_TYPE_RANK = 5

-- The budget cannot stop a sort that calls no Lua function, so only small ones may do without.
local MAX_PLAIN_SORT_KEYS = 64
local MAX_PLAIN_SORT_KEY_BYTES = 64

---The order of keys in `pairs` and `next`. Lua's depends on addresses, which vary between runs.
---@param a any
---@param b any
---@return boolean
local function comes_before(a, b)
  local a_type = type(a)
  local b_type = type(b)
  if a_type ~= b_type then
    return (RANK_BY_TYPE[a_type] or OTHER_TYPE_RANK) < (RANK_BY_TYPE[b_type] or OTHER_TYPE_RANK)
  elseif a_type == "number" or a_type == "string" then
    return a < b
  elseif a_type == "boolean" then
    return b and not a
  elseif a_type == "table" and rawget(a, "id") and rawget(b, "id") then
    return comes_before(rawget(a, "id"), rawget(b, "id"))
  end
  error("pairs can only order keys that are numbers, text, booleans, or tables with an id")
end

---Whether keys are a few short strings, which `table.sort` can order far more quickly by itself.
---@param keys any[]
---@return boolean
local function can_sort_plainly(keys)
  if #keys > MAX_PLAIN_SORT_KEYS then
    return false
  end
  for index = 1, #keys do
    local key = keys[index]
    if type(key) ~= "string" or #key > MAX_PLAIN_SORT_KEY_BYTES then
      return false
    end
  end
  return true
end

---Returns an iterator over the entries of `map` in order. It skips those that are removed during
---the loop.
---@param map table
---@param previous? any Only keys that come after this one are visited.
---@return fun(): any, any
local function sorted_entries(map, previous)
  local keys = {}
  for key in next, map do
    if previous == nil or comes_before(previous, key) then
      keys[#keys + 1] = key
    end
  end
  if can_sort_plainly(keys) then
    table.sort(keys)
  else
    table.sort(keys, comes_before)
  end

  local index = 0
  ---@return any key, any value
  return function()
    while true do
      index = index + 1
      local key = keys[index]
      local value = rawget(map, key)
      if key == nil or value ~= nil then
        return key, value
      end
    end
  end
end

---@param map table
---@return any key, any value
local function first_entry(map)
  local earliest
  for key in next, map do
    if earliest == nil or comes_before(key, earliest) then
      earliest = key
    end
  end
  return earliest, rawget(map, earliest)
end

---The loop that `next` is in for each table, so that it sorts the keys once and not at each step.
---@type table<table, { next_entry: function, key: any }>
local loops = setmetatable({}, { __mode = "k" })

---@param map table
---@param previous any
---@return any key, any value
function environment.next(map, previous)
  check_type(map, "table", "next")
  if previous == nil then
    loops[map] = nil
    return first_entry(map)
  end
  local loop = loops[map]
  if not loop or not rawequal(loop.key, previous) then
    loop = { next_entry = sorted_entries(map, previous) }
    loops[map] = loop
  end
  local key, value = loop.next_entry()
  loop.key = key
  return key, value
end

---@param map table
---@return function, any, any
function environment.pairs(map)
  check_type(map, "table", "pairs")
  local iterator, state, first = pairs(map)
  if iterator ~= next then
    -- A `__pairs` metamethod has chosen its own order.
    return iterator, state, first
  end
  return sorted_entries(state), state, nil
end
