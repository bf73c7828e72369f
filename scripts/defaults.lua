-- What the host needs to know by name, kept here so that no puzzle is compiled in.

---@type slidebox.Defaults
return {
  puzzle = "fifteen", -- opened when none is asked for
  pictures = "formats.picture", -- makes a puzzle of a picture
}
