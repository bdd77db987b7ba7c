//! The layout of a save is the file `tests/save-layout.txt`. This test fails if the program's types would read or
//! write anything else, so that a change to one of them cannot change the format unnoticed.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer};

use super::Contents;

type Visited<'de, V> = Result<<V as Visitor<'de>>::Value, Error>;
/// The fields of a struct, or the variants of an enum.
type Names = &'static [&'static str];

/// What is found at one place in the layout.
#[derive(Default)]
struct Found {
    kind: String,
    /// The Rust type of a struct or an enum, which is written out only once.
    rust_type: Option<&'static str>,
    parts: Vec<String>,
}

/// Follows a path of part numbers into a type, notes what is there, and stops. With no path it makes up any value.
#[derive(Clone, Copy)]
struct Probe<'a>(Option<&'a [usize]>, &'a RefCell<Found>);

impl<'a> Probe<'a> {
    /// The part to go into, if this is on the path.
    fn at<T>(self, kind: &str, parts: &[impl ToString]) -> Result<Option<usize>, Error> {
        if self.0 == Some(&[]) {
            let rust_type = ["struct", "enum"].contains(&kind).then(std::any::type_name::<T>);
            let parts = parts.iter().map(ToString::to_string).collect();
            *self.1.borrow_mut() = Found { kind: kind.to_owned(), rust_type, parts };
            return Err(de::Error::custom("found"));
        }
        Ok(self.0.map(|path| path[0]))
    }

    fn part(self, part: usize) -> Self {
        Self(self.0.filter(|path| path[0] == part).map(|path| &path[1..]), self.1)
    }

    fn fields<'de, V: Visitor<'de>>(self, kind: &str, names: Names, visitor: V) -> Visited<'de, V> {
        let only = self.at::<V::Value>(kind, names)?;
        let fields = (0..names.len()).filter(|&at| only.is_none_or(|only| only == at));
        visitor.visit_map(MapDeserializer::new(fields.map(|at| (names[at], self.part(at)))))
    }
}

impl<'de> IntoDeserializer<'de> for Probe<'_> {
    type Deserializer = Self;
    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! values {
    ($($method:ident $kind:literal $visit:ident($($value:expr)?)),+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
            self.at::<()>($kind, &[""; 0])?;
            visitor.$visit($($value)?)
        }
    )+};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    values! {
        deserialize_any "number" visit_u64(1), deserialize_f32 "decimal" visit_f64(1.0), deserialize_f64 "decimal" visit_f64(1.0),
        deserialize_bool "bool" visit_bool(false), deserialize_string "text" visit_str(""), deserialize_str "text" visit_str(""),
        deserialize_unit "()" visit_unit()
    }

    serde::forward_to_deserialize_any! { i8 i16 i32 i64 u8 u16 u32 u64 char bytes byte_buf unit_struct identifier ignored_any }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        if self.at::<()>("option", &["some"])?.is_some() {
            visitor.visit_some(self.part(0))
        } else {
            visitor.visit_none()
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        let item = self.at::<()>("list", &["item"])?.map(|_| self.part(0));
        visitor.visit_seq(SeqDeserializer::new(item.into_iter()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        let entry = self.at::<()>("map", &["key", "value"])?.map(|_| (self.part(0), self.part(1)));
        visitor.visit_map(MapDeserializer::new(entry.into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Visited<'de, V> {
        self.at::<()>("tuple", &(0..length).collect::<Vec<_>>())?;
        visitor.visit_seq(SeqDeserializer::new((0..length).map(|at| self.part(at))))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Visited<'de, V> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Visited<'de, V> {
        self.at::<()>("tuple", &[0])?;
        visitor.visit_newtype_struct(self.part(0))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Visited<'de, V> {
        self.fields("struct", names, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: Names, visitor: V) -> Visited<'de, V> {
        let at = self.at::<V::Value>("enum", names)?.unwrap_or(0);
        visitor.visit_enum(Variant(names[at], self.part(at)))
    }
}

struct Variant<'a>(&'static str, Probe<'a>);

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Probe<'a>), Error> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.0))?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.at::<()>("-", &[""; 0]).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Visited<'de, V> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Visited<'de, V> {
        self.fields("fields", names, visitor)
    }
}

/// Describes the place at `path`. Each struct and enum gets a line in `types`, under the name of the first place it is met.
fn describe(path: &[usize], place: &str, types: &mut BTreeMap<&str, (String, String)>) -> String {
    let found = RefCell::default();
    let stopped = Contents::deserialize(Probe(Some(path), &found)).err();
    let Found { kind, rust_type, parts } = found.into_inner();
    assert!(!kind.is_empty(), "{place} cannot be reached: {stopped:?}");
    if let Some(known) = rust_type.and_then(|name| types.get(name)) {
        return format!("<{}>", known.0);
    }
    types.extend(rust_type.map(|name| (name, (place.to_owned(), String::new()))));
    let is_named = rust_type.is_some() || kind == "fields";
    let parts = parts.iter().enumerate().map(|(at, part)| {
        let within = if is_named || parts.len() > 1 { format!("{place}.{part}") } else { place.to_owned() };
        let inside = describe(&[path, &[at]].concat(), &within, types);
        if is_named { format!("{part} {inside}") } else { inside }
    });
    let parts: Vec<_> = parts.collect();
    match rust_type {
        Some(name) => {
            types
                .insert(name, (place.to_owned(), format!("{place}: {kind}\n    {}\n", parts.join("\n    "))));
            format!("<{place}>")
        }
        None if parts.is_empty() => kind,
        None => format!("{kind}({})", parts.join(", ")),
    }
}

#[test]
fn the_types_have_the_layout_of_the_present_format() {
    let mut types = BTreeMap::new();
    describe(&[], "battle", &mut types);
    let layout: String = types.into_values().collect::<BTreeMap<_, _>>().into_values().collect();
    let kept =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/save-layout.txt")).unwrap();
    if !layout.lines().eq(kept.lines()) {
        let path = std::env::temp_dir().join("sandtable-layout.txt");
        std::fs::write(&path, layout).unwrap();
        panic!(
            "The layout of a save has changed, and is now {}. See \"Saves\" in docs/architecture.md.",
            path.display()
        );
    }
}
