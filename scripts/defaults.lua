-- The names that the host needs to know. They are here so that no puzzle is named in Rust.

---@type slidebox.Defaults
return {
  puzzle = "fifteen", -- the puzzle that opens when none is asked for
  pictures = "formats.picture", -- the format that turns a picture into a puzzle
}
