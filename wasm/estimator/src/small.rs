//! What the standard library has too, but at 3 to 5 kB each for every calculator link.

/// The items in ascending order of their keys. Those with equal keys keep their order.
pub fn sorted_by_key<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let (mut sorted, mut keys) = (Vec::new(), Vec::new());
    for item in items {
        let own = key(&item);
        let position = keys.partition_point(|other| *other <= own);
        keys.insert(position, own);
        sorted.insert(position, item);
    }
    sorted
}

/// 2 to a power. The compiler must not see the base, or it would call `exp2`, which has a large table.
pub fn two_to_the(exponent: f64) -> f64 {
    std::hint::black_box(2f64).powf(exponent)
}
