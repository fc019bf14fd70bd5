//! `-a`: a library, as a `.cmxa` that describes its units and an `.a` that holds their code.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use ar_archive_writer::{
    ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream,
};

use super::select::{LinkUnit, Origin, check_consistency};
use super::{Inputs, Native, code_beside};
use crate::error::{Error, Result};
use crate::files;
use crate::formats::{ArchiveFile, UnitFile};
use crate::options::Options;
use crate::process::shell_word;
use crate::search::{Found, SearchPath};

pub fn make_archive(inputs: Inputs, options: &Options, search: &SearchPath) -> Result<()> {
    let output = options.required_output("-a")?;
    let (mut units, mut objects) = (Vec::new(), Vec::new());
    for path in &inputs.units {
        if files::extension(path) != "cmx" {
            return Err(Error::new(format!("-a takes .cmx files, not {}", path.display())));
        }
        let found = search.find_input(path)?;
        let path = found.path.clone();
        let file = UnitFile::decode(found)?;
        objects.push(code_beside(&path, "o")?);
        units.push(LinkUnit::new(file, path, Origin::Listed));
    }
    check_consistency(&units)?;
    let members = units.into_iter().map(|mut unit| {
        unit.info.link_always |= options.link_all;
        (unit.info, unit.digest)
    });
    let c_libraries = inputs.native.into_iter().map(|native| match native {
        Native::File(path) => shell_word(path.as_os_str()).to_string_lossy().into_owned(),
        Native::Option(text) => text,
    });
    let archive = ArchiveFile {
        units: members.collect(),
        c_options: options.c.options.clone(),
        c_libraries: c_libraries.collect(),
    };
    write_object_archive(&output.with_extension("a"), &objects)?;
    files::write(output, &archive.encode())
}

pub fn write_object_archive(output: &Path, objects: &[PathBuf]) -> Result<()> {
    let objects: Vec<_> = objects.iter().map(|path| Found::read(path)).collect::<Result<_>>()?;
    files::write(output, &object_archive(&objects)?)
}

/// The bytes of an `.a` file.
pub fn object_archive(objects: &[Found]) -> Result<Vec<u8>> {
    let members = objects.iter().map(|Found { path, bytes, .. }| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        NewArchiveMember::new(bytes, &DEFAULT_OBJECT_READER, name.into())
    });
    let members: Vec<_> = members.collect();
    let mut bytes = Cursor::new(Vec::new());
    write_archive_to_stream(&mut bytes, &members, ArchiveKind::Gnu, false, Some(false))
        .map_err(|cause| Error::new(format!("Cannot make an archive of the objects: {cause}")))?;
    Ok(bytes.into_inner())
}
