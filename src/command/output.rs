//! Writes the result so that a failure loses nothing.

use crate::STANDARD_STREAM;
use llvm_addrspaces::command_support::write_to_descriptor;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What a path stands for, once its links are followed.
enum Destination {
    /// One that the process was started with, named as in `/dev/fd/1` or `/dev/stdout`. What it holds stays.
    Descriptor(i32),
    File(PathBuf),
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = match destination_of(path)? {
        Destination::Descriptor(1) => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        Destination::Descriptor(number) => write_to_descriptor(number, bytes),
        Destination::File(path) => return replace(&path, bytes),
    };
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn destination_of(path: &Path) -> io::Result<Destination> {
    if path == Path::new(STANDARD_STREAM) {
        return Ok(Destination::Descriptor(1));
    }
    let descriptors = ["/dev/fd", "/proc/thread-self/fd"].map(|folder| fs::canonicalize(folder).ok());
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if descriptors.contains(&Some(fs::canonicalize(folder_of(&path))?))
            && let Some(number) = path.file_name().and_then(|name| name.to_str()?.parse().ok())
        {
            return Ok(Destination::Descriptor(number));
        }
        let Ok(target) = fs::read_link(&path) else { return Ok(Destination::File(path)) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// A file appears, or is replaced, in one step.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let create = |name: &Path| OpenOptions::new().write(true).create_new(true).open(name);
    let mut replacement = tempfile::Builder::new().make_in(folder_of(path), create)?;
    if let Some(existing) = existing {
        replacement.as_file().set_permissions(existing.permissions())?;
    }
    replacement.as_file_mut().write_all(bytes)?;
    replacement.persist(path).map(drop).map_err(|failure| failure.error)
}
