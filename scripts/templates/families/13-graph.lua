local graph = require "rules.graph"

return graph {
  title = "Tokens on a Graph",
  goal = "Slide each token to its own place.",
  vertices = { "a", "b", "c", "d", "e" },
  edges = "a-b-c-d-e-a b-e",
  start = "2 1 3 _ _",
  finish = "1 2 3 . .",
}
