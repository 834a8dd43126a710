//! A halo2-base circuit that applies transfers to a balance, and hashes the result of each batch.
//!
//! The amounts are range-checked, which gives lookups and small values. Poseidon gives full-size
//! values. Each takes about half of the cells.

use halo2_base::{
    AssignedValue, Context,
    QuantumCell::Constant,
    gates::{
        GateInstructions, RangeChip, RangeInstructions,
        circuit::{BaseCircuitParams, builder::BaseCircuitBuilder},
        flex_gate::MultiPhaseThreadBreakPoints,
    },
    halo2_proofs::halo2curves::bn256::Fr,
    poseidon::hasher::{PoseidonHasher, spec::OptimizedPoseidonSpec},
};
use rand::{Rng, SeedableRng, rngs::StdRng};

pub const K: u32 = 15;
const LOOKUP_BITS: usize = 14;
const AMOUNT_BITS: usize = 64;
/// The lookups have one more advice column.
const GATE_COLUMNS: usize = 4;
/// These fill the columns to over 90%.
const BATCHES: usize = 14;
const TRANSFERS_IN_BATCH: usize = 40;
/// The rows that halo2 keeps for blinding.
const UNUSABLE_ROWS: usize = 9;

pub type Builder = BaseCircuitBuilder<Fr>;

/// What witness generation needs to know of the circuit's table.
pub struct Layout {
    pub columns: BaseCircuitParams,
    pub break_points: MultiPhaseThreadBreakPoints,
}

impl Layout {
    pub fn empty_circuit(&self) -> Builder {
        Builder::prover(self.columns.clone(), self.break_points.clone())
    }
}

pub struct Ledger {
    poseidon: OptimizedPoseidonSpec<Fr, 3, 2>,
}

impl Ledger {
    /// Derives the hash's constants.
    pub fn new() -> Self {
        Self { poseidon: OptimizedPoseidonSpec::new::<8, 57, 0>() }
    }

    /// The circuit with its constraints, from which keys are made.
    pub fn for_keys(&self) -> Builder {
        let mut builder = Builder::new(false)
            .use_k(K as usize)
            .use_lookup_bits(LOOKUP_BITS)
            .use_instance_columns(1);
        self.fill(&mut builder);
        let columns = builder.calculate_params(Some(UNUSABLE_ROWS));
        let cells = builder.statistics().gate.total_advice_per_phase[0];
        assert_eq!(columns.num_advice_per_phase, [GATE_COLUMNS], "there are {cells} cells");
        assert!(cells > (GATE_COLUMNS << K) * 9 / 10, "there are only {cells} cells");
        builder
    }

    /// The circuit with its witness alone.
    pub fn for_proof(&self, layout: &Layout) -> Builder {
        let mut builder = layout.empty_circuit();
        self.fill(&mut builder);
        builder
    }

    /// The last digest is the public input.
    fn fill(&self, builder: &mut Builder) {
        let mut rng = StdRng::seed_from_u64(0);
        let range = builder.range_chip();
        let ctx = builder.main(0);
        let mut hasher = PoseidonHasher::new(self.poseidon.clone());
        hasher.initialize_consts(ctx, range.gate());
        let mut digest = ctx.load_witness(Fr::from(rng.r#gen::<u64>()));
        let mut balance = ctx.load_witness(Fr::from(1 << 56));
        for _ in 0..BATCHES {
            for _ in 0..TRANSFERS_IN_BATCH {
                let amount = rng.r#gen::<u64>() >> rng.gen_range(16..48);
                balance = transfer(ctx, &range, balance, amount);
            }
            digest = hasher.hash_fix_len_array(ctx, range.gate(), &[digest, balance]);
        }
        builder.assigned_instances[0].push(digest);
    }
}

/// The balance after paying `amount` and a fee of 0.3%, or the same balance if it is too low.
fn transfer(
    ctx: &mut Context<Fr>,
    range: &RangeChip<Fr>,
    balance: AssignedValue<Fr>,
    amount: u64,
) -> AssignedValue<Fr> {
    let gate = range.gate();
    let amount = ctx.load_witness(Fr::from(amount));
    range.range_check(ctx, amount, AMOUNT_BITS);
    let scaled = gate.mul(ctx, amount, Constant(Fr::from(1003)));
    let (cost, _) = range.div_mod(ctx, scaled, 1000u32, AMOUNT_BITS + 10);
    let is_short = range.is_less_than(ctx, balance, cost, AMOUNT_BITS + 1);
    let rest = gate.sub(ctx, balance, cost);
    gate.select(ctx, balance, rest, is_short)
}
