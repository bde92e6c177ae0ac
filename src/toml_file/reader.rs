//! A serde deserializer over parsed TOML that forgives Lua's ambiguities and words its errors for
//! operators.

use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Unexpected, Visitor};
use toml::Value;

use super::BadValue;
use crate::text::did_you_mean;

pub(super) fn read<T: DeserializeOwned>(table: toml::Table) -> Result<T, BadValue> {
    T::deserialize(TomlValue(Value::Table(table)))
}

impl de::Error for BadValue {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = match found {
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Signed(value) => value.to_string(),
            Unexpected::Float(value) => format!("{value:?}"),
            Unexpected::Str(text) => format!("the text {text:?}"),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a table".to_owned(),
            other => other.to_string(),
        };
        Self::custom(format!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("unknown value {name:?}{}", remedy(name, known)))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("unknown key{}", remedy(name, known)))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::custom(format!("the key \"{name}\" is missing"))
    }
}

fn remedy(name: &str, known: &[&str]) -> String {
    let suggestion = did_you_mean(name, known);
    if suggestion.is_empty() && !known.is_empty() {
        format!("; use one of: {}", known.join(", "))
    } else {
        suggestion
    }
}

struct TomlValue(Value);

impl TomlValue {
    fn mismatch(&self, expected: &str) -> BadValue {
        let found = match &self.0 {
            Value::String(text) => Unexpected::Str(text),
            Value::Integer(value) => Unexpected::Signed(*value),
            Value::Float(value) => Unexpected::Float(*value),
            Value::Boolean(value) => Unexpected::Bool(*value),
            Value::Datetime(_) => Unexpected::Other("a date"),
            Value::Array(_) => Unexpected::Seq,
            Value::Table(_) => Unexpected::Map,
        };
        de::Error::invalid_type(found, &expected)
    }

    fn whole(&self, min: i128, max: i128) -> Result<i64, BadValue> {
        let value = match self.0 {
            Value::Integer(value) => Some(value),
            // The cast would saturate, and turn a larger number into a valid one.
            Value::Float(value) if value.fract() == 0.0 && value.abs() < i64::MAX as f64 => {
                Some(value as i64)
            }
            _ => None,
        };
        value
            .filter(|&value| (min..=max).contains(&value.into()))
            .ok_or_else(|| self.mismatch(&format!("a whole number from {min} to {max}")))
    }

    fn number(&self, max: f64) -> Result<f64, BadValue> {
        match self.0 {
            Value::Integer(value) => Ok(value as f64),
            // NaN fails every comparison, so it is refused with the infinities.
            Value::Float(value) if value.abs() <= max => Ok(value),
            Value::Float(_) => Err(self.mismatch("a finite number")),
            _ => Err(self.mismatch("a number")),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadValue> {
            visitor.visit_i64(self.whole(<$type>::MIN.into(), <$type>::MAX.into())?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for TomlValue {
    type Error = BadValue;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadValue> {
        match self.0 {
            Value::String(text) => visitor.visit_string(text),
            Value::Integer(value) => visitor.visit_i64(value),
            Value::Float(_) => visitor.visit_f64(self.number(f64::MAX)?),
            Value::Boolean(value) => visitor.visit_bool(value),
            Value::Datetime(date) => visitor.visit_string(date.to_string()),
            Value::Array(list) => visitor.visit_seq(List(list.into_iter().enumerate())),
            Value::Table(table) => visitor.visit_map(Entries {
                rest: table.into_iter(),
                current: None,
            }),
        }
    }

    whole_numbers! {
        deserialize_u8 u8 deserialize_u16 u16 deserialize_u32 u32 deserialize_u64 u64
        deserialize_i8 i8 deserialize_i16 i16 deserialize_i32 i32 deserialize_i64 i64
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadValue> {
        visitor.visit_f64(self.number(f32::MAX.into())?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadValue> {
        visitor.visit_f64(self.number(f64::MAX)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadValue> {
        visitor.visit_bool(
            self.0
                .as_bool()
                .ok_or_else(|| self.mismatch("true or false"))?,
        )
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadValue> {
        // TOML has no null: a value that is there is always `Some`.
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, BadValue> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadValue> {
        match &self.0 {
            Value::Array(_) => self.deserialize_any(visitor),
            // Lua cannot tell an empty list from an empty table.
            Value::Table(table) if table.is_empty() => {
                Self(Value::Array(Vec::new())).deserialize_any(visitor)
            }
            _ => Err(self.mismatch("a list")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, BadValue> {
        match &self.0 {
            Value::Array(list) if list.len() == len => self.deserialize_any(visitor),
            Value::Array(list) => Err(de::Error::custom(format!(
                "expected {len} values, found {}",
                list.len()
            ))),
            _ => Err(self.mismatch(&format!("a list of {len} values"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, BadValue> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BadValue> {
        match &self.0 {
            Value::Table(_) => self.deserialize_any(visitor),
            Value::Array(list) if list.is_empty() => {
                Self(toml::Table::new().into()).deserialize_any(visitor)
            }
            _ => Err(self.mismatch("a table")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, BadValue> {
        // Checked here, so that no struct needs `deny_unknown_fields`.
        let mut keys = self.0.as_table().into_iter().flat_map(toml::Table::keys);
        if let Some(key) = keys.find(|key| !fields.contains(&key.as_str())) {
            return Err(<BadValue as de::Error>::unknown_field(key, fields).under(key));
        }
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, BadValue> {
        match self.0 {
            Value::String(text) => {
                let known = variants
                    .iter()
                    .copied()
                    .find(|variant| variant.eq_ignore_ascii_case(&text));
                visitor.visit_enum(known.unwrap_or(&text).into_deserializer())
            }
            Value::Table(table) if table.len() == 1 => {
                let entries = Entries {
                    rest: table.into_iter(),
                    current: None,
                };
                visitor.visit_enum(de::value::MapAccessDeserializer::new(entries))
            }
            _ => Err(self.mismatch(&format!("one of: {}", variants.join(", ")))),
        }
    }

    serde::forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct identifier ignored_any
    }
}

struct List(std::iter::Enumerate<std::vec::IntoIter<Value>>);

impl<'de> de::SeqAccess<'de> for List {
    type Error = BadValue;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, BadValue> {
        let Some((index, value)) = self.0.next() else {
            return Ok(None);
        };
        seed.deserialize(TomlValue(value))
            .map(Some)
            .map_err(|error| error.under(index + 1))
    }
}

struct Entries {
    rest: toml::map::IntoIter<String, Value>,
    current: Option<(String, Value)>,
}

impl<'de> de::MapAccess<'de> for Entries {
    type Error = BadValue;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, BadValue> {
        self.current = self.rest.next();
        let Some((key, _)) = &self.current else {
            return Ok(None);
        };
        seed.deserialize(TomlValue(Value::String(key.clone())))
            .map(Some)
            .map_err(|error| error.under(key))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, BadValue> {
        let (key, value) = self
            .current
            .take()
            .ok_or_else(|| <BadValue as de::Error>::custom("a value has no key"))?;
        seed.deserialize(TomlValue(value))
            .map_err(|error| error.under(key))
    }
}
