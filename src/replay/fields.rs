//! The fields of rows that a recording knows of, and a serializer that leaves out all others.
//!
//! This is what lets a later Modgrove add a field to any row and still reproduce old recordings.
//! A field is named by its path from the kind of row, as in `player.inventory.slots.count`.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::ser::{self, Serialize, Serializer};

/// Format 1 did not list its fields, so they stand here. Each line is a path and what lies in it.
/// What is not listed, such as `header.random`, is taken whole.
const FORMAT_1: &str = include_str!("format-1-fields.txt");

/// The place above all fields, where a row's variant says which kind it is.
const ROOT: usize = 0;

/// A tree of field names.
#[derive(Clone)]
pub(super) struct Fields {
    nodes: RefCell<Vec<Node>>,
    mode: Mode,
    /// The paths learnt since they were last taken.
    news: RefCell<Vec<String>>,
}

#[derive(Clone, Default)]
struct Node {
    path: String,
    children: BTreeMap<String, usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Every field that is met becomes known.
    Recording,
    Replaying,
    /// Format 1 also hashed how many fields each struct has.
    ReplayingFormat1,
}

impl Fields {
    pub(super) fn for_recording() -> Fields {
        Fields::empty(Mode::Recording)
    }

    pub(super) fn for_replaying() -> Fields {
        Fields::empty(Mode::Replaying)
    }

    pub(super) fn of_format_1() -> Fields {
        let fields = Fields::empty(Mode::ReplayingFormat1);
        for (path, names) in FORMAT_1.lines().filter_map(|line| line.split_once(':')) {
            for name in names.split_whitespace() {
                fields.add(&format!("{path}.{name}"));
            }
        }
        fields
    }

    pub(super) fn add(&self, path: &str) {
        let mut node = ROOT;
        for name in path.split('.') {
            node = self
                .child(node, name)
                .unwrap_or_else(|| self.add_child(node, name));
        }
    }

    /// The paths that have become known since the last call.
    pub(super) fn take_news(&self) -> Vec<String> {
        self.news.take()
    }

    /// A row that serializes only its known fields.
    pub(super) fn of<'a, T: Serialize>(&'a self, row: &'a T) -> impl Serialize + 'a {
        Place {
            fields: self,
            node: ROOT,
        }
        .holding(row)
    }

    fn empty(mode: Mode) -> Fields {
        Fields {
            nodes: RefCell::new(vec![Node::default()]),
            mode,
            news: RefCell::default(),
        }
    }

    fn child(&self, node: usize, name: &str) -> Option<usize> {
        self.nodes.borrow()[node].children.get(name).copied()
    }

    fn add_child(&self, parent: usize, name: &str) -> usize {
        let mut nodes = self.nodes.borrow_mut();
        let child = nodes.len();
        let path = match parent {
            ROOT => name.to_owned(),
            _ => format!("{}.{name}", nodes[parent].path),
        };
        if self.mode == Mode::Recording {
            self.news.borrow_mut().push(path.clone());
        }
        nodes[parent].children.insert(name.to_owned(), child);
        nodes.push(Node {
            path,
            children: BTreeMap::new(),
        });
        child
    }
}

/// Where in a row the serializer is.
#[derive(Clone, Copy)]
struct Place<'a> {
    fields: &'a Fields,
    node: usize,
}

/// A value, or a serializer, at a place.
struct At<'a, T> {
    place: Place<'a>,
    inner: T,
}

impl<'a> Place<'a> {
    fn holding<T>(self, inner: T) -> At<'a, T> {
        At { place: self, inner }
    }

    /// The place of a field, unless it is to be left out.
    fn field(self, name: &str) -> Option<Place<'a>> {
        let node = match self.fields.child(self.node, name) {
            Some(known) => known,
            None if self.fields.mode == Mode::Recording => self.fields.add_child(self.node, name),
            None => return None,
        };
        Some(Place { node, ..self })
    }

    fn field_count(self) -> usize {
        match self.fields.mode {
            Mode::ReplayingFormat1 => self.fields.nodes.borrow()[self.node].children.len(),
            // A count would change as fields are learnt.
            Mode::Recording | Mode::Replaying => 0,
        }
    }

    fn is_taken_whole(self) -> bool {
        self.fields.mode == Mode::ReplayingFormat1 && self.field_count() == 0
    }
}

impl<T: Serialize + ?Sized> Serialize for At<'_, &T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.place.is_taken_whole() {
            return self.inner.serialize(serializer);
        }
        self.inner.serialize(self.place.holding(serializer))
    }
}

/// Methods whose arguments hold no fields.
macro_rules! plain_methods {
    ($($method:ident($($argument:ident: $type:ty),*);)*) => {$(
        fn $method(self, $($argument: $type),*) -> Result<S::Ok, S::Error> {
            self.inner.$method($($argument),*)
        }
    )*};
}

/// Methods that open a list or map, whose members stay at the same place.
macro_rules! opening_methods {
    ($($method:ident($($argument:ident: $type:ty),*) -> $open:ident;)*) => {$(
        type $open = At<'a, S::$open>;

        fn $method(self, $($argument: $type),*) -> Result<Self::$open, S::Error> {
            Ok(self.place.holding(self.inner.$method($($argument),*)?))
        }
    )*};
}

impl<'a, S: Serializer> Serializer for At<'a, S> {
    type Ok = S::Ok;
    type Error = S::Error;
    type SerializeStruct = At<'a, S::SerializeStruct>;
    type SerializeStructVariant = At<'a, S::SerializeStructVariant>;

    plain_methods! {
        serialize_bool(value: bool);
        serialize_i8(value: i8);
        serialize_i16(value: i16);
        serialize_i32(value: i32);
        serialize_i64(value: i64);
        serialize_i128(value: i128);
        serialize_u8(value: u8);
        serialize_u16(value: u16);
        serialize_u32(value: u32);
        serialize_u64(value: u64);
        serialize_u128(value: u128);
        serialize_f32(value: f32);
        serialize_f64(value: f64);
        serialize_char(value: char);
        serialize_str(value: &str);
        serialize_bytes(value: &[u8]);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(name: &'static str);
        serialize_unit_variant(name: &'static str, index: u32, variant: &'static str);
    }

    opening_methods! {
        serialize_seq(len: Option<usize>) -> SerializeSeq;
        serialize_map(len: Option<usize>) -> SerializeMap;
        serialize_tuple(len: usize) -> SerializeTuple;
        serialize_tuple_struct(name: &'static str, len: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: &'static str, index: u32, variant: &'static str, len: usize)
            -> SerializeTupleVariant;
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        self.inner.serialize_some(&self.place.holding(value))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        self.inner
            .serialize_newtype_struct(name, &self.place.holding(value))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let place = match self.place.node {
            ROOT => self.place.field(variant),
            _ => Some(self.place),
        };
        match place {
            Some(place) => {
                self.inner
                    .serialize_newtype_variant(name, index, variant, &place.holding(value))
            }
            None => self
                .inner
                .serialize_newtype_variant(name, index, variant, value),
        }
    }

    fn serialize_struct(
        self,
        name: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStruct, S::Error> {
        let count = self.place.field_count();
        Ok(self
            .place
            .holding(self.inner.serialize_struct(name, count)?))
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStructVariant, S::Error> {
        let count = self.place.field_count();
        let open = self
            .inner
            .serialize_struct_variant(name, index, variant, count)?;
        Ok(self.place.holding(open))
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

macro_rules! lists_and_maps {
    ($($open:ident: $($method:ident),+;)*) => {$(
        impl<S: ser::$open> ser::$open for At<'_, S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), S::Error> {
                self.inner.$method(&self.place.holding(value))
            })+

            fn end(self) -> Result<S::Ok, S::Error> {
                self.inner.end()
            }
        }
    )*};
}

lists_and_maps! {
    SerializeSeq: serialize_element;
    SerializeTuple: serialize_element;
    SerializeTupleStruct: serialize_field;
    SerializeTupleVariant: serialize_field;
    SerializeMap: serialize_key, serialize_value;
}

macro_rules! structs {
    ($($open:ident),*) => {$(
        impl<S: ser::$open> ser::$open for At<'_, S> {
            type Ok = S::Ok;
            type Error = S::Error;

            fn serialize_field<T: Serialize + ?Sized>(
                &mut self,
                name: &'static str,
                value: &T,
            ) -> Result<(), S::Error> {
                match self.place.field(name) {
                    Some(place) => self.inner.serialize_field(name, &place.holding(value)),
                    None => Ok(()),
                }
            }

            fn end(self) -> Result<S::Ok, S::Error> {
                self.inner.end()
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

#[cfg(test)]
mod tests {
    use serde::Serialize;

    use super::Fields;

    #[derive(Serialize)]
    #[serde(rename_all = "snake_case")]
    enum Row<T> {
        Chest(Vec<T>),
    }

    #[derive(Serialize)]
    struct Old {
        count: u32,
    }

    #[derive(Serialize)]
    struct New {
        label: &'static str,
        count: u32,
    }

    fn bytes(fields: &Fields, member: impl Serialize) -> Vec<u8> {
        rmp_serde::to_vec(&fields.of(&Row::Chest(vec![member]))).unwrap()
    }

    #[test]
    fn a_field_that_the_recording_lacks_is_left_out_and_the_others_still_count() {
        let recording = Fields::for_recording();
        let recorded = bytes(&recording, Old { count: 3 });
        let paths = recording.take_news();
        assert_eq!(paths, ["chest", "chest.count"]);

        let replaying = Fields::for_replaying();
        for path in paths.iter() {
            replaying.add(path);
        }
        let label = "Loot";
        assert_eq!(bytes(&replaying, New { label, count: 3 }), recorded);
        assert_ne!(bytes(&replaying, New { label, count: 4 }), recorded);
    }
}
