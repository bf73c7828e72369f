local graph = require "rules.graph"

return graph {
  title = "Tricky Six",
  goal = "Slide the tokens along the lines until each is on its own number, and the middle is empty.",
  creator = "After Richard M. Wilson",
  family = "Loops",
  difficulty = 3,
  par = 29,
  proven = true,
  info = [[
    In 1974 Richard Wilson studied sliding puzzles on graphs. Leave out plain rings and graphs that hang together by
    one vertex, and the tokens can always be put in either every order or half of them, with one exception. This is
    it: only 120 of the 720 orders can be reached.

    Taking the gap around the left loop turns four tokens, and so does taking it around the right one. Those two turns
    are all that you need.
  ]],
  vertices = { "a", "b", "c", "d", "e", "f", { id = "middle", x = 0, y = 0 } },
  edges = "a-b-c-d-e-f-a a-middle-d",
  start = "4 3 2 1 6 5 _",
  finish = "1 2 3 4 5 6 _",
}
