//! Opens an adventure with its maps. A bad map or picture is a problem, and never stops that.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::folder::{Folder, Name};
use super::{Form, Source};
use crate::format::adventure::{File, PartialAdventure, other_encoding};
use crate::format::disk::folder_of;
use crate::format::limits::{ADVENTURE_BYTES, MAPS, TMX_BYTES};
use crate::format::{Error, Result, extension, load_map, read_limited};
use crate::model::rule::{Change, Effect, RuleId};
use crate::model::{Adventure, Bundle, Code, Map, Problem};

/// What a folder's locations file is called if it is legacy XML.
const LEGACY: &str = "locations.xml";

/// A folder with any of these files is an adventure's.
pub const MARKS_OF_A_FOLDER: [&str; 3] = [File::Header.name(), File::Locations.name(), LEGACY];

#[derive(Clone, Debug)]
pub struct Opened {
    pub bundle: Bundle,
    /// What is wrong with the files: unreadable maps and values, and missing pictures. What is
    /// wrong with the adventure in them is for `model::flaws` to say.
    pub problems: Vec<Problem>,
}

impl Source {
    /// Opens it for play. A value that can't be read is an error.
    pub fn open(&self) -> Result<Opened> {
        self.open_if(PartialAdventure::default(), |refusal| refusal.map_or(Ok(()), Err))
    }

    /// Opens it for the editor. A value that can't be read is a problem, and stays in the
    /// adventure's `unread`.
    pub fn open_to_mend(&self) -> Result<Opened> {
        self.open_if(PartialAdventure::default(), |_| Ok(()))
    }

    /// As [`Self::open`], but locations that go by name are numbered.
    pub fn open_to_convert(&self) -> Result<Opened> {
        self.open().or_else(|error| {
            let gathered = self.read_files(PartialAdventure::gathering_names());
            let partial = gathered.ok().and_then(PartialAdventure::with_the_names).ok_or(error)?;
            self.open_if(partial, |refusal| refusal.map_or(Ok(()), Err))
        })
    }

    fn open_if(
        &self,
        partial: PartialAdventure,
        accept: impl FnOnce(Option<Error>) -> Result<()>,
    ) -> Result<Opened> {
        if let Form::Map(path) = self.form() {
            return Ok(Opened {
                bundle: Bundle::of_map(load_map(path)?),
                problems: Vec::from_iter(encoding_of_map(path)),
            });
        }
        let PartialAdventure { adventure, mut problems, refusal, .. } = self.read_files(partial)?;
        accept(refusal)?;
        let maps = self.maps(&adventure, &mut problems)?;
        problems.extend(self.missing_pictures(&adventure));
        Ok(Opened { bundle: Bundle { adventure, maps }, problems })
    }

    pub(super) fn read_files(&self, mut partial: PartialAdventure) -> Result<PartialAdventure> {
        let mut add = |folder: &Folder, file, name: &str| match folder.find(&Name::new(name)?)? {
            Some(found) => {
                partial.add(file, Some(found.path()), found.read(ADVENTURE_BYTES)?).map(|()| true)
            }
            None => Ok(false),
        };
        if let Form::Lone(path) | Form::Map(path) = self.form() {
            partial.add(
                File::Locations,
                Some(path),
                read_limited(path, ADVENTURE_BYTES)?.into(),
            )?;
            let beside = Folder::Disk(folder_of(path).to_owned());
            // A file by another name may merely share a folder with somebody's `rules.json`.
            let has_rules =
                partial.declares_rules || path.file_stem().is_some_and(|it| it == "locations");
            for file in [File::Endings].into_iter().chain(has_rules.then_some(File::Rules)) {
                if let Some(found) = beside.find(&Name::new(file.name())?)? {
                    partial.add(file, Some(found.path()), found.read(ADVENTURE_BYTES)?)?;
                }
            }
            return Ok(partial);
        }
        let folder = self.folder();
        for file in File::ALL {
            if !add(&folder, file, file.name())? && file == File::Locations {
                add(&folder, file, LEGACY)?;
            }
        }
        if !partial.has_locations() {
            let folder = self.path().unwrap_or(Path::new("manopla"));
            return Err(
                Error::new(tr!("it isn't an adventure: it has no locations.json")).in_file(folder)
            );
        }
        Ok(partial)
    }

    fn maps(
        &self,
        adventure: &Adventure,
        problems: &mut Vec<Problem>,
    ) -> Result<BTreeMap<String, Map>> {
        let mut maps = BTreeMap::new();
        let mut tried = HashSet::new();
        for location in &adventure.locations {
            let Some(name) = location.map.as_ref().filter(|&name| tried.insert(name)) else {
                continue;
            };
            if tried.len() > MAPS {
                let error = Error::new(tr!("too many different maps: the limit is {0}", MAPS));
                return Err(error.in_file(self.path().unwrap_or(Path::new(name))));
            }
            match self.map(name) {
                Ok(map) => {
                    maps.insert(name.clone(), map);
                    let warning = self.map_path(name).and_then(|path| encoding_of_map(&path));
                    problems.extend(warning.map(|it| it.in_location(location.id)));
                }
                Err(error) => {
                    let problem =
                        Problem::new(Code::Unreadable, format!("{name}: {}", error.detail()));
                    problems.push(problem.in_location(location.id));
                }
            }
        }
        Ok(maps)
    }

    /// A problem for each picture that `adventure` names and this source doesn't have.
    pub fn missing_pictures(&self, adventure: &Adventure) -> Vec<Problem> {
        let missing = pictures_of(adventure).filter_map(|(name, blank)| {
            let message = format!("{name}: {}", self.find_picture(name).err()?.detail());
            Some(Problem { message, ..blank })
        });
        missing.collect()
    }
}

fn encoding_of_map(path: &Path) -> Option<Problem> {
    let is_text = path.is_file() && extension(path) != "map";
    let bytes = is_text.then(|| read_limited(path, TMX_BYTES).ok())??;
    other_encoding(&path.file_name()?.to_string_lossy(), &bytes)
}

/// Each picture once, with a problem that points at its first use.
pub(super) fn pictures_of(adventure: &Adventure) -> impl Iterator<Item = (&str, Problem)> {
    let blank = || Problem::new(Code::MissingPicture, "");
    let of_locations = adventure.locations.iter().flat_map(move |location| {
        let names =
            location.descriptions.iter().map(|entry| &entry.picture).chain([&location.picture]);
        names.flatten().map(move |name| (name.as_str(), blank().in_location(location.id)))
    });
    let of_endings = (adventure.endings.iter())
        .filter_map(move |ending| Some((ending.picture.as_deref()?, blank().in_ending(ending.id))));
    let of_rules = adventure.rules.iter().enumerate().flat_map(move |(index, rule)| {
        rule.effects.iter().filter_map(move |effect| {
            let Effect::Change(Change::Picture(name), _) = effect else { return None };
            Some((name.as_str(), Problem { rule: Some(RuleId(index)), ..blank() }))
        })
    });
    let mut seen = HashSet::new();
    let cover = adventure.about.cover.as_deref().map(|name| (name, blank()));
    of_locations
        .chain(of_endings)
        .chain(of_rules)
        .chain(cover)
        .filter(move |&(name, _)| seen.insert(name))
}
