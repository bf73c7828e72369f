-- Fills the environment that scripts run in. What is not put there, no script can reach.
--
-- The budget is charged between Lua instructions, so any library function that could loop without end in C
-- is replaced here, by Lua or by a function of the host that charges as it goes.

---@type table<string, any>, table<string, function>, table<string, any>
local environment, natives, modules = ...

local concat, insert, remove, sort, unpack =
  table.concat, table.insert, table.remove, table.sort, table.unpack
local rep, tointeger = string.rep, math.tointeger

local ALLOWED = {
  "_VERSION",
  "assert",
  "error",
  "ipairs",
  "math",
  "pcall",
  "rawequal",
  "rawget",
  "rawlen",
  "rawset",
  "select",
  "string",
  "tonumber",
  "tostring",
  "type",
  "utf8",
}
for _, name in ipairs(ALLOWED) do
  environment[name] = _G[name]
end

-- Scripts never see the real globals. Should they ever, there is nothing that reads a file or loads code.
for _, name in ipairs { "collectgarbage", "dofile", "load", "loadfile", "print", "warn" } do
  rawset(_G, name, nil)
end

---Raises the usual complaint at the script's line unless `value` has the type `wanted`.
---@param value any
---@param wanted string
---@param caller string
local function expect(value, wanted, caller)
  if type(value) ~= wanted then
    error(("bad argument to '%s' (%s expected, got %s)"):format(caller, wanted, type(value)), 3)
  end
end

---Changes a library in place, which for `string` changes the methods of strings too.
---@param library table<string, any>
---@param changes table<string, function|false>
local function amend(library, changes)
  for name, replacement in pairs(changes) do
    library[name] = replacement or nil
  end
end

amend(math, { random = natives.random, randomseed = natives.randomseed })

amend(string, {
  dump = false,
  find = natives.find,
  match = natives.match,
  gsub = natives.gsub,
  gmatch = function(text, pattern, from)
    local last_end
    local function advance(match_end, ...)
      if match_end then
        from, last_end = match_end + 1, match_end
        return ...
      end
      return nil
    end
    return function()
      return advance(natives.scan(text, pattern, from, last_end))
    end
  end,
  rep = function(text, count, separator)
    return rep(text, (text == "" and (separator or "") == "") and 0 or count, separator)
  end,
})

---@param source table
---@param first integer
---@param last integer
---@param to integer
---@param target? table
---@return table target
local function move(source, first, last, to, target)
  expect(source, "table", "move")
  target = target or source
  local backwards = rawequal(source, target) and to > first
  for index = backwards and last or first, backwards and first or last, backwards and -1 or 1 do
    target[to + index - first] = source[index]
  end
  return target
end

---A merge sort: stable, where Lua's own picks its pivots by the clock.
---@param list any[]
---@param less? fun(a: any, b: any): boolean
local function stable_sort(list, less)
  expect(list, "table", "sort")
  less = less or function(a, b)
    return a < b
  end
  local count, width = #list, 1
  local from, to = move(list, 1, count, 1, {}), {}
  while width < count do
    for first = 1, count, 2 * width do
      local left, middle = first, first + width
      local right, last = middle, math.min(middle + width - 1, count)
      for index = first, last do
        if right <= last and (left >= middle or less(from[right], from[left])) then
          to[index], right = from[right], right + 1
        else
          to[index], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end

environment.table = {
  pack = table.pack,
  move = move,
  sort = stable_sort,
  unpack = function(list, first, last)
    return unpack(list, first, last)
  end,
  concat = function(list, separator, first, last)
    expect(list, "table", "concat")
    first, last = first or 1, last or #list
    return concat(move(list, first, last, first, {}), separator, first, last)
  end,
  insert = function(list, ...)
    if select("#", ...) ~= 2 then
      return insert(list, ...)
    end
    expect(list, "table", "insert")
    local count, position, value = #list, ...
    if not tointeger(position) or position < 1 or position > count + 1 then
      error("bad argument #2 to 'insert' (position out of bounds)", 2)
    end
    move(list, position, count, position + 1)
    list[position] = value
  end,
  remove = function(list, position)
    expect(list, "table", "remove")
    local count = #list
    if position == nil then
      return remove(list)
    elseif position ~= count and (position < 1 or position > count + 1) then
      error("bad argument #2 to 'remove' (position out of bounds)", 2)
    end
    local value = list[position]
    move(list, position + 1, count, position)
    list[math.max(position, count)] = nil
    return value
  end,
}

local RANKS = { number = 1, string = 2, boolean = 3, table = 4 }

---The order of `pairs` and `next`. Lua's own depends on addresses, and so differs from run to run.
---@param a any
---@param b any
---@return boolean
local function before(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then
    return (RANKS[kind] or 5) < (RANKS[other] or 5)
  elseif kind == "number" or kind == "string" then
    return a < b
  elseif kind == "boolean" then
    return b and not a
  elseif kind == "table" and rawget(a, "id") and rawget(b, "id") then
    return before(rawget(a, "id"), rawget(b, "id"))
  end
  error("pairs can only order keys that are numbers, text, booleans, or tables with an id")
end

---@param map table
---@param after any
---@return any key, any value
function environment.next(map, after)
  expect(map, "table", "next")
  local least
  for key in next, map do
    if (after == nil or before(after, key)) and (least == nil or before(key, least)) then
      least = key
    end
  end
  return least, rawget(map, least)
end

---@param map table
---@return function, any, any
function environment.pairs(map)
  expect(map, "table", "pairs")
  local iterator, state, first = pairs(map)
  if iterator ~= next then
    return iterator, state, first
  end
  local keys, index = {}, 0
  for key in next, state do
    keys[#keys + 1] = key
  end
  sort(keys, before)
  return function()
    repeat
      index = index + 1
    until keys[index] == nil or rawget(state, keys[index]) ~= nil
    return keys[index], rawget(state, keys[index])
  end,
    state,
    nil
end

local ORIGINAL = {}
local UNAVAILABLE = { __gc = true, __close = true, __mode = true }

---Finalizers and closers can run with the budget's hook turned off, and weak tables differ from run to run.
---An object gets a copy of the metamethods, so that none of those can be slipped in afterwards.
---@param object table
---@param metatable? table
---@return table
function environment.setmetatable(object, metatable)
  if type(metatable) ~= "table" then
    return setmetatable(object, metatable)
  end
  ---@type table<any, any>
  local copy = { [ORIGINAL] = metatable }
  for name, value in next, metatable do
    if UNAVAILABLE[name] then
      error(name .. " is not available to scripts", 2)
    end
    copy[name] = value
  end
  return setmetatable(object, copy)
end

---@param object any
---@return any
function environment.getmetatable(object)
  local copy = getmetatable(object)
  return type(copy) == "table" and rawget(copy, ORIGINAL) or copy
end

getmetatable("").__metatable = false

---Lua's own would run the handler with the budget's hook turned off.
---@param body function
---@param handler function
---@param ... any
---@return boolean, any ...
function environment.xpcall(body, handler, ...)
  local function settle(succeeded, ...)
    if succeeded then
      return true, ...
    end
    return false, (select(2, pcall(handler, ...)))
  end
  return settle(pcall(body, ...))
end

---@param ... any
function environment.print(...)
  local words = table.pack(...)
  for index = 1, words.n do
    words[index] = tostring(words[index])
  end
  natives.log(concat(words, " "))
end

---@type table<string, boolean>
local loading = {}

---@param name string
---@return any
function environment.require(name)
  expect(name, "string", "require")
  if modules[name] == nil then
    if loading[name] then
      error(("module '%s' requires itself"):format(name), 2)
    end
    local module = natives.compile(name)
    loading[name] = true
    local exports = module(name)
    loading[name], modules[name] = nil, exports == nil or exports
  end
  return modules[name]
end

setmetatable(environment, {
  __metatable = false,
  __index = function(_, name)
    error(("'%s' is not declared, or is not available to scripts"):format(name), 2)
  end,
  __newindex = function(_, name)
    error(("'%s' is not declared: write 'local %s'"):format(name, name), 2)
  end,
})
