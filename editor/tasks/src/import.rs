//! Brings conversation files, images and sounds into a project.

use std::path::Path;

use tilesaga_project::files::{Part, Problem, read_file};
use tilesaga_project::{Kind, Name, Named, Project};
use tilesaga_scene::decode_image;

/// Files that have been read, and can now be added in one edit.
#[derive(Debug, Default)]
pub struct Import {
    incoming: Project,
    /// What they are, in the order given.
    pub parts: Vec<(Kind, Name)>,
}

impl Import {
    /// The file name extensions that can be imported.
    pub fn extensions() -> Vec<&'static str> {
        [vec!["plist"], Kind::ASSETS.map(Kind::extensions).concat()].concat()
    }

    /// Reads every file, or tells what is wrong with the first that cannot go into `project`.
    pub fn read(project: &Project, files: &[impl AsRef<Path>]) -> Result<Self, Problem> {
        let mut import = Self::default();
        for file in files.iter().map(AsRef::as_ref) {
            let refuse = |cause: String| Problem::new(file, cause);
            let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let (kind, name) = match Kind::ASSETS
                .into_iter()
                .find(|kind| kind.extensions().contains(&&*extension))
            {
                Some(kind) => (kind, file.file_name()),
                None if extension == "plist" => (Kind::Conversation, file.file_stem()),
                None => {
                    return Err(refuse(format!(
                        "this kind of file cannot be imported; these can: {}",
                        Self::extensions().join(", ")
                    )));
                }
            };
            let name = Name::from(&*name.unwrap_or_default().to_string_lossy());
            let bytes =
                read_file(file).map_err(|error| refuse(format!("{error}; check the path")))?;
            if kind == Kind::Image {
                decode_image(&bytes).map_err(refuse)?;
            }
            let bad_name = |error| refuse(format!("{error} Rename the file."));
            import
                .incoming
                .check_name(&Named::Definition(kind, Name::default()), &name)
                .map_err(bad_name)?;
            import.incoming.read_part(
                &Part::File(kind, name.clone()),
                &file.display().to_string(),
                &bytes,
            )?;
            let mut merged = project.clone();
            merged.copy_from(&import.incoming, kind, &name);
            if project.has(kind, &name) && merged != *project {
                let path = Part::File(kind, name).path();
                return Err(refuse(format!(
                    "the project already has a different {path}; delete that, or rename this file"
                )));
            }
            project.check_name(&Named::Definition(kind, name.clone()), &name).map_err(bad_name)?;
            import.parts.push((kind, name));
        }
        Ok(import)
    }

    pub fn add_to(&self, project: &mut Project) {
        for (kind, name) in &self.parts {
            project.copy_from(&self.incoming, *kind, name);
        }
    }
}
