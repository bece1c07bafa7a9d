//! The `ptxkit` command.

// It asks for huge pages and reuses them, which halves the time of a command that makes large buffers.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ptxkit_cli::run(std::env::args_os()).into()
}
