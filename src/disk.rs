//! Reads and replaces whole files: on the disk, or in a browser through the page.

use std::io;

pub(crate) use self::platform::{names_in, read_file, replace};

const MAX_FILE_BYTES: u64 = 1 << 30;

pub(crate) fn check_length(length: u64) -> io::Result<()> {
    match length {
        0..=MAX_FILE_BYTES => Ok(()),
        _ => Err(io::Error::other("the file is past the limit of 1 GiB")),
    }
}

/// As much of a range as some bytes have.
pub(crate) fn part_of(mut bytes: Vec<u8>, range: std::ops::Range<u64>) -> Vec<u8> {
    bytes.truncate(range.end.try_into().unwrap_or(usize::MAX));
    bytes.drain(..range.start.min(bytes.len() as u64) as usize);
    bytes
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::ffi::OsString;
    use std::fs::{self, File};
    use std::io::{self, Read, Seek, SeekFrom, Write};
    use std::ops::Range;
    use std::path::Path;

    use atomic_write_file::AtomicWriteFile;

    use crate::probe;

    /// Reads as much of a range as the file has.
    pub fn read_file(path: &Path, range: Range<u64>) -> io::Result<Vec<u8>> {
        let copy = probe::written_copy(path);
        let path = copy.as_deref().unwrap_or(path);
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("this is not a file"));
        }
        let length = range.end.min(metadata.len()).saturating_sub(range.start);
        super::check_length(length)?;
        if length == metadata.len() {
            return fs::read(path);
        }
        let (mut file, mut bytes) = (File::open(path)?, Vec::with_capacity(length as usize));
        file.seek(SeekFrom::Start(range.start))?;
        file.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The names in a folder, or none if it cannot be listed. The empty path is the working directory.
    pub fn names_in(folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten();
        entries.flatten().map(|entry| entry.file_name()).collect()
    }

    pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = probe::path_to_write(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use std::ffi::OsString;
    use std::io;
    use std::ops::Range;
    use std::path::Path;

    use crate::page;

    pub fn read_file(path: &Path, range: Range<u64>) -> io::Result<Vec<u8>> {
        page::read(path).map(|bytes| super::part_of(bytes, range))
    }

    pub fn names_in(folder: &Path) -> Vec<OsString> {
        page::list(folder).into_iter().map(OsString::from).collect()
    }

    pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        page::download(
            &path.file_name().ok_or(io::ErrorKind::InvalidFilename)?.to_string_lossy(),
            bytes,
        );
        Ok(())
    }
}
