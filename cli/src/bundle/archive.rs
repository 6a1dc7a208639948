//! Zips a folder.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Zips what `folder` holds. Only `runnable` is marked as a program, whatever this system says.
pub fn write(folder: &Path, runnable: Option<&Path>, out: &Path) -> Result<()> {
    out.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut zip = ZipWriter::new(BufWriter::new(File::create(out)?));
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if !entry.file_type().is_file() {
            continue;
        }
        let mode = if Some(entry.path()) == runnable { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        zip.start_file_from_path(entry.path().strip_prefix(folder)?, options)?;
        io::copy(&mut File::open(entry.path())?, &mut zip)?;
    }
    Ok(zip.finish()?.flush()?)
}
