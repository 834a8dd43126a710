//! Integers as signed digits, one to a window.

use std::ops::RangeInclusive;

/// Past these, the buckets leave the cache.
pub const WIDTHS: RangeInclusive<usize> = 1..=16;

/// For integers of `bits` bits, and one more for the carry of signed digits.
pub fn window_count(bits: usize, width: usize) -> usize {
    (bits + 1).div_ceil(width)
}

pub fn bucket_count(width: usize) -> usize {
    1 << (width - 1)
}

/// Booth's signed digit of `width` bits from bit `start`, which is in `[−2^(width−1), 2^(width−1)]`.
/// It needs no carry from other windows.
#[inline(always)]
pub fn digit(words: &[u64], start: usize, width: usize) -> i32 {
    let bits = match start.checked_sub(1) {
        None => words[0] << 1,
        Some(start) => {
            let above = words.get(start / 64 + 1).map_or(0, |word| word << 1 << (63 - start % 64));
            words[start / 64] >> (start % 64) | above
        }
    };
    let bits = (bits & ((2 << width) - 1)) as i32;
    ((bits + 1) >> 1) - (bits >> width << width)
}
