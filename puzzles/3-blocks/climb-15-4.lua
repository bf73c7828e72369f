-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 4",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  difficulty = 5,
  par = 257,
  info = [[
    The last layout for Minoru Abe's Climb Game 15 starts with its blocks hooked round one another. Loosen the tower
    from the top, and save the small squares for the gaps beside the red block's peak.
  ]],
  start = [[
    ++_++
    A___N
    BBCDD
    EECFF
    EGHHF
    KGHHJ
    KKXJJ
    MXXXL
  ]],
  finish = "..X../.XXX./...../...../...../...../...../.....",
  numbers = false,
  looks = { X = { picture = "mountain.svg" } },
  solution = [[
    A:RRR B:U C:UU D:LLL N:DLLD A:DL F:UU A:RDRD N:RR D:RRD B:DRR E:UU B:L G:UL D:L N:LU H:L A:LD D:RRD B:DRR H:UU
    D:LLD B:DLL A:UU J:UU D:RRD B:DRR H:DD C:DDL N:LUU A:ULU C:RR H:UU B:LLU D:ULL J:DD B:RR H:D A:D E:R G:UU H:L A:DD
    C:L B:U A:RD B:D C:R H:R G:DD E:L H:U B:LL C:D F:L C:RUU A:UU J:UU D:RRD B:D H:D J:D C:D A:D F:D E:R G:UU H:L A:L
    F:D E:RR G:RR H:UU A:LL F:LL G:DD E:L C:U G:RU F:R J:U B:RR A:RDR K:UU M:UU X:LU L:LLLL D:DLL B:DD A:RDR J:D X:R
    M:D K:D F:L G:DL C:DLD E:R G:UU C:L J:UU A:UU X:RU D:URR M:RR L:RR K:DD F:DD C:LL G:DDL E:L J:U A:U X:U M:URR
    L:UUR F:RD L:LLL M:LLL X:D A:D J:D E:R G:RUU M:UU L:RURU X:LL L:DRD G:DD A:D E:L J:U G:RR L:UU A:LULU X:R C:D M:L
    A:L X:U D:ULL B:UU F:R K:R C:DD D:L B:L G:DDD L:R X:R D:U B:LL X:D D:R M:D A:L D:U X:U B:R M:D A:D D:L X:L L:L
    G:UUU F:RU K:RR B:DD M:RD C:U B:L K:L F:D G:D X:D L:D D:RRR A:URR H:DD E:LL J:LL D:UU G:UU L:UU X:RU F:U K:R M:RD
    C:RR H:DD A:LD J:DL D:L G:U L:L X:U A:R F:U K:U M:RR B:RR H:D J:DD L:LDL X:L G:D D:R X:U J:U H:U B:LL M:LL K:D F:D
    A:RR J:RR L:RR H:UU C:LL M:UL K:L F:D A:DLLL J:DR L:DD H:RR C:UU A:UU M:UU B:UU K:LL F:LL J:DD G:DD L:RD H:D
    A:RRRU X:DR M:UUR C:R E:D D:LLL A:U M:U X:U G:U H:U B:RRR C:DL F:U K:R C:DD E:DD D:DD M:LL N:DLDL X:LU
  ]],
}
