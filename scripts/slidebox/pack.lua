---Makes a pack of a list of tables for one plugin. Each puzzle is made only when it is opened.
---@param plugin fun(spec: any): slidebox.Puzzle
---@param specs table A list, which may have a `title`, and `shared` fields for all of its puzzles.
---@return slidebox.Pack
return function(plugin, specs)
  local pack = { title = specs.title }
  for number, spec in ipairs(specs) do
    pack[number] = function()
      for name, value in pairs(specs.shared or {}) do
        if spec[name] == nil then
          spec[name] = value
        end
      end
      return plugin(spec)
    end
  end
  return pack
end
