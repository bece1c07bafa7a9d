//! The fixed code that Rust launchers call. A module gets only the pieces that it uses.

use indoc::indoc;

pub struct Helper {
    /// What it uses of `cudarc::driver`, beyond what any launcher does.
    pub imports: &'static [&'static str],
    pub code: &'static str,
}

pub const BUFFER_OR_U64: Helper = Helper {
    imports: &["CudaSlice", "CudaView", "CudaViewMut", "LaunchArgs"],
    code: indoc! {"
        /// A buffer in device memory, or a `u64`. Pass a buffer as `&mut` if the kernel writes to it.
        pub trait BufferOrU64 {
            /// Adds it to the arguments of a launch.
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>);
        }

        impl BufferOrU64 for u64 {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(&*self);
            }
        }

        impl<T> BufferOrU64 for &CudaSlice<T> {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(*self);
            }
        }

        impl<T> BufferOrU64 for &mut CudaSlice<T> {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(&mut **self);
            }
        }

        impl<T> BufferOrU64 for &CudaView<'_, T> {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(*self);
            }
        }

        impl<T> BufferOrU64 for &mut CudaViewMut<'_, T> {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(&mut **self);
            }
        }
    "},
};

pub const BITS64: Helper = Helper {
    imports: &["LaunchArgs"],
    code: indoc! {"
        /// A `.b64` parameter, which may be a buffer, an integer or a float.
        pub trait Bits64 {
            /// Adds it to the arguments of a launch.
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>);
        }

        impl<T: BufferOrU64> Bits64 for T {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                BufferOrU64::push(self, launch);
            }
        }

        impl Bits64 for i64 {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(&*self);
            }
        }

        impl Bits64 for f64 {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(&*self);
            }
        }
    "},
};

pub const BITS32: Helper = Helper {
    imports: &["LaunchArgs"],
    code: indoc! {"
        /// A `.b32` parameter, which may be an integer or a float.
        pub trait Bits32 {
            /// Adds it to the arguments of a launch.
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>);
        }

        impl Bits32 for u32 {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(&*self);
            }
        }

        impl Bits32 for i32 {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(&*self);
            }
        }

        impl Bits32 for f32 {
            fn push<'a>(&'a mut self, launch: &mut LaunchArgs<'a>) {
                launch.arg(&*self);
            }
        }
    "},
};

pub const RESERVE_SHARED: Helper = Helper {
    imports: &["sys::CUfunction_attribute"],
    code: indoc! {"
        /// The driver grants more than 48 KiB of shared memory only on request.
        fn reserve_shared(kernel: &CudaFunction, bytes: u32) -> Result<(), DriverError> {
            let limit = CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
            let bytes = i32::try_from(bytes).unwrap_or(i32::MAX);
            if bytes > 0 && bytes > kernel.get_attribute(limit)? {
                kernel.set_attribute(limit, bytes)?;
            }
            Ok(())
        }
    "},
};

pub const SET_CLUSTER: Helper = Helper {
    imports: &["sys::CUfunction_attribute"],
    code: indoc! {"
        /// The shape stays with the kernel, so threads that launch it at once must agree on it.
        fn set_cluster(kernel: &CudaFunction, (x, y, z): (u32, u32, u32)) -> Result<(), DriverError> {
            use CUfunction_attribute::*;
            kernel.set_attribute(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH, x as i32)?;
            kernel.set_attribute(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT, y as i32)?;
            kernel.set_attribute(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH, z as i32)
        }
    "},
};
