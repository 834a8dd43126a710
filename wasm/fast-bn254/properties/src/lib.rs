//! Seeded property tests of fast-bn254 against arkworks. They are a library, so that the same code
//! runs under `cargo test` and, compiled to WASM with debug assertions, under Vitest.

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use wasm_bindgen::prelude::*;

mod curve;
mod field;
mod lanes;
mod msm;

macro_rules! properties {
    ($($name:ident: $property:expr,)*) => {
        /// The name of each property.
        #[wasm_bindgen]
        pub fn names() -> Vec<String> {
            vec![$(stringify!($name).into()),*]
        }

        /// Panics, or in WASM throws, unless the property holds.
        #[wasm_bindgen]
        pub fn check(name: &str, seed: u32) {
            if cfg!(target_arch = "wasm32") {
                std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
            }
            let rng = &mut ChaCha20Rng::seed_from_u64(seed.into());
            match name {
                $(stringify!($name) => $property(rng),)*
                _ => panic!("there is no property {name}"),
            }
        }

        $(#[test]
        fn $name() {
            check(stringify!($name), 0);
        })*
    };
}

properties! {
    scalar_field: field::operations::<zkgauge_fast_bn254::field::ScalarModulus, ark_bn254::Fr>,
    base_field: field::operations::<zkgauge_fast_bn254::field::BaseModulus, ark_bn254::Fq>,
    scalar_lanes: lanes::operations::<zkgauge_fast_bn254::field::ScalarModulus, ark_bn254::Fr>,
    base_lanes: lanes::operations::<zkgauge_fast_bn254::field::BaseModulus, ark_bn254::Fq>,
    quadratic: lanes::quadratic,
    constants: field::constants,
    fft: field::fft,
    group: curve::group,
    msm: msm::in_g1,
    msm_g2: msm::in_g2,
    split: msm::split,
    tables: msm::tables,
}
