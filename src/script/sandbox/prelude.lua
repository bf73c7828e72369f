-- Fills the environment that scripts run in. A script can reach only what is put there.
--
-- The budget is charged between Lua instructions, so it cannot stop a library function that loops
-- in C. Each function that could loop without end is replaced here, either by Lua code or by a host
-- function that charges the budget as it works.

---The scripts' globals, the host's functions, and the loaded modules by name.
---@type table<string, any>, table<string, function>, table<string, any>
local environment, natives, modules = ...

-- Lua's own functions. They keep their names, because those appear in error messages.
local concat = table.concat
local insert = table.insert
local remove = table.remove
local sort = table.sort
local unpack = table.unpack
local rep = string.rep
local tointeger = math.tointeger

local ALLOWED_GLOBALS = {
  "_VERSION",
  "assert",
  "error",
  "ipairs",
  "math",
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
for _, name in ipairs(ALLOWED_GLOBALS) do
  environment[name] = _G[name]
end

-- Scripts never see the real globals. If one ever did, it still could not read a file or load code.
for _, name in ipairs { "collectgarbage", "dofile", "load", "loadfile", "print", "warn" } do
  rawset(_G, name, nil)
end

---Raises a "bad argument" error at the script's line unless `value` has the expected type.
---@param value any
---@param expected string
---@param function_name string
local function check_type(value, expected, function_name)
  if type(value) ~= expected then
    local message = "bad argument to '%s' (%s expected, got %s)"
    error(message:format(function_name, expected, type(value)), 3)
  end
end

---Converts an argument to an integer as Lua's library does, which accepts `2.0` and `"2"`.
---@param value any
---@param position integer Which argument it is.
---@param function_name string
---@return integer
local function check_integer(value, position, function_name)
  local number = tonumber(value)
  local integer = number and tointeger(number)
  if integer then
    return integer
  end
  local cause = "number has no integer representation"
  if not number then
    cause = "number expected, got " .. type(value)
  end
  error(("bad argument #%d to '%s' (%s)"):format(position, function_name, cause), 3)
end

-- Strings and numbers -----------------------------------------------------------------------------

---@param text string
---@param pattern string
---@param from? integer
---@return function iterator
local function gmatch(text, pattern, from)
  local previous_end

  ---Moves past a match, and returns its captures.
  ---@param match_end? integer Nil if there are no more matches.
  ---@param ... any
  ---@return any ...
  local function advance(match_end, ...)
    if not match_end then
      return nil
    end
    from = match_end + 1
    previous_end = match_end
    return ...
  end

  ---@return any ...
  return function()
    return advance(natives.scan(text, pattern, from, previous_end))
  end
end

---An error value that passes through Rust becomes text, so the value that a replacement function
---raises is saved here and raised again once the host's `gsub` has returned.
---@param text string
---@param pattern string
---@param replacement string|number|table|function
---@param max_count? integer
---@return string result, integer count
local function gsub(text, pattern, replacement, max_count)
  local replace = replacement
  if type(replacement) == "table" then
    ---@param key string
    ---@return any
    replace = function(key)
      return replacement[key]
    end
  end
  if type(replace) ~= "function" then
    return natives.gsub(text, pattern, replacement, max_count)
  end

  ---@type { value: any }?
  local raised
  ---@param ... string The captures.
  ---@return any
  local function replace_or_save_error(...)
    local succeeded, value = pcall(replace, ...)
    if not succeeded then
      raised = { value = value }
      error "the replacement failed"
    end
    return value
  end

  local succeeded, result, count =
    pcall(natives.gsub, text, pattern, replace_or_save_error, max_count)
  if raised then
    error(raised.value, 0)
  elseif not succeeded then
    error(result, 0)
  end
  return result, count
end

---The memory limit stops a long result, but Lua's `rep` could repeat an empty string for ever.
---@param text string
---@param count integer
---@param separator? string
---@return string
local function bounded_rep(text, count, separator)
  if text == "" and (not separator or separator == "") then
    count = 0
  end
  return rep(text, count, separator)
end

-- These libraries are changed in place, so that the methods of strings change too.
rawset(math, "random", natives.random)
rawset(math, "randomseed", natives.randomseed)
rawset(string, "dump", nil)
rawset(string, "find", natives.find)
rawset(string, "match", natives.match)
rawset(string, "gsub", gsub)
rawset(string, "gmatch", gmatch)
rawset(string, "rep", bounded_rep)

-- Hides the metatable that all strings share.
getmetatable("").__metatable = false

-- The table library -------------------------------------------------------------------------------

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
  local items = move(list, first, last, first, {})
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

-- Iterating in a fixed order ----------------------------------------------------------------------

local RANK_BY_TYPE = { number = 1, string = 2, boolean = 3, table = 4 }
local OTHER_TYPE_RANK = 5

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
  sort(keys, comes_before)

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

-- Metatables --------------------------------------------------------------------------------------

-- `__gc` and `__close` can run with the budget's hook off, and weak tables vary between runs.
local FORBIDDEN_METAMETHODS = { __gc = true, __close = true, __mode = true }

-- The key under which a copied metatable holds the one that the script gave.
local ORIGINAL_KEY = {}

---Gives the object a copy of the metatable, so that nothing forbidden can be added afterwards.
---@param object table
---@param metatable? table
---@return table
function environment.setmetatable(object, metatable)
  if type(metatable) ~= "table" then
    return setmetatable(object, metatable)
  end
  ---@type table<any, any>
  local copy = { [ORIGINAL_KEY] = metatable }
  for name, value in next, metatable do
    if FORBIDDEN_METAMETHODS[name] then
      error(name .. " is not available to scripts", 2)
    end
    copy[name] = value
  end
  return setmetatable(object, copy)
end

---Returns the metatable that the script gave, not the copy that is in use.
---@param object any
---@return any
function environment.getmetatable(object)
  local metatable = getmetatable(object)
  if type(metatable) ~= "table" then
    return metatable
  end
  return rawget(metatable, ORIGINAL_KEY) or metatable
end

-- Other globals -----------------------------------------------------------------------------------

---Passes on the results of `pcall`. An error from a host function is userdata, and becomes text.
---@param succeeded boolean
---@param ... any
---@return boolean, any ...
local function with_error_as_text(succeeded, ...)
  if not succeeded and type((...)) == "userdata" then
    return false, natives.error_message(...)
  end
  return succeeded, ...
end

---@param ... any A function and its arguments.
---@return boolean, any ...
local function protected_call(...)
  return with_error_as_text(pcall(...))
end

environment.pcall = protected_call

---Turns the results of `pcall` into those of `xpcall`.
---@param handler function
---@param succeeded boolean
---@param ... any
---@return boolean, any ...
local function handle_error(handler, succeeded, ...)
  if succeeded then
    return true, ...
  end
  local _, handled = protected_call(handler, ...)
  return false, handled
end

---Lua's `xpcall` would run the handler with the budget's hook off.
---@param body function
---@param handler function
---@param ... any
---@return boolean, any ...
function environment.xpcall(body, handler, ...)
  return handle_error(handler, protected_call(body, ...))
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
local is_loading = {}

---@param name string
---@return any
function environment.require(name)
  check_type(name, "string", "require")
  if modules[name] ~= nil then
    return modules[name]
  end
  if is_loading[name] then
    error(("module '%s' requires itself"):format(name), 2)
  end

  local module = natives.compile(name)
  is_loading[name] = true
  -- Clears the mark even if the module raises an error, which a script may catch.
  local _ <close> = setmetatable({}, {
    __close = function()
      is_loading[name] = nil
    end,
  })
  local exports = module(name)
  if exports == nil then
    exports = true
  end
  modules[name] = exports
  return exports
end

---@param _ table
---@param name string
local function refuse_global_read(_, name)
  error(("'%s' is not declared, or is not available to scripts"):format(name), 2)
end

---@param _ table
---@param name string
local function refuse_global_write(_, name)
  error(("'%s' is not declared: write 'local %s'"):format(name, name), 2)
end

setmetatable(environment, {
  __metatable = false,
  __index = refuse_global_read,
  __newindex = refuse_global_write,
})
