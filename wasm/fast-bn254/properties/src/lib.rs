//! Seeded property tests of fast-bn254 against arkworks and stock halo2. They are a library, so
//! that the same code runs under `cargo test` and, compiled to WASM with debug assertions, under
//! Vitest.

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use wasm_bindgen::prelude::*;

mod curve;
mod field;
mod halo2;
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
    halo2_coverage: halo2::coverage::every_feature_is_drawn,
    halo2_first_hundred: halo2::proofs::hundred::<0>,
    halo2_second_hundred: halo2::proofs::hundred::<1>,
    halo2_third_hundred: halo2::proofs::hundred::<2>,
    halo2_fourth_hundred: halo2::proofs::hundred::<3>,
    halo2_fifth_hundred: halo2::proofs::hundred::<4>,
    halo2_blinded_messages: halo2::blinding::messages,
    halo2_blinded_cells: halo2::blinding::cells,
    halo2_refused_instances: halo2::refusals::instances,
    halo2_refused_rotations: halo2::refusals::rotations,
    halo2_refused_sizes: halo2::refusals::sizes,
    halo2_refused_witnesses: halo2::refusals::witnesses,
}
