//! How much work a library does at a size, up to a constant factor.

use zkgauge_schema::{
    catalog::{self, Arguments, Growth, Operation},
    dataset::DatasetSeries,
    estimate::ConfigurationId,
};

/// For a curve that the catalogue lacks.
const USUAL_SCALAR_BITS: u32 = 255;

/// The cost of summing arkworks' `2^c` buckets, for each, in mixed additions. Signed digits fill half
/// of them, at two full additions each (16 multiplications against 11), and Weierstrass formulas add
/// the identity for nothing: that covers the empty half, and the first point into each of the rest.
const WEIERSTRASS_BUCKET: f64 = 16.0 / 11.0 - 0.5;
/// Edwards formulas have no such shortcut, so every bucket takes its two additions.
const EDWARDS_BUCKET: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub enum Work {
    Linear,
    Fft,
    /// Pippenger's method with the best window that the library allows.
    Buckets {
        bits: f64,
        widest_window: u32,
    },
    /// arkworks picks its window by a rule of thumb, and gives each thread whole windows or, in
    /// zkgauge's browser runs and since 0.5, a share of the points.
    Arkworks {
        bits: f64,
        window_threads: f64,
        shares: f64,
        bucket: f64,
    },
}

impl Work {
    pub fn of(
        operation: &Operation,
        [small_bits, _]: Arguments,
        id: &ConfigurationId,
        data: &DatasetSeries,
        cores: Option<u32>,
    ) -> Self {
        let curve = catalog::curve(&id.curve);
        let is_edwards = curve.is_some_and(|curve| curve.edwards == Some(true));
        let bucket = if is_edwards { EDWARDS_BUCKET } else { WEIERSTRASS_BUCKET };
        let bits = curve.map_or(USUAL_SCALAR_BITS, |c| c.scalar_bits).into();
        let threads = data.threads.or(cores).unwrap_or(1).into();
        let is_0_4 = data.library_version.as_ref().is_none_or(|version| version.starts_with("0.4"));
        let (library, _version) = id.library.split_once('@').unwrap_or((&id.library, ""));
        match (operation.growth, library) {
            (Growth::Plain | Growth::Linear | Growth::Table, _) => Self::Linear,
            (Growth::Fft, _) => Self::Fft,
            (Growth::Msm, _) if small_bits > 0 => {
                Self::Buckets { bits: small_bits.into(), widest_window: small_bits.min(16) }
            }
            (Growth::Msm, _) if !is_dense_msm(operation) => {
                Self::Buckets { bits, widest_window: 16 }
            }
            (Growth::Msm, "arkworks") if is_0_4 => {
                Self::Arkworks { bits, window_threads: threads, shares: 1.0, bucket }
            }
            (Growth::Msm, "arkworks") => {
                Self::Arkworks { bits, window_threads: 1.0, shares: threads, bucket }
            }
            (Growth::Msm, "curve25519-dalek" | "curve25519-dalek-ng") => {
                Self::Buckets { bits, widest_window: 8 }
            }
            (Growth::Msm, "gnark_crypto") => Self::Buckets { bits, widest_window: 16 },
            (Growth::Msm, "ffjavascript") => Self::Buckets { bits, widest_window: 17 },
            (Growth::Msm, _) => Self::Buckets { bits, widest_window: 22 },
        }
    }

    pub fn at(self, size: f64) -> f64 {
        let buckets = |window: u32| (1u64 << window) as f64;
        match self {
            Self::Linear => size,
            Self::Fft => size * size.log2().max(1.0),
            Self::Buckets { bits, widest_window } => (1..=widest_window)
                .map(|window| bits / f64::from(window) * (size + buckets(window)))
                .fold(f64::INFINITY, f64::min),
            Self::Arkworks { bits, window_threads, shares, bucket } => {
                let window = arkworks_window(size / shares);
                let rounds = ((bits / f64::from(window)).ceil() / window_threads).ceil();
                rounds * (size / shares + bucket * buckets(window))
            }
        }
    }

    /// The window at a size, for a library whose work jumps where that changes.
    pub fn window(self, size: f64) -> Option<u32> {
        match self {
            Self::Arkworks { shares, .. } => Some(arkworks_window(size / shares)),
            _ => None,
        }
    }

    pub fn jumps(self, from: f64, to: f64) -> bool {
        self.window(from) != self.window(to)
    }
}

/// Of full scalars and any points, which is the same code in either group.
pub fn is_dense_msm(operation: &Operation) -> bool {
    matches!(operation.id.as_str(), "msm_G1" | "msm_G2")
}

/// `ln n + 2`, with the logarithm rounded as ark-ec's `ln_without_floats` rounds it.
fn arkworks_window(size: f64) -> u32 {
    if size < 32.0 { 3 } else { (size.ceil() as u64).next_power_of_two().ilog2() * 69 / 100 + 2 }
}
