//! One sort for every type, since each copy of the standard one adds a noticeable time to the build.

use alloc::vec::Vec;

/// A stable sort by an integer key.
pub(crate) fn by_key<T>(items: &mut [T], key: fn(&T) -> u64) {
    let keyed =
        items.iter().zip(0..).map(|(item, index): (_, u128)| u128::from(key(item)) << 64 | index);
    swaps_to_order(keyed.collect(), &mut |one, other| items.swap(one, other));
}

/// Each of `keyed` is a key in the upper half, and its own index in the lower.
fn swaps_to_order(mut keyed: Vec<u128>, swap: &mut dyn FnMut(usize, usize)) {
    keyed.sort_unstable();
    for start in 0..keyed.len() {
        // Follows a cycle of the permutation, and marks each place as done by pointing it at itself.
        let mut place = start;
        loop {
            let source = core::mem::replace(&mut keyed[place], place as u128) as u64 as usize;
            if source == start || source == place {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..60 {
            let mut items: alloc::vec::Vec<(u64, u32)> =
                (0..length).map(|index| (rng.u64(..9), index)).collect();
            let mut expected = items.clone();
            expected.sort();
            super::by_key(&mut items, |&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
