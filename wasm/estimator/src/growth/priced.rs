//! The price of one call, with what it rests on.

use zkgauge_schema::{catalog::Arguments, estimate::Basis};

use crate::store::Series;

/// One call of an operation.
#[derive(Clone, Copy)]
pub struct Priced<'a> {
    pub series: &'a Series,
    /// The number of the pricer that gave it.
    pub pricer: usize,
    /// After padding.
    pub size: f64,
    pub arguments: Arguments,
    pub ns: f64,
    pub basis: Basis,
    /// The factor between the size and the nearest end of the measured range; 1 inside it.
    pub beyond: f64,
    /// Half the 90% interval, as a logarithm.
    pub width: f64,
    /// The same, of the error that all calls share where the user's own machine has unknown cores.
    pub cores_width: f64,
    /// The physical cores that it was measured on and that it is for, if they differ.
    pub rescaled: Option<(f64, f64)>,
}
