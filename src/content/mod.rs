//! Item, resource, node and loot definitions.
