-- Run-length text, as Sokoban programs write levels and moves: `3#` is `###`, and `2(lu)` is `lulu`.

local MAX_LENGTH = 100000

local run_length = {}

---Expands every count and every group in brackets.
---@param text string
---@return string? expanded Nil if the text is malformed, or would be longer than 100,000 bytes.
function run_length.expand(text)
  if not text:find "[%d()]" then
    return text
  end

  -- `group` is the innermost group that is still open, and at first the text as a whole.
  local group = { pieces = {} }
  local length = 0
  for digits, symbol in text:gmatch "(%d*)(%D[\128-\191]*)" do
    local count = tonumber(digits) or 1
    local repeated = symbol
    if symbol == "(" then
      group = { pieces = {}, count = count, outer = group }
      repeated = ""
    elseif symbol == ")" then
      if not group.outer or digits ~= "" then
        return nil
      end
      repeated = table.concat(group.pieces)
      length = length - #repeated
      count = group.count
      group = group.outer
    end
    length = length + count * #repeated
    if count > MAX_LENGTH or length > MAX_LENGTH then
      return nil
    end
    table.insert(group.pieces, repeated:rep(count))
  end

  if group.outer or text:find "%d$" then
    return nil
  end
  return table.concat(group.pieces)
end

return run_length
