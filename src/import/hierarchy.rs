//! `Level.hierarchy`: volumes, places, airdrop nodes and the list of terrain tiles.

use std::collections::BTreeSet;
use std::path::Path;

use glam::{Quat, Vec3, Vec4};
use uuid::Uuid;

use super::hierarchy_syntax::{self, Node};
use super::markers::Markers;
use super::objects::Object;
use crate::content::Reference;
use crate::problem::Problem;
use crate::sim::geometry::{Place, WORLD_RADIUS_METRES, degrees};
use crate::sim::map::{AirdropNode, Location};
use crate::sim::scenery::{Frame, Volume, VolumeKind};
use crate::sim::water::WaterType;

/// How many bad entries are named.
const MAX_WARNINGS: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Hierarchy {
    pub(super) markers: Markers,
    pub(super) objects: Vec<Object>,
    /// The terrain tiles that the game loads, if the file says.
    pub(super) tiles: Option<BTreeSet<(i32, i32)>>,
    /// What the map's pictures cover.
    pub(super) cartography: Option<Frame>,
}

/// Whatever is damaged gets a warning, and is left out.
pub(super) fn parse(path: &Path, text: &str, warnings: &mut Vec<Problem>) -> Hierarchy {
    let (root, mistake) = hierarchy_syntax::parse(text);
    let mut hierarchy = Hierarchy::default();
    let mut bad_entries = 0;
    for entry in root.list("Items").unwrap_or_default() {
        // A .NET class name. Its namespace differs with a map's age, so only its last word counts.
        let class = entry
            .text("Type")
            .unwrap_or_default()
            .split(',')
            .next()
            .unwrap_or_default();
        let kind = class.rsplit('.').next().unwrap_or_default().trim();
        let Some(item) = entry.get("Item") else {
            continue;
        };
        if let Err(cause) = hierarchy.add(kind, item) {
            bad_entries += 1;
            if bad_entries <= MAX_WARNINGS {
                let message = format!("this {kind} is left out: {cause}");
                warnings.push(Problem::warning(path, message).at_line(entry.line()));
            }
        }
    }
    if bad_entries > MAX_WARNINGS {
        let message = format!("{} more entries are left out", bad_entries - MAX_WARNINGS);
        warnings.push(Problem::warning(path, message));
    }
    if let Some((line, cause)) = mistake {
        let message = format!("{cause}; the rest is left out, so copy it from the map again");
        warnings.push(Problem::warning(path, message).at_line(line));
    }
    hierarchy
}

impl Hierarchy {
    fn add(&mut self, kind: &str, item: &Node<'_>) -> Result<(), String> {
        match kind {
            // Of several landscapes or cartography volumes, the game uses the first.
            "Landscape" if self.tiles.is_none() => self.tiles = Some(tiles(item)?),
            "CartographyVolume" if self.cartography.is_none() => {
                self.cartography = Some(frame(item)?);
            }
            "LocationDevkitNode" => self.markers.locations.push(Location {
                name: item.text("LocationName").unwrap_or_default().to_owned(),
                position: position(item)?,
                hidden: !flag(item, "IsVisibleOnMap", true)?,
            }),
            "AirdropDevkitNode" => {
                if let Some(table) = spawn_table(item)? {
                    self.markers.airdrop_nodes.push(AirdropNode {
                        position: position(item)?,
                        table,
                    });
                }
            }
            "DevkitHierarchyWorldObject" => {
                let guid = item
                    .text("GUID")
                    .and_then(|text| Uuid::try_parse(text).ok());
                if guid.is_some_and(|guid| !guid.is_nil()) {
                    self.objects.push(Object {
                        position: position(item)?,
                        guid,
                        id: 0,
                    });
                }
            }
            _ => self.markers.volumes.extend(volume(kind, item)?),
        }
        Ok(())
    }
}

/// Gives nothing for a type that Modgrove has no use for.
fn volume(kind: &str, item: &Node<'_>) -> Result<Option<Volume>, String> {
    let kind = match kind {
        "WaterVolume" => VolumeKind::Water,
        "SafezoneVolume" => VolumeKind::Safezone,
        "PlayerClipVolume" => VolumeKind::Clip,
        "KillVolume" => VolumeKind::Kill,
        "DeadzoneVolume" => VolumeKind::Deadzone,
        _ => return Ok(None),
    };
    let frame = frame(item)?;
    let mut volume = match word(item, "Shape").as_deref() {
        None | Some("box") => Volume::new(kind, frame),
        Some("sphere") => Volume::sphere(kind, frame.center, frame.size.max_element() / 2.0),
        Some(other) => return Err(format!("Shape must be Box or Sphere, not {other:?}")),
    };
    let effects = &mut volume.effects;
    match kind {
        VolumeKind::Water => volume.water_type = water_type(item)?,
        VolumeKind::Safezone => {
            let no_weapons = flag(item, "No_Weapons", true)?;
            effects.allow_weapons = !no_weapons;
            effects.allow_damage = !flag(item, "No_Incoming_Damage", no_weapons)?;
            volume.allow_building = !flag(item, "No_Buildables", true)?;
        }
        VolumeKind::Clip => effects.block_players = flag(item, "Block_Player", true)?,
        VolumeKind::Kill => effects.kill_players = flag(item, "Kill_Players", false)?,
        _ => {
            effects.full_suit = word(item, "Deadzone_Type").as_deref() == Some("fullsuitradiation");
            effects.radiation = rate(item, "UnprotectedRadiationPerSecond", effects.radiation)?;
            effects.damage = rate(item, "UnprotectedDamagePerSecond", effects.damage)?;
        }
    }
    Ok(Some(volume))
}

fn water_type(item: &Node<'_>) -> Result<WaterType, String> {
    match word(item, "Water_Type").as_deref() {
        Some("clean") => Ok(WaterType::Clean),
        None | Some("salty") => Ok(WaterType::Salty),
        Some("dirty") => Ok(WaterType::Dirty),
        Some(other) => Err(format!(
            "Water_Type must be CLEAN, SALTY or DIRTY, not {other:?}"
        )),
    }
}

fn tiles(item: &Node<'_>) -> Result<BTreeSet<(i32, i32)>, String> {
    let mut places = BTreeSet::new();
    for tile in item.list("Tiles").unwrap_or_default() {
        // Tiles lie on a flat grid, whose Y is the world's z.
        let [x, z] = numbers(tile, "Coord", ["X", "Y"])?;
        places.insert((x as i32, z as i32));
    }
    Ok(places)
}

/// Zero, as an id or a GUID, is none.
fn spawn_table(item: &Node<'_>) -> Result<Option<Reference>, String> {
    let text = item.text("SpawnTable_ID").unwrap_or("0").trim();
    if let Ok(guid) = Uuid::try_parse(text) {
        return Ok((!guid.is_nil()).then(|| Reference::Name(guid.simple().to_string())));
    }
    match text.parse::<u16>() {
        Ok(id) => Ok((id != 0).then_some(Reference::Id(id.into()))),
        Err(_) => Err("SpawnTable_ID must be an id or a GUID".to_owned()),
    }
}

fn position(item: &Node<'_>) -> Result<Vec3, String> {
    let position = Vec3::from(numbers(item, "Position", ["X", "Y", "Z"])?);
    Place::new(position)
        .map(Place::get)
        .ok_or_else(|| format!("{position} is outside the world"))
}

fn frame(item: &Node<'_>) -> Result<Frame, String> {
    // A scale can be negative, which only mirrors the volume.
    let size = Vec3::from(numbers(item, "Scale", ["X", "Y", "Z"])?).abs();
    // A quaternion here, where the binary files hold angles.
    let turn = Vec4::from(numbers(item, "Rotation", ["X", "Y", "Z", "W"])?);
    Ok(Frame {
        center: position(item)?,
        size: size.min(Vec3::splat(2.0 * WORLD_RADIUS_METRES)),
        rotation: degrees(turn.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)),
    })
}

fn numbers<const N: usize>(
    item: &Node<'_>,
    key: &str,
    parts: [&str; N],
) -> Result<[f32; N], String> {
    let mut numbers = [0.0; N];
    for (slot, part) in numbers.iter_mut().zip(parts) {
        let text = item.get(key).and_then(|table| table.text(part));
        *slot = text
            .and_then(number)
            .ok_or_else(|| format!("{key} {part} must be a number"))?;
    }
    Ok(numbers)
}

fn rate(item: &Node<'_>, key: &str, default: f32) -> Result<f32, String> {
    let Some(text) = item.text(key) else {
        return Ok(default);
    };
    number(text)
        .map(|rate| rate.max(0.0))
        .ok_or_else(|| format!("{key} must be a number"))
}

fn number(text: &str) -> Option<f32> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite())
}

fn flag(item: &Node<'_>, key: &str, default: bool) -> Result<bool, String> {
    match word(item, key).as_deref() {
        None => Ok(default),
        Some("true" | "t" | "y" | "1") => Ok(true),
        Some("false" | "f" | "n" | "0") => Ok(false),
        Some(_) => Err(format!("{key} must be true or false")),
    }
}

fn word(item: &Node<'_>, key: &str) -> Option<String> {
    item.text(key).map(|text| text.trim().to_lowercase())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn entry(kind: &str, scale: [f32; 3], turn: Quat, keys: &str) -> String {
        let [x, y, z] = scale;
        let [i, j, k, w] = turn.to_array();
        format!(
            "{{\n'Type' 'Some.Where.{kind}, Assembly, Version=0.0'\n'Item'\n{{\n\
             'Position' {{ 'X' '1' 'Y' '-4.3E-08' 'Z' '3' }}\n\
             'Rotation' {{ 'X' '{i}' 'Y' '{j}' 'Z' '{k}' 'W' '{w}' }}\n\
             'Scale' {{ 'X' '{x}' 'Y' '{y}' 'Z' '{z}' }}\n{keys}\n}}\n}}\n"
        )
    }

    fn plain(kind: &str, keys: &str) -> String {
        entry(kind, [2.0, -8.0, 4.0], Quat::IDENTITY, keys)
    }

    fn file(entries: &[String]) -> String {
        format!("'Items'\n[\n{}]", entries.concat()).replace('\'', "\"")
    }

    fn read(text: &str) -> (Hierarchy, Vec<Problem>) {
        let mut warnings = Vec::new();
        (parse(Path::new("h"), text, &mut warnings), warnings)
    }

    #[test]
    fn each_type_has_its_defaults_and_a_bad_entry_costs_only_itself() {
        let (read, warnings) = read(&file(&[
            plain("WaterVolume", "'Shape' 'Cone'"),
            plain("SafezoneVolume", "'Shape' 'Sphere'\n'No_Weapons' 'false'"),
            plain("KillVolume", ""),
            plain("PlayerClipVolume", ""),
            plain("AirdropDevkitNode", "'SpawnTable_ID' '0'"),
            plain("AirdropDevkitNode", "'SpawnTable_ID' '541'"),
            plain("Landscape", "'Tiles' [ { 'Coord' { 'X' '-1' 'Y' '2' } } ]"),
            plain("Landscape", "'Tiles' [ ]"),
            plain("FoliageVolume", "'Shape' 'Cone'"),
        ]));
        let [safezone, kill, clip] = &read.markers.volumes[..] else {
            panic!()
        };
        assert_eq!(
            (safezone.radius, safezone.allow_building),
            (Some(4.0), false)
        );
        assert!(safezone.effects.allow_weapons && safezone.effects.allow_damage);
        assert!(!kill.effects.kill_players && clip.effects.block_players);
        assert_eq!(read.markers.airdrop_nodes.len(), 1);
        assert_eq!(read.tiles, Some([(-1, 2)].into()));
        assert_eq!(
            warnings
                .iter()
                .map(|warning| warning.line)
                .collect::<Vec<_>>(),
            [Some(3)]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_box_holds_its_turned_corners(
            scale in [1.0..90f32, -90.0..-1f32, 1.0..90f32],
            axis in [-3.0..3f32, -3.0..3f32, -3.0..3f32],
        ) {
            let turn = Quat::from_scaled_axis(axis.into());
            let (read, _) = read(&file(&[entry("WaterVolume", scale, turn, "")]));
            let volume = &read.markers.volumes[0];
            let corner = turn * Vec3::from(scale) / 2.0;
            prop_assert!(volume.collider().contains(volume.frame.center + corner * 0.97));
            prop_assert!(!volume.collider().contains(volume.frame.center + corner * 1.03));
        }

        #[test]
        fn a_cut_file_keeps_its_whole_entries_and_warns_once(cut: prop::sample::Index) {
            let volume = plain("DeadzoneVolume", "'Deadzone_Type' 'FullSuitRadiation'");
            let text = file(&vec![volume; 3]);
            let text = &text[..10 + cut.index(text.len() - 10)];
            let (read, warnings) = read(text);
            prop_assert_eq!(read.markers.volumes.len(), text.matches("\n}\n}").count());
            prop_assert!(warnings.len() == 1 && warnings[0].line.is_some());
        }
    }
}
