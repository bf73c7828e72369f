-- Reads the drawing of a molecule, in which letters and digits are atoms and the signs between them
-- are bonds:
--
--     O
--     =
--   H-C-o-h

local slidebox = require "slidebox"
local lines = require "slidebox.lines"

local LEGEND = "letters and digits for atoms, and - | / \\ = # for bonds"

---@type table<string, slidebox.Offset>
local AXES = {
  across = { columns = 1, rows = 0 },
  down = { columns = 0, rows = 1 },
  falling = { columns = 1, rows = 1 },
  rising = { columns = 1, rows = -1 },
}

-- For each sign, the number of lines in its bond, and the axes along which it may join two atoms.
local BOND_BY_SIGN = {
  ["-"] = { order = 1, axes = { AXES.across } },
  ["|"] = { order = 1, axes = { AXES.down } },
  ["\\"] = { order = 1, axes = { AXES.falling } },
  ["/"] = { order = 1, axes = { AXES.rising } },
  ["="] = { order = 2, axes = { AXES.across, AXES.down } },
  ["#"] = { order = 3, axes = { AXES.across, AXES.down } },
}

local molecule = {}

---One end of a bond. Its offset leads to the atom at the other end.
---@class slidebox.Bond: slidebox.Offset
---@field order integer 1 for a single bond, 2 for a double and 3 for a triple.

---An atom, and its place in the molecule.
---@class slidebox.Atom
---@field id string
---@field line integer The line of the drawing that it is on.
---@field column integer In cells, from 1 for the leftmost atom.
---@field row integer In cells, from 1 for the topmost atom.
---@field bonds slidebox.Bond[]

---A character of the drawing that is not a space.
---@class molecule.Character
---@field text string
---@field line integer
---@field column integer

---@param line integer
---@param column integer
---@return string
local function location_key(line, column)
  return line .. "," .. column
end

---@param text string
---@return molecule.Character[] characters In reading order.
local function find_characters(text)
  local characters = {}
  for _, line in ipairs(lines.of(text)) do
    local column = 0
    for character in line.text:gmatch ".[\128-\191]*" do
      column = column + 1
      if character:find "%S" then
        table.insert(characters, { text = character, line = line.number, column = column })
      end
    end
  end
  return characters
end

---Says why a character cannot be in the drawing, or returns nil if it can.
---@param character molecule.Character
---@param earlier molecule.Character[] The atoms that come before it.
---@return string?
local function describe_mistake(character, earlier)
  local text = character.text
  if BOND_BY_SIGN[text] then
    return nil
  elseif not text:find "^%w$" then
    return ("molecule has a stray '%s': it takes %s"):format(text, LEGEND)
  end
  for _, other in ipairs(earlier) do
    if other.text == text then
      return ("molecule has %s twice: give each atom its own letter"):format(text)
    end
  end
  local first = earlier[1] or character
  if (character.line - first.line) % 2 ~= 0 or (character.column - first.column) % 2 ~= 0 then
    local message = "atom %s must be an even number of lines and columns from atom %s"
    return message:format(text, first.text)
  end
  return nil
end

---The characters that are atoms. Reports the first mistake in the drawing and returns nil.
---@param characters molecule.Character[]
---@return molecule.Character[]?
local function find_letters(characters)
  local letters = {}
  for _, character in ipairs(characters) do
    local mistake = describe_mistake(character, letters)
    if mistake then
      slidebox.problem("molecule", mistake, character.line)
      return nil
    elseif not BOND_BY_SIGN[character.text] then
      table.insert(letters, character)
    end
  end
  if #letters < 2 then
    slidebox.problem("molecule", "molecule needs at least two atoms")
    return nil
  end
  return letters
end

---Makes an atom with no bonds for each letter.
---@param letters molecule.Character[]
---@return slidebox.Atom[] atoms
---@return table<string, slidebox.Atom> atom_at The same atoms, by their location in the drawing.
local function make_atoms(letters)
  local top = letters[1].line
  local left = math.maxinteger
  for _, letter in ipairs(letters) do
    left = math.min(left, letter.column)
  end

  local atoms = {}
  local atom_at = {}
  for index, letter in ipairs(letters) do
    atoms[index] = {
      id = letter.text,
      line = letter.line,
      column = (letter.column - left) // 2 + 1,
      row = (letter.line - top) // 2 + 1,
      bonds = {},
    }
    atom_at[location_key(letter.line, letter.column)] = atoms[index]
  end
  return atoms, atom_at
end

---Bonds the atoms on either side of a sign. Reports a sign that is not between two atoms.
---@param sign molecule.Character
---@param atom_at table<string, slidebox.Atom>
local function add_bond(sign, atom_at)
  local order = BOND_BY_SIGN[sign.text].order
  for _, axis in ipairs(BOND_BY_SIGN[sign.text].axes) do
    local before = atom_at[location_key(sign.line - axis.rows, sign.column - axis.columns)]
    local after = atom_at[location_key(sign.line + axis.rows, sign.column + axis.columns)]
    if before and after then
      table.insert(before.bonds, { columns = axis.columns, rows = axis.rows, order = order })
      table.insert(after.bonds, { columns = -axis.columns, rows = -axis.rows, order = order })
      return
    end
  end
  local message = "the bond '%s' in molecule needs an atom at each end"
  slidebox.problem("molecule", message:format(sign.text), sign.line)
end

---Reads a script's `molecule`. If its atoms cannot be read, this reports why and returns nil.
---@param text any
---@return slidebox.Atom[]? atoms In reading order.
function molecule.read(text)
  if type(text) ~= "string" then
    slidebox.problem("molecule", 'molecule must be a drawing of atoms and bonds, such as "H-O-h"')
    return nil
  end
  local characters = find_characters(text)
  local letters = find_letters(characters)
  if not letters then
    return nil
  end
  local atoms, atom_at = make_atoms(letters)
  for _, character in ipairs(characters) do
    if BOND_BY_SIGN[character.text] then
      add_bond(character, atom_at)
    end
  end
  return atoms
end

return molecule
