//! Writes the result so that a failure loses nothing.

use crate::STANDARD_STREAM;
use llvm_addrspaces::command_support::write_to_descriptor;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};
use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What a path stands for, once its links are followed.
#[derive(Clone, PartialEq)]
enum Destination {
    /// One that the process was started with, named as in `/dev/fd/1` or `/dev/stdout`. What it holds stays.
    Descriptor(i32),
    File(PathBuf),
    /// One of Windows, such as `NUL` or a pipe. Put into a folder's full name, it would become a file.
    Device(PathBuf),
}

impl Destination {
    fn discards(&self) -> bool {
        match self {
            Self::Descriptor(_) => false,
            Self::File(path) => path == Path::new("/dev/null"),
            Self::Device(path) => path.as_os_str().eq_ignore_ascii_case(r"\\.\NUL"),
        }
    }
}

/// What is ready to be written, or to take the place of its file.
enum Pending<'a> {
    Stream(Destination, &'a [u8]),
    Replacement(NamedTempFile, PathBuf),
}

/// No file changes until all are ready. An error comes with its path.
pub fn write_all<'a>(files: &'a [(&'a Path, Vec<u8>)]) -> Result<(), (&'a Path, io::Error)> {
    let (mut taken, mut pending) = (Vec::new(), Vec::new());
    for &(path, ref bytes) in files {
        let mut make_ready = || {
            let destination = destination_of(path)?;
            if taken.contains(&destination) && !destination.discards() {
                return Err(io::Error::other("the result goes there too; give the report a file of its own"));
            }
            taken.push(destination.clone());
            prepare(destination, bytes)
        };
        pending.push((path, make_ready().map_err(|error| (path, error))?));
    }
    // A stream is the likelier to fail.
    pending.sort_by_key(|(_, each)| matches!(each, Pending::Replacement(..)));
    pending.into_iter().try_for_each(|(path, each)| finish(each).map_err(|error| (path, error)))
}

fn finish(pending: Pending) -> io::Result<()> {
    let written = match pending {
        Pending::Replacement(file, path) => return file.persist(path).map(drop).map_err(|failure| failure.error),
        Pending::Stream(Destination::File(device) | Destination::Device(device), bytes) => {
            // A device is there already, and may refuse to be truncated.
            return OpenOptions::new().write(true).open(device)?.write_all(bytes);
        }
        Pending::Stream(Destination::Descriptor(1), bytes) => {
            io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
        }
        Pending::Stream(Destination::Descriptor(number), bytes) => write_to_descriptor(number, bytes),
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
    if let Ok(full) = path::absolute(path)
        && let Some(Component::Prefix(prefix)) = full.components().next()
        && matches!(prefix.kind(), Prefix::DeviceNS(_))
    {
        return Ok(Destination::Device(full));
    }
    let descriptors = ["/dev/fd", "/proc/thread-self/fd"].map(|folder| fs::canonicalize(folder).ok());
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        if descriptors.iter().flatten().any(|known| *known == folder)
            && let Some(number) = path.file_name().and_then(|name| name.to_str()?.parse().ok())
        {
            return Ok(Destination::Descriptor(number));
        }
        let Ok(target) = fs::read_link(&path) else {
            // Two spellings of one file must compare equal. A name that ends in a slash stays wrong.
            let name =
                path.file_name().filter(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()));
            return Ok(Destination::File(name.map_or(path.clone(), |name| folder.join(name))));
        };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// A file appears, or is replaced, in one step.
fn prepare(destination: Destination, bytes: &[u8]) -> io::Result<Pending<'_>> {
    let Destination::File(path) = &destination else { return Ok(Pending::Stream(destination, bytes)) };
    let existing = match fs::metadata(path) {
        Err(error)
            if error.kind() == io::ErrorKind::NotFound && !path.as_os_str().as_encoded_bytes().ends_with(b"/") =>
        {
            None
        }
        found => Some(found?),
    };
    match &existing {
        Some(existing) if existing.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(existing) if !existing.is_file() => return Ok(Pending::Stream(destination, bytes)),
        _ => {}
    }
    let create = |name: &Path| OpenOptions::new().write(true).create_new(true).open(name);
    let mut replacement = tempfile::Builder::new().make_in(folder_of(path), create)?;
    if let Some(existing) = existing {
        replacement.as_file().set_permissions(existing.permissions())?;
    }
    replacement.as_file_mut().write_all(bytes)?;
    Ok(Pending::Replacement(replacement, path.clone()))
}
