-- `setmetatable` and `getmetatable`, without the metamethods that are unsafe or vary between runs.

---@type prelude.Context
local context = ...
local environment = context.environment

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
