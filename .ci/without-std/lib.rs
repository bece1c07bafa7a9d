//! Compiles only if neither ptxkit nor a dependency links `std`, which has a panic handler of its own.

#![no_std]

extern crate ptxkit;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unreachable!()
}
