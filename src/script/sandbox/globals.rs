//! Finds the globals that a script names, in what Lua 5.4 has compiled it to. The compiler has settled
//! every question of scope by then. The format is that of Lua's `ldump.c`.

const HEADER: usize = 32;
const GET_TABLE_UPVALUE: u32 = 11;
const SET_TABLE_UPVALUE: u32 = 15;
/// In place of the difference between two lines, says that the line is given in full.
const ABSOLUTE_LINE: i8 = -128;

pub struct Use {
    pub name: String,
    pub line: usize,
    pub sets: bool,
}

/// In the order of their lines.
pub fn uses(bytecode: &[u8]) -> Vec<Use> {
    let mut reader = Reader {
        rest: bytecode.get(HEADER..).unwrap_or_default(),
        uses: Vec::new(),
    };
    reader.function();
    reader.uses.sort_by_key(|found| found.line);
    reader.uses
}

struct Reader<'a> {
    rest: &'a [u8],
    uses: Vec<Use>,
}

impl<'a> Reader<'a> {
    fn function(&mut self) -> Option<()> {
        let (_source, mut line, _last_line, _sizes) =
            (self.text()?, self.number()?, self.number()?, self.bytes(3)?);
        let code = self.list(|this| Some(u32::from_ne_bytes(this.bytes(4)?.try_into().ok()?)))?;
        let constants = self.list(Self::constant)?;
        let _upvalues = self.list(|this| this.bytes(3))?;
        self.list(Self::function)?;
        let line_steps = self.list(|this| Some(this.bytes(1)?[0].cast_signed()))?;
        let mut whole_lines = self
            .list(|this| this.number().and(this.number()))?
            .into_iter();
        let _locals = self.list(|this| this.text().and(this.number()).and(this.number()))?;
        let upvalue_names = self.list(Self::text)?;

        for (instruction, step) in code.into_iter().zip(line_steps) {
            line = if step == ABSOLUTE_LINE {
                whole_lines.next()?
            } else {
                line.checked_add_signed(step.into())?
            };
            let [a, b, c] = [7, 16, 24].map(|shift| (instruction >> shift & 255) as usize);
            let (table, key, sets) = match instruction & 127 {
                GET_TABLE_UPVALUE => (b, c, false),
                SET_TABLE_UPVALUE => (a, b, true),
                _ => continue,
            };
            if *upvalue_names.get(table)? == b"_ENV" {
                self.uses.push(Use {
                    name: String::from_utf8_lossy(constants.get(key)?).into(),
                    line,
                    sets,
                });
            }
        }
        Some(())
    }

    /// Its text, which is empty if it is no string.
    fn constant(&mut self) -> Option<&'a [u8]> {
        match self.bytes(1)?[0] & 15 {
            3 => self.bytes(8).and(Some(&[])),
            4 => self.text(),
            _ => Some(&[]),
        }
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        let size = self.number()?;
        self.bytes(size.saturating_sub(1))
    }

    /// Seven bits a byte, and the last byte has the eighth set.
    fn number(&mut self) -> Option<usize> {
        let digits = self.bytes(self.rest.iter().position(|byte| byte & 128 != 0)? + 1)?;
        Some(
            digits
                .iter()
                .fold(0, |number, digit| number << 7 | usize::from(digit & 127)),
        )
    }

    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }
}
