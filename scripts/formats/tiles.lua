-- Tile positions, such as `1 2 3/4 5 6/7 0 8`, in which 0 is the hole.
---@type slidebox.Format
return {
  by_line = true,
  recognise = function(_, head)
    return ("\n" .. head .. "\n"):find "\n[ \t]*[%d_]+[ \t,]+[%d_][%d_ \t,]*/[%d_ \t,/]+[#\n]"
  end,
  read = function(line, file)
    return "rules.tiles",
      {
        title = file.number and "Tiles #" .. file.number or "Tiles",
        goal = "Put the tiles in order, with the hole last.",
        start = line:match "^[^#]*",
      }
  end,
}
