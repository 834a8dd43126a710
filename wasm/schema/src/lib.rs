//! The only definition of zkgauge's data. TypeScript types and the JSON Schema are generated from it.
//!
//! - A **record** is one run on one machine, wherever it came from.
//! - A **series** is one operation of one library on one curve, at one thread count, over sizes.
//! - A **configuration** is a curve, a library and a machine: what a formula is priced on.
//! - The **dataset** is the configurations that a set of records gives.
//! - A **statement** is what is proved, and a **circuit** is its shape for one kind of prover.
//! - A **prover** is a program of one proof system, over a range of versions.
//! - A **cost** is what one prover takes for one circuit on one machine.

/// Declares data types: serialised with absent options left out, and exported to TypeScript.
macro_rules! data {
    ($($(#[$meta:meta])* pub struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident $(?: $optional:ty)? $(: $required:ty)?,)*
    })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "export", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
        #[cfg_attr(not(feature = "export"), serde(remote = "Self"))]
        #[serde(deny_unknown_fields)]
        pub struct $name {$(
            $(#[$field_meta])*
            $(#[serde(default, skip_serializing_if = "Option::is_none")] pub $field: Option<$optional>,)?
            $(pub $field: $required,)?
        )*}

        #[cfg(not(feature = "export"))]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        #[cfg(not(feature = "export"))]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize(crate::object::ObjectOnly(deserializer))
            }
        }
    )*};
}

/// Declares enumerations that are written as `snake_case` words.
macro_rules! words {
    ($($(#[$meta:meta])* pub enum $name:ident { $($variants:tt)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "export", derive(ts_rs::TS, schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variants)* }
    )*};
}

pub mod catalog;
pub mod circuit;
pub mod cost;
pub mod count;
pub mod dataset;
pub mod estimate;
pub mod message;
#[cfg(not(feature = "export"))]
mod object;
pub mod paper;
pub mod prover;
pub mod record;
pub mod statistics;
pub mod validate;
