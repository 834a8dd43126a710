//! A library's benchmarks, by curve and operation, and the command line that runs them.

use std::{collections::BTreeMap, io::stdin, time::Instant};

use zkgauge_bench_core::{
    Benchmark,
    arithmetic::{Fft, Msm, Points, Scalars, fft, field, group, msm, pairing, with_arguments},
};

use crate::bodies;

type Product<P, Q, Gt> = fn(&[P], &[Q]) -> Gt;
type Prepare = Box<dyn Fn(usize, &[usize]) -> Box<dyn Benchmark>>;

#[derive(Default)]
pub struct Suite {
    curve: &'static str,
    benchmarks: Vec<(&'static str, String, Prepare)>,
}

impl Suite {
    /// Names the curve of what is added next.
    pub fn on(&mut self, curve: &'static str) -> &mut Self {
        self.curve = curve;
        self
    }

    pub fn add(
        &mut self,
        operation: &str,
        prepare: impl Fn(usize) -> Box<dyn Benchmark> + 'static,
    ) -> &mut Self {
        self.add_with(operation, move |size, []| prepare(size))
    }

    /// For an operation with parameters. A name that gives their values offers those alone.
    pub fn add_with<const COUNT: usize>(
        &mut self,
        operation: &str,
        prepare: impl Fn(usize, [usize; COUNT]) -> Box<dyn Benchmark> + 'static,
    ) -> &mut Self {
        let prepare = move |size, arguments: &[usize]| {
            prepare(size, arguments.try_into().expect("OPERATION gives each parameter"))
        };
        self.benchmarks.push((self.curve, operation.into(), Box::new(prepare)));
        self
    }

    pub fn field<L: Scalars>(
        &mut self,
        square: impl Fn(L::Scalar) -> L::Scalar + Copy + 'static,
    ) -> &mut Self {
        self.add("add_ff", |_| field::add::<L>())
            .add("mul_ff", |_| field::multiply::<L>())
            .add("square_ff", move |_| field::square::<L>(square))
            .add("invert", |_| field::invert::<L>())
            .add("ip_ff", bodies::inner_product::<L>)
    }

    pub fn batch_inversion<L: Scalars>(
        &mut self,
        invert: fn(&[L::Scalar]) -> Vec<L::Scalar>,
    ) -> &mut Self {
        self.add("batch_invert", move |size| bodies::batch_inversion::<L>(size, invert))
    }

    pub fn fft<L: Fft>(&mut self) -> &mut Self {
        self.add("fft", fft::prepare::<L>)
    }

    /// `name` is `G1` or `G2`, here and below.
    pub fn group<L: Points>(&mut self, name: &str) -> &mut Self {
        self.add(&format!("add_{name}"), |_| group::add::<L>())
            .add(&format!("mul_{name}"), |_| group::multiply::<L>())
    }

    pub fn msm<L: Msm>(&mut self, name: &str) -> &mut Self {
        self.add(&format!("msm_{name}"), msm::prepare::<L>)
    }

    pub fn small_msm<L: Msm>(&mut self) -> &mut Self {
        self.add_with("msm_G1_small", |size, [bits]| msm::small::<L>(size, bits))
    }

    pub fn subgroup_check<L: Points>(
        &mut self,
        name: &str,
        test: fn(&L::Base) -> bool,
    ) -> &mut Self {
        self.add(&format!("subgroup_check_{name}"), move |_| bodies::subgroup_check::<L>(test))
    }

    pub fn hash_to_curve<L: Points>(
        &mut self,
        name: &str,
        hash: fn(&[u8]) -> L::Point,
    ) -> &mut Self {
        self.add(&format!("hash_to_{name}"), move |_| bodies::hash_to_curve::<L>(hash))
    }

    pub fn pairings<G1: Points, G2: Points<Scalar = G1::Scalar>, Gt: PartialEq + 'static>(
        &mut self,
        product: Product<G1::Base, G2::Base, Gt>,
    ) -> &mut Self {
        let prepare = move |size| pairing::prepare::<G1, G2, Gt>(size, product);
        self.add("pairing", prepare).add("msm_Gt", prepare)
    }

    pub fn hash<const BYTES: usize>(
        &mut self,
        operation: &str,
        hash: bodies::Hash<BYTES>,
        oracle: bodies::Hash<BYTES>,
    ) -> &mut Self {
        self.add(operation, move |size| bodies::hash(size, hash, oracle))
    }

    /// `list`, or `CURVE OPERATION`, which answers the driver's requests until they end.
    pub fn main(&self) {
        let arguments: Vec<String> = std::env::args().skip(1).collect();
        let [curve, operation] = &arguments[..] else {
            assert_eq!(arguments, ["list"], "usage: list | CURVE OPERATION");
            return self.benchmarks.iter().for_each(|(curve, name, _)| println!("{curve} {name}"));
        };
        let (id, arguments) = with_arguments(operation);
        let named = |name: &str| self.benchmarks.iter().find(|one| one.0 == curve && one.1 == name);
        let found = named(operation).or_else(|| named(id));
        let (.., prepare) = found.expect("the library has no such benchmark");
        let mut prepared = BTreeMap::new();
        for request in stdin().lines() {
            let request = request.expect("a request is text");
            let (size, calls) = request.split_once(' ').expect("a request has two words");
            let size = size.parse().expect("SIZE is a number");
            let benchmark = prepared.entry(size).or_insert_with(|| prepare(size, &arguments));
            if calls == "bytes" {
                println!("took {}", benchmark.proof_bytes().unwrap_or(0));
                continue;
            }
            let start = Instant::now();
            match calls {
                "check" => benchmark.check(),
                _ => benchmark.run(calls.parse().expect("CALLS is a number")),
            }
            .unwrap_or_else(|error| panic!("{error}"));
            println!("took {}", start.elapsed().as_nanos());
        }
    }
}
