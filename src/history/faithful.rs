//! A serializer that stands between a section and its encoder, so that equal values give equal bytes
//! and no value is stored that would come back as another.

use std::any::type_name;

use serde::ser::{self, Error as _};
use serde::{Serialize, Serializer};

use crate::ordered;

/// Far past what can be read back. It only keeps a long linked list from overflowing the stack.
const MAX_DEPTH: u32 = 512;

/// A value, or a serializer, with what lies around it.
pub(super) struct Faithful<T> {
    inner: T,
    depth: u32,
    /// MessagePack writes `Some(x)` as `x`.
    is_in_some: bool,
}

impl<T> Faithful<T> {
    pub fn new(inner: T) -> Self {
        Self { inner, depth: 0, is_in_some: false }
    }

    fn nest<U>(&self, inner: U) -> Faithful<U> {
        Faithful { inner, depth: self.depth + 1, is_in_some: false }
    }
}

impl<T: Serialize> Serialize for Faithful<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { depth, is_in_some, .. } = *self;
        if depth > MAX_DEPTH {
            return Err(S::Error::custom("it is nested too deeply to be read back"));
        }
        self.inner.serialize(Faithful { inner: serializer, depth, is_in_some })
    }
}

/// Whether a collection's order differs from run to run. `parameters` is how many it has besides its
/// hasher, which its name leaves out if that is the default one.
fn has_random_order<T>(parameters: usize) -> bool {
    let name = type_name::<T>().trim_start_matches('&');
    if !name.starts_with("std::collections::hash::") && !name.starts_with("hashbrown::") {
        return false;
    }
    let mut depth = 0;
    let mut parts = name.split(|character| {
        depth += i32::from("<([".contains(character)) - i32::from(">)]".contains(character));
        character == ',' && depth == 1
    });
    parts.nth(parameters).is_none_or(|hasher| hasher.contains("RandomState"))
}

/// Any order would do, as long as it depends on nothing but the keys.
fn sorted<K: Serialize, V, E: ser::Error>(
    entries: impl Iterator<Item = (Faithful<K>, V)>,
) -> Result<impl Iterator<Item = (Faithful<K>, V)>, E> {
    let mut keys = Vec::new();
    let mut unsorted = Vec::new();
    for entry in entries {
        keys.push(rmp_serde::to_vec(&entry.0).map_err(E::custom)?);
        unsorted.push(Some(entry));
    }
    Ok(order_of(&keys).into_iter().filter_map(move |index| unsorted[index].take()))
}

/// Not generic, or every kind of list and map that a game stores would get its own copy of the sort.
fn order_of(keys: &[Vec<u8>]) -> Vec<usize> {
    let mut order: Vec<_> = (0..keys.len()).collect();
    ordered::sort_by_key(&mut order, |&index| &keys[index]);
    order
}

macro_rules! pass_on {
    ($($method:ident($($argument:ident: $kind:ty),*);)*) => {$(
        fn $method(self, $($argument: $kind),*) -> Result<S::Ok, S::Error> {
            self.inner.$method($($argument),*)
        }
    )*};
}

macro_rules! pass_on_compound {
    ($($method:ident($($argument:ident: $kind:ty),*) -> $compound:ident;)*) => {$(
        type $compound = Faithful<S::$compound>;

        fn $method(self, $($argument: $kind),*) -> Result<Self::$compound, S::Error> {
            let inner = self.inner.$method($($argument),*)?;
            Ok(Faithful { inner, depth: self.depth, is_in_some: false })
        }
    )*};
}

impl<S: Serializer> Faithful<S> {
    fn check_nil(&self) -> Result<(), S::Error> {
        let problem =
            "`Some(None)` or `Some(())` would come back as `None`; use an enum or a `bool`";
        if self.is_in_some { Err(S::Error::custom(problem)) } else { Ok(()) }
    }
}

impl<S: Serializer> Serializer for Faithful<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    pass_on! {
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
        serialize_unit_struct(name: &'static str);
        serialize_unit_variant(name: &'static str, index: u32, variant: &'static str);
    }

    pass_on_compound! {
        serialize_seq(length: Option<usize>) -> SerializeSeq;
        serialize_map(length: Option<usize>) -> SerializeMap;
        serialize_tuple(length: usize) -> SerializeTuple;
        serialize_tuple_struct(name: &'static str, length: usize) -> SerializeTupleStruct;
        serialize_struct(name: &'static str, length: usize) -> SerializeStruct;
        serialize_tuple_variant(name: &'static str, index: u32, variant: &'static str, length: usize)
            -> SerializeTupleVariant;
        serialize_struct_variant(name: &'static str, index: u32, variant: &'static str, length: usize)
            -> SerializeStructVariant;
    }

    fn serialize_none(self) -> Result<S::Ok, S::Error> {
        self.check_nil()?;
        self.inner.serialize_none()
    }

    fn serialize_unit(self) -> Result<S::Ok, S::Error> {
        self.check_nil()?;
        self.inner.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        let value = Faithful { is_in_some: true, ..self.nest(value) };
        self.inner.serialize_some(&value)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let value = Faithful { is_in_some: self.is_in_some, ..self.nest(value) };
        self.inner.serialize_newtype_struct(name, &value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        index: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let value = self.nest(value);
        self.inner.serialize_newtype_variant(name, index, variant, &value)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<S::Ok, S::Error> {
        let place = Faithful { depth: self.depth, ..Faithful::new(()) };
        let items = items.into_iter().map(|item| place.nest(item));
        if has_random_order::<I>(1) {
            let items = sorted::<_, _, S::Error>(items.map(|item| (item, ())))?;
            return self.inner.collect_seq(items.map(|(item, ())| item));
        }
        self.inner.collect_seq(items)
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Result<S::Ok, S::Error> {
        let place = Faithful { depth: self.depth, ..Faithful::new(()) };
        let entries = entries.into_iter().map(|(key, value)| (place.nest(key), place.nest(value)));
        if has_random_order::<I>(2) {
            return self.inner.collect_map(sorted::<_, _, S::Error>(entries)?);
        }
        self.inner.collect_map(entries)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

macro_rules! compounds {
    ($($compound:ident { $($method:ident($($key:ident)?)),* })*) => {$(
        impl<S: ser::$compound> ser::$compound for Faithful<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $(fn $method<T: Serialize + ?Sized>(
                &mut self,
                $($key: &'static str,)?
                value: &T,
            ) -> Result<(), S::Error> {
                let value = self.nest(value);
                self.inner.$method($($key,)? &value)
            })*

            fn end(self) -> Result<S::Ok, S::Error> {
                self.inner.end()
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}
