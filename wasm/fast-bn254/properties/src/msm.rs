use ark_bn254::{
    Fr as ArkFr, G1Projective as ArkG1, G2Affine as ArkG2Affine, G2Projective as ArkG2,
};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::UniformRand;
use halo2_axiom::halo2curves::ff::{Field, PrimeField, WithSmallOrderMulGroup};
use rand::{Rng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;
use zkgauge_fast_bn254::{
    Fq2, Fr,
    curve::{Affine, Batched, G1Config, Twist},
    msm::{FixedBases, Split, msm},
};

use crate::{
    curve::{affine, assert_same, awkward_points},
    field::{edges, tuned},
};

fn base_sets<G: CurveGroup>(size: usize, rng: &mut ChaCha20Rng) -> [Vec<G::Affine>; 4] {
    let (awkward, step) = (awkward_points::<G>(rng), G::rand(rng));
    let walk = std::iter::successors(Some(G::rand(rng)), |&point| Some(point + step));
    [
        G::normalize_batch(&walk.take(size).collect::<Vec<_>>()),
        (0..size).map(|_| *awkward.choose(rng).unwrap()).collect(),
        vec![awkward[1]; size],
        (0..size).map(|i| awkward[1 + i % 2]).collect(),
    ]
}

fn scalar_sets(size: usize, rng: &mut ChaCha20Rng) -> [Vec<ArkFr>; 5] {
    let edges = edges::<ArkFr>();
    [
        (0..size).map(|_| ArkFr::rand(rng)).collect(),
        (0..size).map(|_| *edges.choose(rng).unwrap()).collect(),
        vec![ArkFr::rand(rng); size],
        (0..size).map(|_| rng.gen_bool(0.9).into()).collect(),
        (0..size).map(|_| (rng.r#gen::<i64>() >> rng.gen_range(0..64)).into()).collect(),
    ]
}

pub fn in_g1(rng: &mut ChaCha20Rng) {
    // With both halves, the last has more points than a batch.
    for size in [0, 1, 2, 13, 65, 1100] {
        let scalar_sets = scalar_sets(size, rng);
        for reference_bases in base_sets::<ArkG1>(size, rng) {
            let bases: Vec<_> = reference_bases.iter().map(affine).collect();
            let fixed = FixedBases::new(bases.clone());
            fixed.expect(100);
            for references in &scalar_sets {
                let scalars: Vec<Fr> = references.iter().copied().map(tuned).collect();
                let expected = ark_ec::VariableBaseMSM::msm_unchecked(&reference_bases, references);
                assert_same(msm(&bases, &scalars), expected);
                assert_same(fixed.msm(&scalars), expected);
            }
        }
    }
}

pub fn in_g2(rng: &mut ChaCha20Rng) {
    let ours = |point: &ArkG2Affine| {
        let coordinate = |x: ark_bn254::Fq2| Fq2(tuned(x.c0), tuned(x.c1));
        let on_curve = |(x, y)| Affine::<Twist>::on_curve(coordinate(x), coordinate(y)).unwrap();
        point.xy().map(on_curve).unwrap_or_default()
    };
    for size in [0, 1, 70] {
        let scalar_sets = scalar_sets(size, rng);
        for reference_bases in base_sets::<ArkG2>(size, rng) {
            let bases: Vec<_> = reference_bases.iter().map(ours).collect();
            for references in &scalar_sets {
                let scalars: Vec<Fr> = references.iter().copied().map(tuned).collect();
                let expected: ArkG2 =
                    ark_ec::VariableBaseMSM::msm_unchecked(&reference_bases, references);
                assert_eq!(
                    Affine::from(msm(&bases, &scalars)).xy(),
                    ours(&expected.into_affine()).xy()
                );
            }
        }
    }
    assert!(
        [Fq2::ZERO, Fq2::ONE].iter().all(|&y| Affine::<Twist>::on_curve(Fq2::ONE, y).is_none())
    );
}

pub fn split(rng: &mut ChaCha20Rng) {
    let signed =
        |half: i128| Fr::from_u128(half.unsigned_abs()) * if half < 0 { -Fr::ONE } else { Fr::ONE };
    let scalars = edges::<ArkFr>().into_iter().chain((0..5000).map(|_| ArkFr::rand(rng)));
    for scalar in scalars.map(tuned) {
        let Split([plain, turned]) = Split::from(&scalar);
        assert_eq!(signed(plain) + signed(turned) * Fr::ZETA, scalar);
    }
    for small in [0, 1, -1, 1 << 16, -(1 << 64), 1 << 100] {
        assert_eq!(Split::from(&signed(small)), Split([small, 0]));
    }
}

pub fn tables(_: &mut ChaCha20Rng) {
    let (generator, scalar) = (G1Config::generator(), -Fr::from(7).invert().unwrap());
    let [few, many] = [2, 1 << 16].map(|count| FixedBases::new(vec![generator; count]));
    let sizes = (0..20).map(|_| {
        few.expect(1);
        assert_eq!(few.msm(&[scalar, Fr::ZERO]), generator * scalar);
        few.bytes()
    });
    let sizes: Vec<_> = sizes.collect();
    assert!(sizes[0] == 0 && sizes[19] > 0, "a table is built once it pays");
    many.expect(100);
    assert_eq!(many.bytes(), 0, "a table is past the cap");
}
