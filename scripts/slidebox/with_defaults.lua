-- Lets a plugin and a script both put entries in one table, such as `variables`.

---A new table with a plugin's entries and a script's. The script's replace those of the same name.
---@param defaults table The plugin's entries.
---@param given any The script's. What is not a table or nil is returned, for the host to report.
---@return any
return function(defaults, given)
  if given ~= nil and type(given) ~= "table" then
    return given
  end
  local merged = {}
  for name, value in pairs(defaults) do
    merged[name] = value
  end
  for name, value in pairs(given or {}) do
    merged[name] = value
  end
  return merged
end
