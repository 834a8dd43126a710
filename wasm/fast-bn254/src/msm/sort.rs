//! A counting sort.

use std::mem::replace;

/// The items in the order of their keys, which are below `keys`, and where each key's items end.
#[inline(always)]
pub fn by_key<T: Copy>(
    items: &[T],
    keys: usize,
    key: impl Fn(&T) -> usize,
) -> (Vec<T>, Vec<usize>) {
    let mut places = vec![0; keys];
    items.iter().for_each(|item| places[key(item)] += 1);
    places.iter_mut().fold(0, |start, count| start + replace(count, start));
    let mut sorted = items.to_vec();
    for item in items {
        let place = &mut places[key(item)];
        sorted[*place] = *item;
        *place += 1;
    }
    (sorted, places)
}
