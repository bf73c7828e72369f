-- The names that the host needs to know. They are here so that no puzzle is named in Rust.

---@type slidebox.Defaults
return {
  puzzle = "fifteen", -- the puzzle that opens when none is asked for
  starter = "baby-steps", -- the puzzle that is offered there until the player has won something
  pictures = "formats.picture", -- the format that turns a picture into a puzzle
}
