//! Single operations that only the harness has. Each is checked through the additions and
//! multiplications, whose own benchmarks check them against big integers.

use std::{
    hint::black_box,
    ops::{Add, Mul},
};

use zkgauge_bench_core::{
    BenchError, Benchmark,
    arithmetic::{Points, Scalars, pairing::multiples, random_scalars, repeated, require, seeded},
};

use crate::suite::Suite;

/// As in the browser's benchmarks: too many for a branch predictor, few enough for the L2 cache.
const FIELD_OPERANDS: usize = 4096;
const GROUP_OPERANDS: usize = 64;
const PAIRING_OPERANDS: usize = 8;

/// Two points, with their discrete logarithms.
pub struct Operands<L: Points> {
    pub p: L::Point,
    pub q: L::Point,
    /// `q` again, as MSMs take it.
    pub q_base: L::Base,
    pub log_p: L::Scalar,
    pub log_q: L::Scalar,
}

fn operands<L: Points>(count: usize) -> Vec<Operands<L>> {
    let logarithms = random_scalars::<L>(2 * count, &mut seeded(1));
    let of_pair = |pair: &[L::Scalar]| {
        let (log_p, log_q) = (pair[0], pair[1]);
        let (p, q) = (L::generator() * log_p, L::generator() * log_q);
        Operands { p, q, q_base: L::to_bases(&[q]).remove(0), log_p, log_q }
    };
    logarithms.chunks(2).map(of_pair).collect()
}

/// Applies `operation` to each input in turn, and asks `is_right` about the last result.
fn in_turn<I: 'static, T: 'static>(
    inputs: Vec<I>,
    operation: impl Fn(&I) -> T + 'static,
    is_right: impl Fn(&I, &T) -> bool + 'static,
) -> Box<dyn Benchmark> {
    let (inputs, mut turn) = (std::rc::Rc::<[I]>::from(inputs), 0);
    let checked = inputs.clone();
    repeated(
        move || {
            turn = if turn + 1 == inputs.len() { 0 } else { turn + 1 };
            (turn, operation(black_box(&inputs[turn])))
        },
        move |(turn, result)| require(is_right(&checked[*turn], result), "it breaks its identity"),
    )
}

/// An operation over arrays, as the browser's field benchmarks are, so that their times compare.
struct Elementwise<F, Operation> {
    left: Vec<F>,
    right: Vec<F>,
    results: Vec<F>,
    computed: usize,
    operation: Operation,
    /// Of the two operands and the result.
    is_right: fn(F, F, F) -> bool,
}

impl<F: Copy, Operation: Fn(F, F) -> F> Benchmark for Elementwise<F, Operation> {
    fn run(&mut self, iterations: u32) -> Result<(), BenchError> {
        self.computed = FIELD_OPERANDS.min(iterations as usize);
        for done in (0..iterations as usize).step_by(FIELD_OPERANDS) {
            let pass = FIELD_OPERANDS.min(iterations as usize - done);
            let operands = black_box(&self.left).iter().zip(&self.right);
            for (result, (&a, &b)) in self.results[..pass].iter_mut().zip(operands) {
                *result = (self.operation)(a, b);
            }
            black_box(&mut self.results);
        }
        Ok(())
    }

    fn check(&self) -> Result<(), BenchError> {
        let holds = |i: usize| (self.is_right)(self.left[i], self.right[i], self.results[i]);
        require(self.computed > 0 && (0..self.computed).all(holds), "it breaks its identity")
    }
}

impl Suite {
    /// Every left operand is a square, so that it has a root.
    fn elementwise<L: Scalars>(
        &mut self,
        name: &str,
        operation: impl Fn(L::Scalar, L::Scalar) -> L::Scalar + Copy + 'static,
        is_right: fn(L::Scalar, L::Scalar, L::Scalar) -> bool,
    ) -> &mut Self {
        self.add(name, move |_| {
            let rng = &mut seeded(1);
            Box::new(Elementwise {
                left: random_scalars::<L>(FIELD_OPERANDS, rng).iter().map(|&a| a * a).collect(),
                right: random_scalars::<L>(FIELD_OPERANDS, rng),
                results: vec![L::small(0); FIELD_OPERANDS],
                computed: 0,
                operation,
                is_right,
            })
        })
    }

    /// Subtraction, negation, doubling and square roots of scalars.
    pub fn rest_of_field<L: Scalars>(
        &mut self,
        negate: impl Fn(L::Scalar) -> L::Scalar + Copy + 'static,
        double: impl Fn(L::Scalar) -> L::Scalar + Copy + 'static,
        root: fn(L::Scalar) -> Option<L::Scalar>,
    ) -> &mut Self {
        let root = move |a, _| root(a).expect("the operand is a square");
        self.elementwise::<L>("sub_ff", |a, b| a - b, |a, b, c| c + b == a)
            .elementwise::<L>("neg_ff", move |a, _| negate(a), |a, _, c| c + a == L::small(0))
            .elementwise::<L>("double_ff", move |a, _| double(a), |a, _, c| c == a + a)
            .elementwise::<L>("sqrt_ff", root, |a, _, c| c * c == a)
    }

    /// An operation whose result is the multiple of the generator that `logarithm` gives.
    pub fn on_points<L: Points>(
        &mut self,
        name: &str,
        operation: impl Fn(&Operands<L>) -> L::Point + Copy + 'static,
        logarithm: fn(L::Scalar, L::Scalar) -> L::Scalar,
    ) -> &mut Self {
        self.add(name, move |_| {
            in_turn(operands::<L>(GROUP_OPERANDS), operation, move |of, &result| {
                result == L::generator() * logarithm(of.log_p, of.log_q)
            })
        })
    }

    /// Subtraction, doubling and the addition of an affine point, in the group called `name`.
    pub fn rest_of_group<L: Points<Point: std::ops::Sub<Output = L::Point>>>(
        &mut self,
        name: &str,
        double: impl Fn(&L::Point) -> L::Point + Copy + 'static,
        add_mixed: impl Fn(L::Point, &L::Base) -> L::Point + Copy + 'static,
    ) -> &mut Self {
        let mixed = move |of: &Operands<L>| add_mixed(of.p, &of.q_base);
        self.on_points::<L>(&format!("sub_{name}"), |of| of.p - of.q, |a, b| a - b)
            .on_points::<L>(&format!("double_{name}"), move |of| double(&of.p), |a, _| a + a)
            .on_points::<L>(&format!("mixed_add_{name}"), mixed, |a, b| a + b)
    }

    /// `compress` starts from a projective point, and `decompress` checks the subgroup.
    pub fn encoding<L: Points, Bytes: 'static>(
        &mut self,
        name: &str,
        compress: fn(&L::Point) -> Bytes,
        decompress: fn(&Bytes) -> Option<L::Point>,
    ) -> &mut Self {
        let points = || operands::<L>(GROUP_OPERANDS).into_iter().map(|of| of.p);
        self.add(&format!("compress_{name}"), move |_| {
            in_turn(points().collect(), compress, move |&p, bytes| decompress(bytes) == Some(p))
        })
        .add(&format!("decompress_{name}"), move |_| {
            let inputs = points().map(|p| (compress(&p), p)).collect();
            in_turn(inputs, move |(bytes, _)| decompress(bytes), |(_, p), read| *read == Some(*p))
        })
    }

    /// The two halves of a pairing, and the operations of its target group, checked by bilinearity.
    pub fn target<G1: Points, G2: Points<Scalar = G1::Scalar>, Looped: 'static, Gt>(
        &mut self,
        miller_loop: fn(&G1::Base, &G2::Base) -> Looped,
        final_exp: fn(&Looped) -> Gt,
    ) -> &mut Self
    where
        Gt: Copy + PartialEq + Add<Output = Gt> + Mul<G1::Scalar, Output = Gt> + 'static,
    {
        let points = |a, b| (multiples::<G1>(&[a]).remove(0), multiples::<G2>(&[b]).remove(0));
        let looped = move |a, b| {
            let (p, q) = points(a, b);
            miller_loop(&p, &q)
        };
        // e(G, H) to this power. A pairing that gave the same for everything would pass the other checks.
        let power = move |exponent| {
            let [value, next] =
                [exponent, exponent + G1::small(1)].map(|a| final_exp(&looped(a, G1::small(1))));
            assert!(value != next, "the pairing is degenerate");
            value
        };
        let pairs = || operands::<G1>(PAIRING_OPERANDS).into_iter().map(|of| (of.log_p, of.log_q));
        self.add("miller_loop", move |_| {
            in_turn(
                pairs().map(|(a, b)| (points(a, b), a * b)).collect(),
                move |((p, q), _)| miller_loop(p, q),
                move |(_, exponent), result| final_exp(result) == power(*exponent),
            )
        })
        .add("final_exp", move |_| {
            in_turn(
                pairs().map(|(a, b)| (looped(a, b), a * b)).collect(),
                move |(value, _)| final_exp(value),
                move |(_, exponent), result| *result == power(*exponent),
            )
        })
        .add("add_Gt", move |_| {
            in_turn(
                pairs().map(|(a, b)| (power(a), power(b), a + b)).collect(),
                |&(x, y, _)| x + y,
                move |&(.., exponent), result| *result == power(exponent),
            )
        })
        .add("mul_Gt", move |_| {
            in_turn(
                pairs().map(|(a, b)| (power(a), b, a * b)).collect(),
                |&(x, b, _)| x * b,
                move |&(.., exponent), result| *result == power(exponent),
            )
        })
    }
}
