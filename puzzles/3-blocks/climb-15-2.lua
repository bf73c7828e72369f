-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 2",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  difficulty = 5,
  par = 210,
  info = [[
    The second layout for Minoru Abe's Climb Game 15 has two big squares to get past. They need the most room of
    anything in the way, so decide early on which side each will come down.
  ]],
  start = [[
    ++_++
    A___B
    CCDEE
    FFDEE
    GGHII
    JGHIK
    JJXKK
    LXXXM
  ]],
  finish = "..X../.XXX./...../...../...../...../...../.....",
  numbers = false,
  looks = { X = { picture = "mountain.svg" } },
  solution = [[
    B:LLU D:U E:U F:RRR D:D A:RR C:U D:LL A:DL H:UUU G:RU J:UR L:UR D:DDDD J:L G:L H:DDD C:R A:LU G:UR J:UU H:L I:L
    K:U M:U X:R L:R H:DD I:LL L:UUR I:R D:UU H:L I:DD L:LL K:LL F:D E:D C:RR G:U J:R D:UU H:UU I:L X:L M:D F:DD K:RR
    L:RR H:RR I:UU X:LU M:LLLL F:DLL K:DD L:DD H:RR L:UU X:RU M:UR F:L K:L H:DD L:R X:R I:D D:D J:D A:DR D:UU J:L A:D
    G:D C:LL E:U L:U X:U M:RURR I:RR J:DD D:DD A:DD G:L X:L L:D E:D C:RR G:UR D:UU X:LU L:LLL M:U H:U I:U K:U F:RRR
    J:DR L:LDDD A:LD I:LL M:LL K:U J:U F:L H:D K:R J:R L:RU F:LL J:D M:DL K:L H:UU J:R L:R M:D K:L J:U F:RRR M:D L:D
    K:D I:R A:U M:LU L:LL K:D I:D X:DR A:UURU M:UUUR D:DDDD A:LU M:UL X:LU D:U L:U I:U K:L F:L J:L H:DD E:DD C:DD G:RR
    A:RRDR M:U X:U C:LL A:D X:R M:R D:UUU L:UUU I:LD L:D C:L A:LDL E:UL H:UU F:R J:R K:R I:D A:DR I:U K:L A:DD J:L H:D
    E:R L:RRU J:U A:UR K:R I:D J:LL L:DL E:LD C:RR H:UU L:U J:U I:U K:L A:LD E:DR A:UUU K:R I:D J:DR D:DDD M:L L:L C:L
    X:L A:RUU C:RD L:RRR X:D A:LU L:U X:U C:ULL H:LL L:DD G:DD A:RR B:DRDR X:RU
  ]],
}
