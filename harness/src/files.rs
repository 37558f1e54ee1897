//! Reads the user's files, and replaces ours whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{} is larger than the limit of {megabytes} MB", path.display())]
    TooLarge { path: PathBuf, megabytes: u64 },
    #[error(
        "{}:{line} is not UTF-8. Save the file again with the encoding UTF-8, or convert it, as with `iconv -f UTF-16 -t UTF-8`",
        path.display()
    )]
    NotUtf8 { path: PathBuf, line: usize },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} exists already; --force overwrites it", path.display())]
    Exists { path: PathBuf },
    #[error("{} is the file that is being read; name another to write", path.display())]
    IsSource { path: PathBuf },
}

/// A UTF-8 file's text, less any byte order mark.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String, FileError> {
    decode(path, read_bytes(path, megabytes)?)
}

/// As [`read_text`], for a log that may be cut off in the middle of a character.
pub fn read_log(path: &Path, megabytes: u64) -> Result<String, FileError> {
    let mut bytes = read_bytes(path, megabytes)?;
    if let Err(cut) = str::from_utf8(&bytes)
        && cut.error_len().is_none()
    {
        bytes.truncate(cut.valid_up_to());
    }
    decode(path, bytes)
}

fn decode(path: &Path, bytes: Vec<u8>) -> Result<String, FileError> {
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        FileError::NotUtf8 {
            path: path.to_owned(),
            line: valid.split(|byte| *byte == b'\n').count(),
        }
    })?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>, FileError> {
    let unreadable = |cause| FileError::Read {
        path: path.to_owned(),
        cause,
    };
    let too_large = || FileError::TooLarge {
        path: path.to_owned(),
        megabytes,
    };
    let limit = megabytes << 20;
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = file.take(limit + 1).read_to_end(&mut bytes);
    // A pipe has no length to check beforehand.
    if read.map_err(unreadable)? as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Finds out before any work whether a new file can be written, and would overwrite nothing unasked.
pub fn check_new(path: &Path, force: bool, source: Option<&Path>) -> Result<(), FileError> {
    source.map_or(Ok(()), |source| check_not_source(path, source))?;
    if path.is_file() && !is_stream(path) && !force {
        return Err(FileError::Exists {
            path: path.to_owned(),
        });
    }
    check_writable(path)
}

pub fn check_not_source(path: &Path, source: &Path) -> Result<(), FileError> {
    match !is_stream(path) && resolve(source) == resolve(path) {
        true => Err(FileError::IsSource {
            path: path.to_owned(),
        }),
        false => Ok(()),
    }
}

/// Writes beside `path` and then renames, so that a failure leaves the old file as it was.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let buffered = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let written = if is_stream(path) {
        File::options()
            .append(true)
            .open(path)
            .and_then(|file| buffered(&file))
    } else {
        draft_for(path).and_then(|(draft, destination)| {
            buffered(draft.as_file())?;
            draft.as_file().sync_all()?;
            draft.persist(destination)?;
            Ok(())
        })
    };
    written.map_err(|cause| FileError::Write {
        path: path.to_owned(),
        cause,
    })
}

/// As [`replace`], for a text that is already whole.
pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
    replace(path, |file| file.write_all(text.as_bytes()))
}

/// Finds out before a long run whether [`replace`] will be able to begin.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    if is_stream(path) {
        return Ok(());
    }
    draft_for(path).map(drop).map_err(|cause| FileError::Write {
        path: path.to_owned(),
        cause,
    })
}

/// Waits until no other run holds the file's folder, and holds it until the result is dropped.
/// Some file systems have no locks, which is no reason to fail.
pub fn lock_folder_of(path: &Path) -> Option<File> {
    let folder = File::open(resolve(path).parent()?).ok()?;
    folder.lock().ok().map(|()| folder)
}

/// The file that writing to `path` would change.
pub fn resolve(path: &Path) -> PathBuf {
    let through_parent = || {
        let absolute = std::path::absolute(path).ok()?;
        let folder = absolute.parent()?.canonicalize().ok()?;
        Some(folder.join(absolute.file_name()?))
    };
    path.canonicalize()
        .ok()
        .or_else(through_parent)
        .unwrap_or_else(|| path.to_owned())
}

/// A pipe, a device or an open descriptor, which a rename would destroy.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"]
        .iter()
        .any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let destination = std::path::absolute(resolve(path))?;
    let is_folder = destination.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/");
    let folder = destination
        .parent()
        .filter(|_| !is_folder)
        .ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let draft = tempfile::Builder::new()
        .prefix(".toolset-test-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    if let Ok(old) = fs::metadata(&destination) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok((draft, destination))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("report.json");
        fs::write(&path, "old").unwrap();
        let failed = replace(&path, |out| {
            out.write_all(b"half")
                .and(Err(io::ErrorKind::StorageFull.into()))
        });
        assert!(failed.unwrap_err().to_string().contains("report.json"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_link_and_a_mode_survive_replacement() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        replace(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(
            fs::metadata(&file).unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
}
