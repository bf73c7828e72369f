-- Replaces the string functions that could loop without end.

---@type prelude.Context
local context = ...
local natives = context.natives

-- Lua's own function. It keeps its name, because that appears in error messages.
local rep = string.rep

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

---Replaces the matches of a pattern, as `string.gsub` does.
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

---Repeats a text, as `string.rep` does.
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

-- The string library is changed in place, so that the methods of strings change too.
rawset(string, "dump", nil)
rawset(string, "find", natives.find)
rawset(string, "match", natives.match)
rawset(string, "gsub", gsub)
rawset(string, "gmatch", gmatch)
rawset(string, "rep", bounded_rep)

-- Hides the metatable that all strings share.
getmetatable("").__metatable = false
