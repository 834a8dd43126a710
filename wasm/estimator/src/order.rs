//! Sorting for short lists. The standard library's sorts would add 5 kB to every calculator link.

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
