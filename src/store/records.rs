//! Every win, a line each, in one file that is only ever added to. So two windows lose none of each other's.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::journal::push_line;
use super::{Identity, Store, is_newer, lock};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Win {
    pub moves: u32,
    pub slides: u32,
    pub steps: u32,
    pub ms: u64,
    /// With hints, or from a shared game. It sets no record.
    pub helped: bool,
    /// It has been won before and undone, and so does not count towards an average.
    pub again: bool,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    #[serde(flatten)]
    identity: Identity,
    #[serde(flatten)]
    win: Win,
}

/// The file as far as it has been read.
#[derive(Default)]
pub(super) struct Ledger {
    length: usize,
    records: Vec<Record>,
    unwritten: Vec<u8>,
}

impl Store {
    fn records_path(&self) -> PathBuf {
        self.folders.data.join("records.jsonl")
    }

    /// The oldest first. A line that cannot be read is passed over and stays where it is.
    pub fn wins(&self, identity: &Identity) -> Vec<Win> {
        self.flush();
        let (mut ledger, path, mut bytes) = (lock(&self.records), self.records_path(), Vec::new());
        let _ = File::open(&path).and_then(|mut file| {
            file.seek(SeekFrom::Start(ledger.length as u64))
                .and_then(|_| file.read_to_end(&mut bytes))
        });
        for line in bytes
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| line.ends_with(b"\n"))
        {
            ledger.length += line.len();
            match serde_json::from_slice::<Record>(line) {
                Ok(record) if record.version <= VERSION => ledger.records.push(record),
                Err(error)
                    if !error.is_eof()
                        && !is_newer(line, VERSION)
                        && !line.starts_with(b"{\"version\"") =>
                {
                    self.note(format!(
                        "⚠ A damaged line of {} is passed over.",
                        path.display()
                    ));
                }
                _ => {}
            }
        }
        ledger
            .records
            .iter()
            .filter(|record| record.identity == *identity)
            .map(|record| record.win.clone())
            .collect()
    }

    pub fn add_win(&self, identity: Identity, win: Win) {
        let (path, data, ledger) = (
            self.records_path(),
            self.folders.data.clone(),
            self.records.clone(),
        );
        let mut record = Some(Record {
            version: VERSION,
            identity,
            win,
        });
        self.later(path.clone(), move || {
            let unwritten = &mut lock(&ledger).unwritten;
            record
                .take()
                .map_or(Ok(()), |record| push_line(unwritten, &record))?;
            fs::create_dir_all(&data)?;
            let (mut file, mut last) = (
                File::options()
                    .read(true)
                    .append(true)
                    .create(true)
                    .open(&path)?,
                [b'\n'],
            );
            let _ = file.lock();
            let _ = file
                .seek(SeekFrom::End(-1))
                .and_then(|_| file.read_exact(&mut last));
            // A line that was torn is left to itself.
            let parting: &[u8] = if last == [b'\n'] { b"" } else { b"\n" };
            file.write_all(&[parting, unwritten].concat())
                .map(|()| unwritten.clear())
        });
    }
}
