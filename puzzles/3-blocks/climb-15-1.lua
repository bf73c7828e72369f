-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 1",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  keywords = { "klotski" },
  difficulty = 5,
  par = 104,
  proven = true,
  info = [[
    This is the first of four layouts for Minoru Abe's Climb Game 15. The red block must rise through the whole
    tower, with only four empty cells to help it. Bring those down to it first, and think of the other blocks as
    sinking past it.
  ]],
  start = [[
    ++_++
    A___B
    CCDEF
    CDDEF
    GGHII
    GGHHI
    JJXKK
    LXXXM
  ]],
  finish = "..X../.XXX./...../...../...../...../...../.....",
  numbers = false,
  looks = { X = { picture = "mountain.svg" } },
  solution = [[
    A:RRU C:U D:L E:UL F:LU I:UL B:DDDD I:R F:R E:R D:RU G:U J:U L:U H:U X:L K:LU M:U X:RR L:RR J:DD K:LLD G:D H:D
    D:DL I:L F:DD E:R I:UU H:UU B:LUL L:URU M:ULL X:U J:RR K:D G:D B:LL M:UL L:L X:U J:U K:RR G:D M:DL L:L X:L F:DDD
    E:DD I:R H:U X:R L:RUR X:LU M:RRRR J:ULL K:UU G:RR J:DD K:LLD X:DL M:LULU X:RR B:RR D:DD C:DD H:LL I:LL E:UUL
    L:RUU M:RRU B:URR X:U G:U J:RR K:D D:D C:D H:D I:L E:L M:LU B:U X:U G:UR D:RU J:ULL F:LL G:DD D:RR C:RR H:DD I:DD
    E:LL M:LL L:LL B:U X:U C:UR I:RD M:DDR L:LDDL A:DLDD X:LU
  ]],
}
