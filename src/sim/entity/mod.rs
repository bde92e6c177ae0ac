//! The kinds of entity: one list, and one [`Definition`] for each.

mod barricade;
mod definition;
mod dispatch;
mod drop;
mod node;
mod player;
mod resource;
mod scenery;
mod vehicle;
mod water_object;

pub(crate) use self::definition::{Capability, Definition};

/// Hands the list of kinds to a macro. The ids, the tables, the saved rows and the dispatch are all
/// made from it. A line is `module::Row by IdType in table`. New kinds go last.
macro_rules! entity_kinds {
    ($declare:ident) => {
        $declare! {
            /// A player, online or not.
            player::Player by PlayerId in players,
            /// A tree, rock or bush.
            resource::Resource by ResourceId in resources,
            /// Items lying on the ground.
            drop::Drop by DropId in drops,
            /// A gathering node.
            node::Node by NodeId in nodes,
            /// A placed barricade.
            building::Barricade by BarricadeId in barricades,
            /// A vehicle that barricades can ride on.
            vehicle::Vehicle by VehicleId in vehicles,
            /// A well, pump or fountain.
            water::WaterObject by WaterObjectId in water_objects,
            /// A box of water, safety or another property.
            scenery::Volume by VolumeId in volumes,
            /// A fixed obstacle, or a slot that takes a door or the like.
            scenery::Solid by SolidId in solids,
            /// A container that a mod has made.
            container::Container by ContainerId in containers,
        }
    };
}

pub(crate) use entity_kinds;
