//! A bundle: one zip of a project's files.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use super::{Loaded, MAX_FILE_BYTES, Part, Problem};
use crate::{Kind, Project};

/// The most bytes that a whole bundle can unpack to.
const MAX_UNPACKED_BYTES: u128 = 4 << 30;

/// The same project always gives the same bytes.
pub fn write_bundle(project: &Project) -> Result<Vec<u8>, Problem> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for part in project.parts() {
        let Some(bytes) = project.write_part(&part)? else { continue };
        let is_packed = matches!(part, Part::File(Kind::Image | Kind::Sound, _));
        let method =
            if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let options = SimpleFileOptions::default()
            .compression_method(method)
            .last_modified_time(DateTime::DEFAULT);
        zip.start_file(part.path(), options).map_err(|error| Problem::new(part.path(), error))?;
        zip.write_all(&bytes).map_err(|error| Problem::new(part.path(), error))?;
    }
    zip.finish().map(Cursor::into_inner).map_err(|error| Problem::new("bundle", error))
}

/// Reads a bundle. `file` names it in a problem.
pub fn read_bundle(file: &str, bytes: &[u8]) -> Result<Loaded, Problem> {
    let refuse = |cause: &str| Problem::new(file, cause);
    let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| {
        refuse(&format!("this is not a whole Tilesaga bundle ({error}); export it again"))
    })?;
    if zip.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES) {
        return Err(refuse("the bundle unpacks to more than 4 GiB, the limit"));
    }
    let parts: Vec<_> = zip.file_names().filter_map(|name| Part::at(&name.ok()?)).collect();
    if !parts.contains(&Part::Settings) {
        return Err(refuse(
            "this zip has no project.plist at its top, so it is not a Tilesaga bundle",
        ));
    }
    let unpack = |part: &Part| {
        let mut zip = zip.clone();
        let entry = zip.by_name(&part.path()).map_err(|error| error.to_string())?;
        let size = entry.size();
        if size > MAX_FILE_BYTES {
            return Err("the entry unpacks to more than 1 GiB, the limit".to_owned());
        }
        // One byte more lets an honest entry reach its end, where the checksum is compared.
        let mut bytes = Vec::new();
        match entry.take(size + 1).read_to_end(&mut bytes) {
            Ok(read) if read as u64 == size => Ok(bytes.into()),
            Ok(_) => {
                Err("the entry is not of the size that the bundle states; export it again"
                    .to_owned())
            }
            Err(error) => Err(format!("the entry is damaged ({error}); export the bundle again")),
        }
    };
    Loaded::read(parts, |part| format!("{file}: {}", part.path()), unpack)
}

impl Loaded {
    /// Reads a bundle or a project, whichever `path` is.
    pub fn from_path(path: &std::path::Path) -> Result<Self, Problem> {
        if path.is_file() && path.extension().is_none_or(|extension| extension != "plist") {
            let bytes = super::read_file(path).map_err(|error| Problem::new(path, error))?;
            return read_bundle(&path.display().to_string(), &bytes);
        }
        super::Location::find(path)?.0.load()
    }
}
