//! Large buffers.

use alloc::vec::Vec;

/// An empty vector with this capacity. On Linux, a large one asks for huge pages.
///
/// Faulting in small pages otherwise takes as long as parsing or formatting what goes in them.
pub(crate) fn with_capacity<T>(capacity: usize) -> Vec<T> {
    let vector = Vec::<T>::with_capacity(capacity);
    #[cfg(all(feature = "std", target_os = "linux", not(miri)))]
    advise_huge_pages(vector.as_ptr().cast(), capacity * size_of::<T>());
    vector
}

#[cfg(all(feature = "std", target_os = "linux", not(miri)))]
fn advise_huge_pages(start: *const u8, bytes: usize) {
    use core::ffi::c_int;
    const MADV_HUGEPAGE: c_int = 14;
    const PAGE_BYTES: usize = 4 << 10;
    const LEAST_BYTES: usize = 4 << 20;

    unsafe extern "C" {
        fn madvise(address: *const u8, length: usize, advice: c_int) -> c_int;
    }
    if bytes >= LEAST_BYTES {
        let into_page = start.addr() % PAGE_BYTES;
        // SAFETY: this advice changes no memory's content or access, and a range that it cannot take is only an error.
        unsafe { madvise(start.wrapping_sub(into_page), into_page + bytes, MADV_HUGEPAGE) };
    }
}
