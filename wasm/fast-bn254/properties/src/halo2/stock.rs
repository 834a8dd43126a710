//! Parameters for the tests, and stock halo2's prover and verifier.

use halo2_axiom::{
    halo2curves::{
        bn256::{Bn256, Fr, G1, G1Affine, G2Affine},
        ff::{Field, PrimeField},
        group::{Curve, Group},
    },
    plonk::{Circuit, Error, ProvingKey, create_proof, verify_proof},
    poly::{
        EvaluationDomain,
        kzg::{
            commitment::{KZGCommitmentScheme, ParamsKZG},
            multiopen::{ProverSHPLONK, VerifierSHPLONK},
            strategy::SingleStrategy,
        },
    },
    transcript::{Challenge255, TranscriptRead, TranscriptWrite},
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

type Scheme = KZGCommitmentScheme<Bn256>;
pub type Parameters = ParamsKZG<Bn256>;
pub type Challenge = Challenge255<G1Affine>;

/// Parameters from a known secret. `ParamsKZG::setup` takes ten times as long as this does.
pub fn parameters(k: u32) -> Parameters {
    let mut rng = ChaCha20Rng::seed_from_u64(k.into());
    let (n, secret) = (1 << k, Fr::random(&mut rng));
    let powers = std::iter::successors(Some(Fr::ONE), |power| Some(power * secret));
    let lagrange =
        EvaluationDomain::new(3, k).l_i_range(secret, secret.pow([n as u64]), 0..n as i32);
    let mut bases = times_generator(powers.take(n).chain(lagrange));
    let lagrange_bases = bases.split_off(n);
    let g2 = G2Affine::generator();
    // `from_parts` is a method, though it reads nothing of the parameters that it is called on.
    Parameters::setup(1, rng).from_parts(k, bases, Some(lagrange_bases), g2, (g2 * secret).into())
}

/// Adds up a multiple of the generator for each four bits of a scalar.
fn times_generator(scalars: impl Iterator<Item = Fr>) -> Vec<G1Affine> {
    let mut unit = G1::generator();
    let table = [(); 64].map(|()| {
        let mut multiples = [G1::identity(); 16];
        for digit in 1..16 {
            multiples[digit] = multiples[digit - 1] + unit;
        }
        unit += multiples[15];
        multiples
    });
    let product = |scalar: Fr| {
        let digits = scalar.to_repr().into_iter().flat_map(|byte| [byte & 15, byte >> 4]);
        digits.zip(&table).map(|(digit, multiples)| multiples[usize::from(digit)]).sum()
    };
    let products: Vec<G1> = scalars.map(product).collect();
    let mut affine = vec![G1Affine::default(); products.len()];
    G1::batch_normalize(&products, &mut affine);
    affine
}

pub fn prove(
    parameters: &Parameters,
    key: &ProvingKey<G1Affine>,
    circuits: &[impl Circuit<Fr>],
    instances: &[&[&[Fr]]],
    rng: &mut ChaCha20Rng,
    transcript: &mut impl TranscriptWrite<G1Affine, Challenge>,
) -> Result<(), Error> {
    let prove = create_proof::<Scheme, ProverSHPLONK<_>, _, _, _, _>;
    prove(parameters, key, circuits, instances, rng, transcript)
}

pub fn accepts(
    parameters: &Parameters,
    key: &ProvingKey<G1Affine>,
    instances: &[&[&[Fr]]],
    mut transcript: impl TranscriptRead<G1Affine, Challenge>,
) -> bool {
    let verify = verify_proof::<Scheme, VerifierSHPLONK<_>, _, _, _>;
    let strategy = SingleStrategy::new(parameters);
    verify(parameters, key.get_vk(), strategy, instances, &mut transcript).is_ok()
}
