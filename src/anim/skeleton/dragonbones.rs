//! Imports the JSON of DragonBones 5.x, which LoongBones writes too.

mod atlas;
mod rig;
mod schema;
mod skins;
mod timelines;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use self::atlas::Atlas;
use self::schema::{ArmatureSource, Document};
use super::armature::{Contents, Data, Picture, find};
use crate::assets::File;
use crate::error::{Result, invalid};

/// Of bones, of slots and of skins, in each armature.
const MAX_PARTS: usize = 1024;
/// Of all that keys and meshes hold, in a whole file. A key can leave most of that unwritten.
const MAX_NUMBERS: usize = 1 << 24;
const MAX_NESTING: usize = 8;
/// With those of every skeleton that is nested in it.
const MAX_SLOTS_SHOWN: usize = 1 << 16;

/// What all the parts of an import share.
struct Import<'a> {
    atlas: Atlas,
    armatures: Names<'a>,
    frame_rate: f32,
    numbers: usize,
    warnings: BTreeSet<String>,
}

/// The place of each name in a list. Of two that are alike, the first counts.
struct Names<'a>(FxHashMap<&'a str, usize>);

impl<'a> Names<'a> {
    fn of(names: impl DoubleEndedIterator<Item = &'a String> + ExactSizeIterator) -> Self {
        Self(
            names
                .map(String::as_str)
                .enumerate()
                .rev()
                .map(|(index, name)| (name, index))
                .collect(),
        )
    }

    fn get(&self, name: &str) -> Option<usize> {
        self.0.get(name).copied()
    }

    fn require(&self, what: &str, name: &str) -> Result<usize> {
        self.get(name).ok_or_else(|| invalid!("there is no {what} `{name}`"))
    }
}

pub(super) fn read(file: &File) -> Result<Contents> {
    if file.bytes().starts_with(b"DBDT") {
        return Err(invalid!("this is DragonBones' binary form; export it as JSON"));
    }
    let document: Document = file.parse()?;
    if document.armature.is_empty() {
        return Err(invalid!(
            "there is no `armature`; is this the `_ske.json` that DragonBones exports?"
        ));
    }
    if ![&document.version, &document.compatible_version].iter().any(|it| it.starts_with("5.")) {
        return Err(invalid!(
            "it is of version {}; export it as DragonBones 5.5",
            document.version
        ));
    }
    let names = document.armature.iter().map(|armature| &armature.name);
    let chosen =
        if file.part().is_empty() { 0 } else { find("armature", &file.part(), names.clone())? };
    let mut import = Import {
        atlas: Atlas::beside(file)?,
        armatures: Names::of(names),
        frame_rate: document.frame_rate,
        numbers: 0,
        warnings: BTreeSet::new(),
    };
    let mut armatures = Vec::new();
    for source in &document.armature {
        armatures.push(
            import
                .armature(source)
                .map_err(|cause| invalid!("armature `{}`: {cause}", source.name))?,
        );
    }
    check_nesting(&armatures)?;
    for warning in &import.warnings {
        log::warn!("{}: {warning}", file.path().display());
    }
    Ok(Contents { armatures, chosen, warnings: import.warnings.into_iter().collect() })
}

impl Import<'_> {
    fn armature(&mut self, source: &ArmatureSource) -> Result<Data> {
        if [source.bone.len(), source.slot.len(), source.skin.len()].into_iter().max()
            > Some(MAX_PARTS)
        {
            return Err(invalid!("it may have {MAX_PARTS} bones, and as many slots and skins"));
        }
        let mut data = Data { name: source.name.clone(), ..Data::default() };
        self.add_bones(source, &mut data)?;
        self.add_slots(source, &mut data)?;
        self.add_skins(source, &mut data)?;
        self.add_animations(source, &mut data)?;
        Ok(data)
    }

    fn warn(&mut self, unsupported: impl std::fmt::Display) {
        self.warnings.insert(format!("not supported: {unsupported}"));
    }

    fn spend(&mut self, numbers: usize) -> Result<()> {
        self.numbers = self.numbers.saturating_add(numbers);
        if self.numbers > MAX_NUMBERS {
            return Err(invalid!(
                "the keys and meshes are past the limit of {MAX_NUMBERS} numbers"
            ));
        }
        Ok(())
    }
}

/// Counts how many slots each armature can show, a level of nesting at a time. Without a ring, that settles.
fn check_nesting(armatures: &[Data]) -> Result<()> {
    let mut counts = vec![0; armatures.len()];
    for _ in 0..MAX_NESTING + 2 {
        let count_of = |data: &Data| {
            let most_in = |slot: usize| {
                let displays = data.skins.iter().flat_map(|skin| &skin.displays[slot]).flatten();
                displays
                    .map(
                        |it| {
                            if let Picture::Nested(inner, _) = it.picture {
                                counts[inner]
                            } else {
                                0
                            }
                        },
                    )
                    .max()
            };
            (0..data.slots.len()).map(|slot| 1 + most_in(slot).unwrap_or(0)).sum::<usize>()
        };
        let deeper: Vec<usize> = armatures.iter().map(count_of).collect();
        if deeper.iter().any(|&count| count > MAX_SLOTS_SHOWN) {
            break;
        }
        if std::mem::replace(&mut counts, deeper) == counts {
            return Ok(());
        }
    }
    Err(invalid!(
        "armatures may be nested {MAX_NESTING} deep, with {MAX_SLOTS_SHOWN} slots in all, and not in themselves"
    ))
}
