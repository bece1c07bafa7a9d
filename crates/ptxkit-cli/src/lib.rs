//! The `ptxkit` command: arguments, files and rendering. All that it knows of PTX is in the library.
//!
//! It is a library so that the Python package can ship the same command. That API is not stable.

mod batch;
mod commands;
mod input;
mod output;
mod progress;
#[doc(hidden)]
pub mod report;
mod source;

use std::ffi::OsString;

use clap::Parser;

#[derive(Parser)]
#[command(
    name = "ptxkit",
    version,
    about = "Check, format, inspect and edit NVIDIA PTX, without a CUDA toolkit or GPU"
)]
#[command(
    after_help = "A file may be `-`, for standard input. Exit status: 0 for success, 1 for a finding \
                        (invalid PTX, a difference), 2 for a wrong call or a file that cannot be read."
)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

/// How a command ended. The worst status of its files is its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success,
    Finding,
    Failure,
}

/// Runs the command with these arguments, the first being its name, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    match Arguments::try_parse_from(&arguments) {
        Ok(arguments) => output::settle(arguments.command.run()) as u8,
        Err(error) => {
            // The message quotes an argument, which may be any file's name.
            let printable = |it: &OsString| output::printable(&it.to_string_lossy()).into_owned();
            let error =
                Arguments::try_parse_from(arguments.iter().map(printable)).err().unwrap_or(error);
            _ = error.print();
            error.exit_code() as u8
        }
    }
}
