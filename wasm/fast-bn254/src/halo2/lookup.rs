//! The permuted input and table of a lookup.

use rayon::prelude::*;

use crate::Fr;

/// Sorts the inputs, and arranges the table so that each run of equal inputs starts beside its own
/// entry. The error is a row whose input is not in the table.
pub fn permuted(inputs: &[Fr], table: &[Fr]) -> Result<[Vec<Fr>; 2], usize> {
    let (sorted_inputs, sorted_table) = rayon::join(|| sorted(inputs), || sorted(table));
    let mut entries = sorted_table.iter().peekable();
    let (mut matches, mut spare) = (Vec::with_capacity(inputs.len()), Vec::new());
    for run in sorted_inputs.chunk_by(|a, b| a.0 == b.0) {
        let (value, row) = run[0];
        while let Some((_, unused)) = entries.next_if(|entry| entry.0 < value) {
            spare.push(*unused);
        }
        matches.push(Some(entries.next_if(|entry| entry.0 == value).ok_or(row)?.1));
        matches.extend(run[1..].iter().map(|_| None));
    }
    let mut spare = spare.into_iter().chain(entries.map(|entry| entry.1));
    let entry = |found: Option<usize>| found.or_else(|| spare.next()).expect("the sizes are equal");
    Ok([
        sorted_inputs.iter().map(|input| inputs[input.1]).collect(),
        matches.into_iter().map(entry).map(|row| table[row]).collect(),
    ])
}

/// Each value as an integer, most significant word first, with its row.
fn sorted(values: &[Fr]) -> Vec<([u64; 4], usize)> {
    let keys = values.par_iter().map(Fr::to_words).map(|[a, b, c, d]| [d, c, b, a]);
    let mut keyed: Vec<_> = keys.zip(0..values.len()).collect();
    keyed.sort_unstable_by_key(|entry| entry.0);
    keyed
}
