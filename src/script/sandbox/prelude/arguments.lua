-- Checks the arguments of the library functions that the other files of the prelude replace.

---What each file of the prelude is given.
---@class prelude.Context
---@field environment table<string, any> The scripts' globals. A script can reach nothing else.
---@field natives table<string, function> The host's functions.
---@field modules table<string, any> The loaded modules, by name.
---@field check_type fun(value: any, expected: string, function_name: string)
---@field check_integer fun(value: any, position: integer, function_name: string): integer

---@type prelude.Context
local context = ...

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
  local integer = number and math.tointeger(number)
  if integer then
    return integer
  end
  local cause = "number has no integer representation"
  if not number then
    cause = "number expected, got " .. type(value)
  end
  error(("bad argument #%d to '%s' (%s)"):format(position, function_name, cause), 3)
end

context.check_type = check_type
context.check_integer = check_integer
