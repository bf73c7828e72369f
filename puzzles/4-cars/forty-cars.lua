-- Each puzzle is the hardest start that `slidebox analyze` found for its set of vehicles.

local cars = require "rules.cars"
local pack = require "slidebox.pack"

local GRADES = { "Beginner", "Improver", "Skilled", "Advanced", "Expert" }
local PUZZLES_PER_GRADE = 8

---@type table<string|integer, any>
local puzzles = {
  title = "Forty Cars",
  shared = {
    goal = "Drive the starred car to the exit.",
    creator = "Slidebox, after Nob Yoshigahara",
    info = "Vehicles go only along their length. Work backwards: what blocks the exit, and what blocks that?",
    finish = "....../....../....AA/....../....../......",
    proven = true,
  },
  { par = 3, start = "______/BB__CD/AA__CD/____EE/______/____FF" },
  { par = 4, start = "___BB_/__CCDE/AA__DE/__FFGG/______/HH____" },
  { par = 5, start = "___BB_/__CCDE/AA_FDE/_GGFHH/______/II____" },
  { par = 6, start = "B__CCD/B___ED/AA__ED/____FF/___GG_/____HH" },
  { par = 6, start = "___B__/__CBD_/AACBD_/______/_E____/_EFFF_" },
  { par = 7, start = "___BCC/_DDBEF/__AAEF/GGHHI_/_JJ_I_/KK____" },
  { par = 8, start = "_BBCC_/_DDEEE/AA__FG/HH__FG/I_JJKK/ILLMM_" },
  { par = 9, start = "BCCCD_/B___D_/__AAEF/____EF/_GGHII/JJ_H__" },
  { par = 9, start = "_BBCDD/EEECF_/__AAF_/G_H__I/G_HJJI/G_KK__" },
  { par = 10, start = "BCCCDE/B___DE/__AAFG/__HHFG/_IIJKK/LL_J__" },
  { par = 11, start = "BCCCDE/B_FFDE/__AAGH/__IIGH/_JJKLL/___KMM" },
  { par = 12, start = "BBCDDE/F_CGGE/FAAH__/II_HJJ/_K_LM_/_K_LM_" },
  { par = 12, start = "_BBCC_/___DDE/AA__FE/GGHHFE/I__JJJ/IKKLLL" },
  { par = 13, start = "___BB_/___CCD/AA__ED/FFGGED/HIIJJJ/HKKLLL" },
  { par = 14, start = "_BBCC_/_DDEEF/AA__GF/HH__GF/IJJKKK/ILLMMM" },
  { par = 14, start = "_BCCDD/_BEEE_/AAF___/G_FHIJ/GKKHIJ/G_____" },
  { par = 15, start = "BC_DD_/BCEEEF/AAG__F/H_G_IJ/HKKKIJ/HLLLMM" },
  { par = 16, start = "BBCCD_/EEFFD_/__GAAH/IIG__H/J_KKKH/JLLMMM" },
  { par = 16, start = "BC__DD/BCEEEF/GAAH_F/G__H_I/__JKKI/LLJMMM" },
  { par = 17, start = "_BB___/CCDEE_/AAD___/F_DGGH/F_IIJH/KKK_JH" },
  { par = 18, start = "_BBBCD/_EE_CD/_AA_FG/_HIIFG/_H_JKK/_LLJ__" },
  { par = 18, start = "_BCDDE/_BCFFE/GAAH_I/GJJHKI/___LK_/___L__" },
  { par = 19, start = "_BBCC_/__DEE_/AAD___/FGDHHI/FGJJKI/LLL_KI" },
  { par = 20, start = "BCCCD_/BEE_DF/GAA_HF/GIJJH_/GI_KLL/_MMK__" },
  { par = 21, start = "BCCC__/B__DEE/FAADGH/FIJJGH/FI_KLL/MM_K__" },
  { par = 21, start = "_BBC__/_D_CEE/FDAA_G/F_HH_G/IIJ__K/LLJMMK" },
  { par = 22, start = "BBC_DD/__CEEF/AAC__F/GGHHIJ/__KKIJ/__LLLJ" },
  { par = 24, start = "BCCDE_/B_FDE_/AAF__G/HH___G/IIIJJG/__KKLL" },
  { par = 25, start = "BCCDDE/BFFG_E/AAHG__/__H_II/_JJJK_/_LLLK_" },
  { par = 25, start = "BCCD__/B_ED__/AAE_FG/HHIIFG/JJJKKG/_LLLMM" },
  { par = 26, start = "BCCDE_/B_FDE_/AAF__G/HHIIIG/JJJKKG/____LL" },
  { par = 27, start = "BCCDE_/B_FDE_/AAF__G/HHIIIG/JJJKKG/_LLLMM" },
  { par = 29, start = "BCDDEF/BC__EF/GAAH_I/G_JH_I/G_JKKK/LLLMM_" },
  { par = 30, start = "BCDDEF/BCGGEF/HAAI_J/H_KI_J/H_KLLL/MMM___" },
  { par = 31, start = "BCC_D_/BEEEDF/AAG_DF/H_GIIJ/HKKL_J/_MML__" },
  { par = 32, start = "BCCCD_/BEEEDF/AAG_DF/H_GIIJ/HKKL_J/MM_L__" },
  { par = 33, start = "B_CCDD/B____E/AAF__E/GGFHHI/JJJKLI/MMMKL_" },
  { par = 37, start = "BC__DE/BCFFDE/GAAH_I/G_JH_I/G_JKKK/LLLMM_" },
  { par = 39, start = "BCDD_E/BCFF_E/GAAH_I/G_JH_I/G_JKKK/LLLMM_" },
  { par = 44, start = "B_CCDD/BEEE_F/AAGH_F/__GHII/_JJJKL/_MMMKL" },
}

for number, puzzle in ipairs(puzzles) do
  local grade = (number - 1) // PUZZLES_PER_GRADE + 1
  local number_in_grade = (number - 1) % PUZZLES_PER_GRADE + 1
  puzzle.difficulty = grade
  puzzle.title = ("%s %d"):format(GRADES[grade], number_in_grade)
end

return pack(cars, puzzles)
