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
            allow_cluster(kernel, x.saturating_mul(y).saturating_mul(z))?;
            kernel.set_attribute(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH, x as i32)?;
            kernel.set_attribute(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT, y as i32)?;
            kernel.set_attribute(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH, z as i32)
        }
    "},
};

const _: () = assert!(crate::interface::MAX_PORTABLE_CLUSTER_BLOCKS == 8);

pub const ALLOW_CLUSTER: Helper = Helper {
    imports: &["sys::CUfunction_attribute"],
    code: indoc! {"
        /// The driver allows a cluster of more than 8 blocks only on request.
        fn allow_cluster(kernel: &CudaFunction, blocks: u32) -> Result<(), DriverError> {
            let large = CUfunction_attribute::CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED;
            if blocks > 8 { kernel.set_attribute(large, 1) } else { Ok(()) }
        }
    "},
};

pub const LOAD_ERROR: Helper = Helper {
    imports: &["sys::CUjit_option", "sys::cuModuleLoadDataEx", "sys::cuModuleUnload"],
    code: indoc! {r#"
        /// Why the module did not load. `?` turns it into a plain `DriverError` where one is wanted.
        #[derive(Clone)]
        pub struct LoadError {
            /// What the driver returned.
            pub error: DriverError,
            /// What the driver's compiler said, if anything.
            pub log: String,
        }

        impl LoadError {
            /// cudarc keeps no log, so this repeats the load that failed, in the current context.
            fn with_log(error: DriverError) -> Self {
                use CUjit_option::*;
                let (mut log, mut module) = ([0u8; 8192], std::ptr::null_mut());
                let mut options = [CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES];
                let mut values = [log.as_mut_ptr().cast(), log.len() as *mut _];
                let (options, values) = (options.as_mut_ptr(), values.as_mut_ptr());
                // SAFETY: the text ends in a NUL, and the two options give the log's address and size.
                unsafe {
                    let loaded = cuModuleLoadDataEx(&mut module, PTX.as_ptr().cast(), 2, options, values);
                    if loaded.result().is_ok() {
                        _ = cuModuleUnload(module);
                    }
                }
                let log = log.split(|&byte| byte == 0).next().unwrap_or_default();
                Self { error, log: String::from_utf8_lossy(log).trim_end().into() }
            }
        }

        impl std::fmt::Display for LoadError {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(out, "{:?}", self.error)?;
                self.log.lines().try_for_each(|line| write!(out, "\n{line}"))
            }
        }

        impl std::fmt::Debug for LoadError {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, out)
            }
        }

        impl std::error::Error for LoadError {}

        impl From<DriverError> for LoadError {
            fn from(error: DriverError) -> Self {
                Self { error, log: String::new() }
            }
        }

        impl From<LoadError> for DriverError {
            fn from(error: LoadError) -> Self {
                error.error
            }
        }
    "#},
};
