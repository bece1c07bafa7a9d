//! What `info` says of the memory, registers and instructions that a function uses.

use std::collections::BTreeMap;

use ptxkit::flow::Usage;
use serde::Serialize;

#[derive(Serialize)]
pub struct UsageSummary<'m> {
    shared_bytes: u64,
    dynamic_shared: bool,
    local_bytes: u64,
    peak_live_registers: Option<u32>,
    peak_live_predicates: Option<u32>,
    pub opcodes: BTreeMap<&'m str, usize>,
}

impl<'m> UsageSummary<'m> {
    pub fn of(usage: Usage<'m>) -> Self {
        Self {
            shared_bytes: usage.shared_bytes,
            dynamic_shared: usage.has_dynamic_shared,
            local_bytes: usage.local_bytes,
            peak_live_registers: usage.peak.map(|peak| peak.registers),
            peak_live_predicates: usage.peak.map(|peak| peak.predicates),
            opcodes: usage.opcodes,
        }
    }

    /// A label and a text for each fact.
    pub fn rows(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let dynamic = if self.dynamic_shared { ", and more as the launch asks" } else { "" };
        let memory = format!(
            "{} bytes local, {} bytes shared{dynamic}",
            self.local_bytes, self.shared_bytes
        );
        let peak = self.peak_live_registers.zip(self.peak_live_predicates);
        let peak = peak.map(|(registers, predicates)| {
            ("peak live", format!("32-bit registers {registers}, predicates {predicates}"))
        });
        [("memory", memory)].into_iter().chain(peak)
    }
}
