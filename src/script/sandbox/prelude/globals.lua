-- Adds the remaining globals, and makes the use of any other an error. This file must run last.

---@type prelude.Context
local context = ...
local environment = context.environment
local natives = context.natives
local modules = context.modules
local check_type = context.check_type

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

rawset(math, "random", natives.random)
rawset(math, "randomseed", natives.randomseed)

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

---Calls `body`, and passes any error to `handler` once the stack has unwound.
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
  natives.log(table.concat(words, " "))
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
