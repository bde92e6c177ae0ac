//! Converts between the rules' types and plain data. Event fields, and the arguments and results of
//! API calls, all go through here.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;

use crate::sim::data::Data;
use crate::sim::state::State;

/// A value that mods can read.
pub(crate) trait Field {
    const TYPE: FieldType;
    fn to_data(&self, state: &State) -> Data;

    /// The same, for a value that is no longer needed. A text or a table then saves a copy.
    #[inline]
    fn into_data(self, state: &State) -> Data
    where
        Self: Sized,
    {
        self.to_data(state)
    }
}

/// A value that mods can supply.
pub(crate) trait Editable: Sized {
    /// The error ends a sentence that starts with the value's name: `must be a number, not "ten"`.
    fn from_data(data: &Data, state: &State) -> Result<Self, String>;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FieldType {
    /// The LuaLS type, without `[]` or `?`.
    pub(crate) name: &'static str,
    pub(crate) shape: Shape,
    pub(crate) list: bool,
    pub(crate) optional: bool,
}

/// As much of a type as can be checked at the line that writes the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Number,
    Text,
    Choice(&'static [&'static str]),
    Vector,
    /// May be edited in place, so it is read back after every handler.
    Table,
    Other,
}

impl FieldType {
    pub(crate) const fn new(name: &'static str, shape: Shape) -> FieldType {
        FieldType {
            name,
            shape,
            list: false,
            optional: false,
        }
    }

    pub(crate) fn is_table(self) -> bool {
        self.shape == Shape::Table
    }

    pub(crate) const fn plain(name: &'static str) -> FieldType {
        FieldType::new(name, Shape::Other)
    }
}

/// Lets mods read and write an enum as words: `choice!(Destination { Ground => "ground", Inventory
/// => "inventory" })`. Also gives it `name()`.
macro_rules! choice {
    ($type:ty { $($variant:ident => $word:literal),+ $(,)? }) => {
        impl $type {
            /// The word that mods, files and clients use.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }

            pub(crate) fn from_name(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant),)+ _ => None }
            }
        }

        impl $crate::sim::hook::Field for $type {
            const TYPE: $crate::sim::hook::FieldType = $crate::sim::hook::FieldType::new(
                "string",
                $crate::sim::hook::Shape::Choice(&[$($word),+]),
            );

            fn to_data(&self, _: &$crate::sim::state::State) -> $crate::sim::data::Data {
                $crate::sim::data::Data::text(self.name())
            }
        }

        impl $crate::sim::hook::Editable for $type {
            fn from_data(
                data: &$crate::sim::data::Data,
                _: &$crate::sim::state::State,
            ) -> Result<Self, String> {
                data.as_str().and_then(Self::from_name).ok_or_else(|| {
                    let words = [$($word),+];
                    let hint = $crate::text::did_you_mean(data.as_str().unwrap_or_default(), words);
                    data.mismatch(&format!("one of {}", words.join(", "))) + &hint
                })
            }
        }
    };
}

pub(crate) use choice;

/// Declares a struct that mods see as a table of the class `$class`. Reading it back, a missing
/// field is its default.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident as $class:literal {
        $($(#[doc = $doc:literal])+ $field:ident: $type:ty,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $name { $($(#[doc = $doc])+ pub $field: $type,)+ }

        impl $name {
            pub(crate) fn fields() -> Vec<$crate::sim::hook::FieldInfo> {
                use $crate::sim::hook::{Field, FieldInfo};
                vec![$(FieldInfo::new(
                    stringify!($field),
                    concat!($($doc),+),
                    <$type as Field>::TYPE,
                    None,
                ),)+]
            }
        }

        impl $crate::sim::hook::Field for $name {
            const TYPE: $crate::sim::hook::FieldType =
                $crate::sim::hook::FieldType::new($class, $crate::sim::hook::Shape::Table);

            fn to_data(&self, state: &$crate::sim::state::State) -> $crate::sim::data::Data {
                $crate::sim::data::Data::record([
                    $((stringify!($field), self.$field.to_data(state)),)+
                ])
            }
        }

        impl $crate::sim::hook::Editable for $name {
            fn from_data(
                data: &$crate::sim::data::Data,
                state: &$crate::sim::state::State,
            ) -> Result<Self, String> {
                data.expect_fields(&[$(stringify!($field)),+])?;
                Ok(Self {
                    $($field: data
                        .read::<Option<$type>>(stringify!($field), state)?
                        .unwrap_or_default(),)+
                })
            }
        }
    };
}

pub(crate) use record;

/// Declares how a type reads, and optionally how it is written.
macro_rules! field {
    (
        $type:ty, $name:literal, $shape:ident, |$this:ident| $to:expr
        $(, $wanted:literal, $pattern:pat $(if $guard:expr)? => $from:expr)?
    ) => {
        impl Field for $type {
            const TYPE: FieldType = FieldType::new($name, Shape::$shape);

            #[inline]
            fn to_data(&self, _: &State) -> Data {
                let $this = self;
                $to
            }
        }
        $(impl Editable for $type {
            #[inline]
            fn from_data(data: &Data, _: &State) -> Result<Self, String> {
                match data {
                    $pattern $(if $guard)? => Ok($from),
                    _ => Err(data.mismatch($wanted)),
                }
            }
        })?
    };
}

field!(bool, "boolean", Other, |b| Data::Bool(*b), "true or false", Data::Bool(b) => *b);
field!(
    f64, "number", Number, |n| Data::Number(*n),
    "a finite number", Data::Number(n) if n.is_finite() => *n
);
field!(
    Vec3, "vector", Vector, |v| Data::Vector(*v),
    "a finite vector, as from vector.create(x, y, z)", Data::Vector(v) if v.is_finite() => *v
);
field!(&'static str, "string", Text, |text| Data::text(*text));
field!(
    Cow<'static, str>, "string", Text, |text| Data::Text(text.clone()),
    "a string", Data::Text(text) => text.clone()
);
field!(
    Arc<str>, "string", Text, |text| Data::text(text.to_string()),
    "a string of at most 64 bytes", Data::Text(text) if text.len() <= 64 => Arc::from(&**text)
);
field!((), "nil", Other, |_unit| Data::Nil);
field!(
    f32, "number", Number, |n| Data::Number((*n).into()),
    "a finite number", Data::Number(n) if n.is_finite() =>
        n.clamp(f32::MIN.into(), f32::MAX.into()) as f32
);

/// Whole numbers truncate, and stop at the ends of their range instead of wrapping.
macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        field!(
            $type, "number", Number, |n| Data::Number(*n as f64),
            "a finite number", Data::Number(n) if n.is_finite() => *n as $type
        );
    )*};
}

whole_numbers!(u8, u16, u32, u64, usize, i16, i32, i64);

impl Field for String {
    const TYPE: FieldType = FieldType::new("string", Shape::Text);

    fn to_data(&self, _: &State) -> Data {
        Data::text(self.clone())
    }

    #[inline]
    fn into_data(self, _: &State) -> Data {
        Data::text(self)
    }
}

impl Field for Data {
    const TYPE: FieldType = FieldType::plain("any");

    fn to_data(&self, _: &State) -> Data {
        self.clone()
    }

    #[inline]
    fn into_data(self, _: &State) -> Data {
        self
    }
}

impl Editable for String {
    /// Text cut in the middle of a character is mended, since a player's name could provoke it.
    fn from_data(data: &Data, _: &State) -> Result<Self, String> {
        match data {
            Data::Text(text) => Ok(text.to_string()),
            Data::Bytes(bytes) => Ok(String::from_utf8_lossy(bytes).into_owned()),
            _ => Err(data.mismatch("a string")),
        }
    }
}

impl<T: Field> Field for Option<T> {
    const TYPE: FieldType = FieldType {
        optional: true,
        ..T::TYPE
    };

    #[inline]
    fn to_data(&self, state: &State) -> Data {
        self.as_ref()
            .map_or(Data::Nil, |value| value.to_data(state))
    }

    #[inline]
    fn into_data(self, state: &State) -> Data {
        self.map_or(Data::Nil, |value| value.into_data(state))
    }
}

impl<T: Editable> Editable for Option<T> {
    #[inline]
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        if matches!(data, Data::Nil) {
            Ok(None)
        } else {
            T::from_data(data, state).map(Some)
        }
    }
}

impl<T: Field> Field for Vec<T> {
    const TYPE: FieldType = FieldType {
        list: true,
        shape: Shape::Table,
        ..T::TYPE
    };

    fn to_data(&self, state: &State) -> Data {
        Data::List(self.iter().map(|value| value.to_data(state)).collect())
    }
}

impl<T: Editable> Editable for Vec<T> {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        let Data::List(items) = data else {
            return Err(data.mismatch("a list without gaps"));
        };
        let read = |(item, place)| {
            T::from_data(item, state).map_err(|cause| format!("entry {place} {cause}"))
        };
        items.iter().zip(1..).map(read).collect()
    }
}

impl Data {
    /// Reads the named field of a table; an error names the field.
    pub(crate) fn read<T: Editable>(&self, name: &str, state: &State) -> Result<T, String> {
        T::from_data(self.field(name), state).map_err(|cause| format!("field `{name}` {cause}"))
    }
}
