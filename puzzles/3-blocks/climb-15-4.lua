-- The layout is the one in Remco Schellekens's SHIMA.

local blocks = require "rules.blocks"

return blocks {
  title = "Climb 15, No. 4",
  goal = "Raise the red block from the bottom to the notch at the top.",
  creator = "Minoru Abe",
  keywords = { "klotski" },
  difficulty = 5,
  par = 148,
  proven = true,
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
    N:LLL D:U C:UU B:RRR N:DRD A:DRR E:UU G:UL A:LDD N:L B:LL F:U H:U A:DRR N:DDR G:R K:U M:U X:L N:D A:L J:U N:R X:R
    M:D K:D G:L A:L H:L J:L F:D B:RR H:U A:U J:L F:DD B:DD H:RR A:UU J:UU B:LL F:U N:ULL L:ULUL F:DD B:RRD J:D A:D H:D
    D:DLL H:UU B:UU F:UU X:RU M:RRR K:DR N:LDD L:LLD J:DL A:RD B:LL F:U X:U M:UR K:RR L:RR N:RR J:DD G:DD B:L A:LL
    X:LU L:URR N:UU J:R G:D N:LD X:DL L:LULU M:ULUL F:DD H:DD D:RRU L:URR M:UUL C:DDD D:L L:U D:DR M:RUR C:UUU B:RU
    A:URR X:U G:U N:UR J:L K:L F:D H:D D:D B:RR A:U X:U N:ULL H:LL D:DD B:DD M:DDR A:RR C:DRD L:LLD A:ULLU C:UR L:UR
    X:RU M:LLLL H:U D:LL B:D C:DD L:R X:R E:R M:UU N:UU H:L C:LL B:UU D:RRU F:U K:R C:DDD H:RD N:DD M:DD E:L M:RU
    B:LLL X:D M:RU X:U B:RRR N:URR E:DD M:LL A:DLDL X:LU
  ]],
}
