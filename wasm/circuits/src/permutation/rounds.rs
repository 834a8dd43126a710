//! Round numbers: the cheapest that resist the attacks in the Poseidon2 paper (§3.2) and the
//! Gröbner basis attack of Ashur, Buschman and Mahzoun (ePrint 2023/537), plus the paper's margin.

use super::SECURITY_BITS;

const MARGIN_FULL_ROUNDS: usize = 2;
const MARGIN_PARTIAL_FACTOR: f64 = 1.075;

/// How many rounds of each kind an instance has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundNumbers {
    /// Half of them come before the partial rounds, half after.
    pub full: usize,
    /// Rounds with one S-box.
    pub partial: usize,
}

impl RoundNumbers {
    /// The secure numbers with the fewest S-boxes, for a field of `field_bits` bits.
    pub fn secure(field_bits: u32, width: usize, alpha: u32) -> Self {
        (4..100)
            .step_by(2)
            .filter_map(|full| {
                (1..500)
                    .map(|partial| Self { full, partial })
                    .find(|rounds| rounds.resists_attacks(field_bits, width, alpha))
            })
            .map(Self::with_margin)
            .min_by_key(|rounds| rounds.full * width + rounds.partial)
            .expect("the search range holds secure numbers for every width")
    }

    fn with_margin(self) -> Self {
        Self {
            full: self.full + MARGIN_FULL_ROUNDS,
            partial: (self.partial as f64 * MARGIN_PARTIAL_FACTOR).ceil() as usize,
        }
    }

    fn resists_attacks(self, field_bits: u32, width: usize, alpha: u32) -> bool {
        let (full, partial) = (self.full as f64, self.partial as f64);
        let (security, t, alpha) = (f64::from(SECURITY_BITS), width as f64, f64::from(alpha));
        let (bits, log_alpha) = (f64::from(field_bits), alpha.log2());

        let differential_reach = (bits - 1.0 - (alpha - 1.0) / 2.0).floor() * (t + 1.0);
        let statistical = full >= if security <= differential_reach { 6.0 } else { 10.0 };

        let degree_rounds = security.min(bits) / log_alpha;
        let interpolation = full + partial >= 1.0 + degree_rounds.ceil() + t.log(alpha).ceil();

        let groebner = full + partial >= degree_rounds
            && full + partial >= t - 1.0 + (security / (t + 1.0)).min(bits / 2.0) / log_alpha
            && (t - 1.0) * full + partial >= t - 2.0 + security / (2.0 * log_alpha);

        let rate = (t / 3.0).floor();
        let solving_degree = rate * full / 2.0 + partial + alpha;
        let variables = (full - 1.0) * t + partial + rate;
        let macaulay = || 2.0 * log2_binomial(variables + solving_degree, solving_degree);

        statistical && interpolation && groebner && macaulay().ceil() >= security
    }
}

fn log2_binomial(n: f64, k: f64) -> f64 {
    (1..=k as u32).map(f64::from).map(|i| ((n - k + i) / i).log2()).sum()
}
