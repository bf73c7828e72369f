-- Atoms that slide until they are blocked, and must form a molecule anywhere on the board, as in
-- Atomix. Atoms with the same element and the same bonds are interchangeable.

local slidebox = require "slidebox"
local fences = require "slidebox.fences"
local grid = require "slidebox.grid"
local layers = require "slidebox.layers"
local molecule = require "slidebox.molecule"
local plugin = require "slidebox.plugin"
local slide = require "slidebox.slide"

local LEGEND = "letters and digits for atoms, _ for empty and + for a wall"

-- The colours follow those of chemists' models. A size is a fraction of a cell.
local STYLE_BY_ELEMENT = {
  H = { color = "#f1efe8", size = 0.56 },
  C = { color = "#66707e", size = 0.72 },
  N = { color = "#3f7fdc", size = 0.7 },
  O = { color = "#e5483d", size = 0.68 },
  F = { color = "#a5d95c", size = 0.64 },
  P = { color = "#ec8a35", size = 0.74 },
  S = { color = "#f0cb3f", size = 0.74 },
  Cl = { color = "#36a865", size = 0.74 },
}
local OTHER_STYLE = { color = "#b57fdc", size = 0.72 }

local BOND_COLOR = "#cfd8e3"
local BOND_WIDTH = 0.085
local BOND_SPACING = 0.14
-- How far a bond reaches past its piece's face, to cross the gap between two pieces.
local BOND_OVERLAP = 0.06

---@class slidebox.AtomsSpec: slidebox.Spec
---@field start? string A grid that has each atom of `molecule` once, `_` for empty and `+` for a wall.
---@field molecule? string A drawing of the atoms, with the bonds `-`, `|`, `/`, `\`, `=` and `#`.
---@field elements? table<string|integer, string> Symbols by atom. The default is its id in capitals.
---@field fences? string

---Where one kind of atom belongs, relative to the molecule's first atom.
---@class atoms.Site: slidebox.Offset
---@field kind string

---Reads `elements`, and fills in the atoms that it leaves out.
---@param elements any
---@param atoms slidebox.Atom[]
---@return table<string, string> element_by_id
local function read_elements(elements, atoms)
  local element_by_id = {}
  for _, atom in ipairs(atoms) do
    element_by_id[atom.id] = atom.id:upper()
  end
  if elements == nil then
    return element_by_id
  elseif type(elements) ~= "table" then
    slidebox.problem("elements", 'elements must be a table such as { a = "H", b = "Cl" }')
    return element_by_id
  end

  for key, element in pairs(elements) do
    local id = tostring(key)
    local field = "elements." .. id
    if not element_by_id[id] then
      slidebox.problem(field, ("elements names atom %s, which is not in molecule"):format(id))
    elseif type(element) ~= "string" or not element:find "^%w+$" then
      slidebox.problem(field, field .. ' must be a symbol such as "H" or "Cl"')
    else
      element_by_id[id] = element
    end
  end
  return element_by_id
end

---A name that is the same for all atoms with this element and these bonds.
---@param element string
---@param bonds slidebox.Bond[]
---@return string
local function kind_name(element, bonds)
  local names = {}
  for index, bond in ipairs(bonds) do
    names[index] = ("(%d,%d)x%d"):format(bond.columns, bond.rows, bond.order)
  end
  table.sort(names)
  return element .. ":" .. table.concat(names)
end

---The decal of one line of a bond, from the atom's outline to the edge of its cell.
---@param bond slidebox.Bond
---@param number integer Which line, from 1 to the bond's order.
---@param radius number The atom's radius.
---@return slidebox.Decal
local function bond_line(bond, number, radius)
  local angle = math.atan(bond.rows, bond.columns)
  local sideways = (number - (bond.order + 1) / 2) * BOND_SPACING
  local inner = math.sqrt(radius ^ 2 - (math.abs(sideways) + BOND_WIDTH / 2) ^ 2)
  local outer = math.sqrt(bond.columns ^ 2 + bond.rows ^ 2) / 2 + BOND_OVERLAP
  local length = outer - inner
  local middle = (inner + outer) / 2
  local x = 0.5 + middle * math.cos(angle) - sideways * math.sin(angle)
  local y = 0.5 + middle * math.sin(angle) + sideways * math.cos(angle)
  return {
    x = x - length / 2,
    y = y - BOND_WIDTH / 2,
    width = length,
    height = BOND_WIDTH,
    angle = math.deg(angle),
    color = BOND_COLOR,
    overhang = true,
  }
end

---@param element string
---@param bonds slidebox.Bond[]
---@return slidebox.Look
local function atom_look(element, bonds)
  local style = STYLE_BY_ELEMENT[element] or OTHER_STYLE
  local decals = {}
  for _, bond in ipairs(bonds) do
    for number = 1, bond.order do
      table.insert(decals, bond_line(bond, number, style.size / 2))
    end
  end
  return { color = style.color, size = style.size, rounding = 1, label = element, decals = decals }
end

---Makes a piece for each atom. The pieces have no `start` yet.
---@param atoms slidebox.Atom[]
---@param element_by_id table<string, string>
---@return slidebox.Piece[]
local function make_pieces(atoms, element_by_id)
  local pieces = {}
  for index, atom in ipairs(atoms) do
    local element = element_by_id[atom.id]
    pieces[index] = {
      id = atom.id,
      kind = kind_name(element, atom.bonds),
      look = atom_look(element, atom.bonds),
    }
  end
  return pieces
end

---@param start? slidebox.Grid
---@return slidebox.Cell[] cells Empty if there is no grid.
local function make_cells(start)
  if not start then
    return {}
  end
  local cells = grid.cells(start.columns, start.rows)
  for index, mark in ipairs(start.marks) do
    cells[index].wall = mark == "+"
  end
  return cells
end

---Starts each piece on the cell that has its id in `start`.
---@param start slidebox.Grid
---@param cells slidebox.Cell[]
---@param pieces slidebox.Piece[]
local function place_pieces(start, cells, pieces)
  local piece_by_id = {}
  for _, piece in ipairs(pieces) do
    piece_by_id[piece.id] = piece
  end

  for index, mark in ipairs(start.marks) do
    local piece = piece_by_id[mark]
    if piece and piece.start then
      local message = "start has %s twice: give each atom its own letter"
      slidebox.problem("start", message:format(mark), start.lines[index])
    elseif piece then
      piece.start = { cells[index] }
    elseif mark ~= "_" and mark ~= "+" then
      local message = "atom %s is in start but not in molecule"
      slidebox.problem("start", message:format(mark), start.lines[index])
    end
  end
end

---Reports each atom of the molecule that `start` lacks.
---@param atoms slidebox.Atom[]
---@param pieces slidebox.Piece[] The piece of each atom.
local function check_all_placed(atoms, pieces)
  for index, atom in ipairs(atoms) do
    if not pieces[index].start then
      local message = "atom %s is in molecule but not in start"
      local advice = { text = ("Place atom %s, which the molecule needs."):format(atom.id) }
      slidebox.problem("molecule", message:format(atom.id), atom.line, advice)
    end
  end
end

---The molecule as a grid of ids, for `goal_picture`.
---@param atoms slidebox.Atom[]
---@return string
local function goal_grid(atoms)
  local columns = 0
  for _, atom in ipairs(atoms) do
    columns = math.max(columns, atom.column)
  end
  local rows = {}
  for row = 1, atoms[#atoms].row do
    rows[row] = ("."):rep(columns)
  end
  for _, atom in ipairs(atoms) do
    local row = rows[atom.row]
    rows[atom.row] = row:sub(1, atom.column - 1) .. atom.id .. row:sub(atom.column + 1)
  end
  return table.concat(rows, "/")
end

---@param atoms slidebox.Atom[]
---@param pieces slidebox.Piece[] The piece of each atom.
---@return atoms.Site[]
local function make_sites(atoms, pieces)
  local sites = {}
  for index, atom in ipairs(atoms) do
    sites[index] = {
      columns = atom.column - atoms[1].column,
      rows = atom.row - atoms[1].row,
      kind = pieces[index].kind,
    }
  end
  return sites
end

---Whether a site holds the right kind of atom, when the molecule's first atom is on `origin`.
---@param board slidebox.Board
---@param site atoms.Site
---@param origin slidebox.Cell
---@return boolean
local function is_filled(board, site, origin)
  local cell = board:cell(("r%dc%d"):format(origin.row + site.rows, origin.column + site.columns))
  local piece = cell and board:at(cell)
  return piece ~= nil and piece.kind == site.kind
end

---Whether the molecule is whole, with its first atom on `origin`.
---@param board slidebox.Board
---@param sites atoms.Site[]
---@param origin slidebox.Cell
---@return boolean
local function is_formed_at(board, sites, origin)
  for _, site in ipairs(sites) do
    if not is_filled(board, site, origin) then
      return false
    end
  end
  return true
end

---Whether the molecule is whole anywhere on the board.
---@param board slidebox.Board
---@param sites atoms.Site[]
---@return boolean
local function is_formed(board, sites)
  for _, piece in ipairs(board.pieces) do
    if piece.kind == sites[1].kind then
      local origin = board:where(piece)[1]
      if origin and is_formed_at(board, sites, origin) then
        return true
      end
    end
  end
  return false
end

---@param first slidebox.Cell
---@param second slidebox.Cell
---@return boolean
local function is_read_before(first, second)
  if first.row ~= second.row then
    return first.row < second.row
  end
  return first.column < second.column
end

---The cells that the atoms of each kind are on, in reading order.
---@param board slidebox.Board
---@return table<string, slidebox.Cell[]>
local function locate_kinds(board)
  local cells_by_kind = {}
  for _, piece in ipairs(board.pieces) do
    local cell = board:where(piece)[1]
    if cell and piece.kind then
      local cells = cells_by_kind[piece.kind] or {}
      table.insert(cells, cell)
      table.sort(cells, is_read_before)
      cells_by_kind[piece.kind] = cells
    end
  end
  return cells_by_kind
end

---The sum of the distances of some numbers from their median. This sorts the list.
---@param numbers integer[]
---@return integer
local function spread(numbers)
  table.sort(numbers)
  local median = numbers[#numbers // 2 + 1]
  local total = 0
  for _, number in ipairs(numbers) do
    total = total + math.abs(number - median)
  end
  return total
end

---How many cells the atoms are from their sites in all, with the molecule placed where that is
---least. The atoms of one kind are paired with its sites in reading order.
---@param board slidebox.Board
---@param sites atoms.Site[]
---@return integer
local function distance_from_molecule(board, sites)
  local cells_by_kind = locate_kinds(board)
  local origin_columns = {}
  local origin_rows = {}
  for _, site in ipairs(sites) do
    local cell = table.remove(cells_by_kind[site.kind] or {}, 1)
    if cell then
      table.insert(origin_columns, cell.column - site.columns)
      table.insert(origin_rows, cell.row - site.rows)
    end
  end
  return spread(origin_columns) + spread(origin_rows)
end

---@param puzzle slidebox.Puzzle
---@return slidebox.Brush[]
local function list_brushes(puzzle)
  local brushes = {}
  for index, atom in ipairs(puzzle.pieces) do
    local advice = "Click where it begins."
    brushes[index] = { label = "Atom " .. atom.id, advice = advice, mark = atom.id, unique = true }
  end
  table.insert(brushes, layers.WALL)
  return brushes
end

---@type slidebox.Layers
local LAYERS =
  { { field = "start", label = "Start", role = "start", blank = "_", brushes = list_brushes } }

---@param spec slidebox.AtomsSpec
---@return slidebox.Puzzle
return function(spec)
  local puzzle = plugin.begin(spec, { "start", "molecule", "elements" })
  layers.declare(puzzle, LAYERS)
  local start = grid.read(puzzle.start, "start", "[%w_+]", LEGEND)
  local cells = make_cells(start)
  fences.apply(puzzle, cells)
  local atoms = molecule.read(puzzle.molecule)
  if not start or not atoms then
    return puzzle
  end

  local element_by_id = read_elements(puzzle.elements, atoms)
  local pieces = make_pieces(atoms, element_by_id)
  place_pieces(start, cells, pieces)
  check_all_placed(atoms, pieces)
  local sites = make_sites(atoms, pieces)

  ---@param board slidebox.Board
  ---@return boolean
  local function is_won(board)
    return is_formed(board, sites)
  end

  ---@param board slidebox.Board
  ---@return integer
  local function estimate(board)
    return distance_from_molecule(board, sites)
  end

  puzzle.cells = cells
  puzzle.pieces = pieces
  puzzle.directions = grid.directions()
  puzzle.move = puzzle.move or slide
  puzzle.won = puzzle.won or is_won
  puzzle.estimate = puzzle.estimate or estimate
  puzzle.goal_picture = puzzle.goal_picture or goal_grid(atoms)
  puzzle.metric = puzzle.metric or "steps"
  puzzle.tray = puzzle.tray or { rim = "#4d8791", floor = "#101d24" }
  puzzle.tween = puzzle.tween or { duration = 240, easing = "easeOutCubic" }
  return puzzle
end
