-- Makes a pack of puzzles that all use one plugin.

---Copies into `spec` each shared field that it does not set itself.
---@param spec table
---@param shared table
local function add_shared_fields(spec, shared)
  for name, value in pairs(shared) do
    if spec[name] == nil then
      spec[name] = value
    end
  end
end

---Makes a pack from a list of tables for `plugin`. Each puzzle is built only when it is opened.
---@param plugin fun(spec: any): slidebox.Puzzle
---@param specs table A list. It may also have a `title`, and `shared` fields for all its puzzles.
---@return slidebox.Pack
return function(plugin, specs)
  local pack = { title = specs.title }
  for number, spec in ipairs(specs) do
    ---@return slidebox.Puzzle
    pack[number] = function()
      add_shared_fields(spec, specs.shared or {})
      return plugin(spec)
    end
  end
  return pack
end
