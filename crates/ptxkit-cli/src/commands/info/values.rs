//! `info --values`

use std::fmt::Write;

use anyhow::{Result, anyhow, ensure};
use ptxkit::{Module, limits::MAX_VALUE_BYTES};

use super::summary::Summary;

/// Gives each variable with a constant initializer its bytes.
pub fn add(summary: &mut Summary<'_>, module: &Module) -> Result<()> {
    let mut total_bytes = 0;
    for (listed, variable) in summary.variables.iter_mut().zip(module.variables()) {
        let Some(bytes) = variable.initial_bytes().map_err(|error| anyhow!(error.message))? else {
            continue;
        };
        total_bytes += bytes.len();
        ensure!(
            total_bytes <= MAX_VALUE_BYTES,
            "the values come to more than {MAX_VALUE_BYTES} bytes"
        );
        let hex = listed.hex.insert(String::with_capacity(2 * bytes.len()));
        bytes.iter().try_for_each(|byte| write!(hex, "{byte:02x}"))?;
    }
    Ok(())
}
