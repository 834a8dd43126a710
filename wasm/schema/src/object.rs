//! Reads a struct from a JSON object alone.
//!
//! serde would also read each struct from an array of its fields in order. No zkgauge data is written
//! so, and that second reader would add several kB to every calculator link.

use serde::{Deserializer, de::Visitor, forward_to_deserialize_any};

pub struct ObjectOnly<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for ObjectOnly<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
