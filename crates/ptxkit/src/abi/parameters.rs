//! Where a kernel's parameters lie.

use alloc::vec::Vec;

use super::Layout;
use crate::{
    Target,
    syntax::{Function, Header, Variable},
};

/// The parameters of a kernel, as ptxas lays them out for one GPU.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParameterLayout<'m> {
    /// The parameters, in order.
    pub parameters: Vec<PlacedParameter<'m>>,
    /// Where the last one ends. A size that overflows is `u64::MAX`.
    pub size_bytes: u64,
    /// The size that ptxas holds against its limit: the same on every GPU, and without textures and surfaces.
    pub counted_bytes: u64,
}

/// A parameter with its place.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlacedParameter<'m> {
    /// The parameter.
    pub variable: Variable<'m>,
    /// Its size and alignment.
    pub layout: Layout,
    /// Its offset in the buffer of arguments; `None` for a texture, sampler or surface, which has no bytes there.
    pub offset_bytes: Option<u64>,
}

/// The GPU to lay out for when none is given: the module's target, or `sm_75`, the oldest that CUDA 13 compiles for.
pub fn default_gpu(header: &Header<'_>) -> Target {
    header.target.map_or(Target::Sm75, |target| target.max(Target::Sm75))
}

impl<'m> Function<'m> {
    /// The offsets of a kernel's parameters. They depend on the GPU only if one is aligned to more than 16 bytes.
    ///
    /// A device function takes its arguments in registers or on the stack, so its offsets mean nothing.
    pub fn parameter_layout(self, gpu: Target) -> ParameterLayout<'m> {
        ParameterLayout::new(self.parameters().map(|it| (it, it.layout())), gpu)
    }
}

impl<'m> ParameterLayout<'m> {
    pub(crate) fn new(
        parameters: impl Iterator<Item = (Variable<'m>, Layout)>,
        gpu: Target,
    ) -> Self {
        /// Before `sm_90`, longer parameter lists move out of the constant bank.
        const MOST_BYTES_IN_BANK: u64 = 4352;

        let unplaced =
            |(variable, layout)| PlacedParameter { variable, layout, offset_bytes: None };
        let parameters: Vec<_> = parameters.map(unplaced).collect();
        let with_bytes = parameters.iter().filter(|it| !it.variable.ty().is_opaque());
        let counted_bytes = with_bytes.fold(0, |end, it| it.layout.place_after(end).end);
        let mut placed = Self { parameters, size_bytes: 0, counted_bytes };
        let is_in_bank = gpu >= Target::Sm90 || counted_bytes <= MOST_BYTES_IN_BANK;
        placed.place_from(if is_in_bank { gpu.parameter_base() } else { 0 });
        placed
    }

    /// What ptxas aligns is the address in the constant bank, where the parameters start at `base`.
    fn place_from(&mut self, base: u64) {
        let mut end = base;
        for parameter in &mut self.parameters {
            let place = parameter.layout.place_after(end);
            let has_bytes = !parameter.variable.ty().is_opaque();
            parameter.offset_bytes = has_bytes.then_some(place.start - base);
            end = place.end;
        }
        self.size_bytes = if end == u64::MAX { end } else { end - base };
    }
}
