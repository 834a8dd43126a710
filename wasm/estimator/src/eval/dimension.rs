//! The algebra of units: which products and quotients have a meaning.

use std::fmt;

use zkgauge_schema::estimate::Unit;

/// A unit, or a rate of one unit per another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dimension {
    pub unit: Unit,
    pub per: Unit,
}

impl Dimension {
    pub fn of(unit: Unit) -> Self {
        Self { unit, per: Unit::Count }
    }

    pub fn inverse(self) -> Self {
        Self { unit: self.per, per: self.unit }
    }

    /// Nothing, where the product would have two units above or below the line.
    pub fn times(self, other: Self) -> Option<Self> {
        let cancel =
            |above, below| if above == below { (Unit::Count, Unit::Count) } else { (above, below) };
        let ((a, d), (c, b)) = (cancel(self.unit, other.per), cancel(other.unit, self.per));
        let single = |x: Unit, y: Unit| (x.min(y) == Unit::Count).then_some(x.max(y));
        Some(Self { unit: single(a, c)?, per: single(b, d)? })
    }
}

impl fmt::Display for Dimension {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let noun = |unit| match unit {
            Unit::Count => "count",
            Unit::Time => "time",
            Unit::Bytes => "bytes",
            Unit::Gas => "gas",
            Unit::Money => "money",
        };
        match self.per {
            Unit::Count => formatter.write_str(noun(self.unit)),
            per => write!(formatter, "{} per {}", noun(self.unit), noun(per)),
        }
    }
}
