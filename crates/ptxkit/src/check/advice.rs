//! Suggests a header that has all that a module uses, and that the given GPU and driver load.

use alloc::{format, string::String};

use super::{Requirements, findings::Need, requirements::depends_on_header};
use crate::{CudaRelease, Diagnostic, Target, TargetSet, Version, target::Header};

/// Where the module is to be loaded, as far as that is known.
#[derive(Clone, Copy)]
pub(super) struct Machine {
    pub gpu: Option<Target>,
    pub cuda: Option<CudaRelease>,
}

impl Machine {
    pub fn release(self) -> CudaRelease {
        self.cuda.unwrap_or(CudaRelease::LATEST)
    }

    /// Whether the GPU runs code for this target.
    pub fn runs(self, target: Target) -> bool {
        self.gpu.is_none_or(|gpu| target.runs_on_in(gpu, self.release()))
    }

    /// The targets that advice may name, oldest first.
    pub fn targets(self) -> impl Iterator<Item = Target> {
        let newest = self.release().newest_version();
        let is_known = move |it: &Target| it.is_documented() && it.first_version() <= newest;
        TargetSet::ALL.iter().filter(is_known).filter(move |&target| self.runs(target))
    }

    /// The lowest version with which the driver loads the module for this target.
    pub fn lowest_version(self, requirements: &Requirements, target: Target) -> Option<Version> {
        self.version_from(Version::ALL[0], requirements, target)
    }

    fn version_from(
        self,
        least: Version,
        requirements: &Requirements,
        target: Target,
    ) -> Option<Version> {
        requirements.safest_version(target, least..=self.release().newest_version())
    }

    /// Says so if no target of the GPU has this feature, whatever the driver.
    pub fn gpu_lacks(self, need: &Need) -> Option<String> {
        let gpu = self.gpu?;
        let has_it = need.gate.targets().iter().any(|target| target.runs_on(gpu));
        (!has_it).then(|| format!("a `{gpu}` GPU lacks {}, whatever the header says", need.name()))
    }

    /// Says so if the GPU has this feature only in versions that the driver does not read.
    fn driver_lacks(self, need: &Need) -> Option<String> {
        let (cuda, newest) = (self.cuda?, self.release().newest_version());
        let has_it = |target: Target| {
            need.gate.versions_on(target).any(|it| (target.first_version()..=newest).contains(&it))
        };
        (!self.targets().any(has_it)).then(|| {
            format!(
                "CUDA {cuda} lacks {}, whatever the header says; update the driver",
                need.name()
            )
        })
    }
}

/// Gives help to the errors that another header might mend: what the machine lacks, or else the header.
pub(super) fn advise(
    requirements: &Requirements,
    machine: Machine,
    diagnostics: &mut [Diagnostic],
) {
    let Some((version, target)) = requirements.own_header() else { return };
    let is_advisable = |it: &&mut Diagnostic| depends_on_header(it.code) && it.help.is_none();
    for need in requirements.needs.iter().filter(|need| !need.gate.allows(version, target)) {
        if let Some(help) = machine.gpu_lacks(need).or_else(|| machine.driver_lacks(need)) {
            // The diagnostics are in source order.
            let before = diagnostics.partition_point(|it| it.span.start < need.span.start);
            let here =
                diagnostics[before..].iter_mut().take_while(|it| it.span.start == need.span.start);
            here.filter(is_advisable).for_each(|it| it.help = Some(help.clone()));
        }
    }
    let Some(first) = diagnostics.iter_mut().find(is_advisable) else { return };
    let enough_for = |target| {
        let raised = machine.version_from(version, requirements, target);
        Some((raised.or_else(|| machine.lowest_version(requirements, target))?, target))
    };
    if let Some((enough, _)) = enough_for(target).filter(|_| machine.runs(target)) {
        let help = format!("`.version {enough}` has all that the module uses");
        *first = offer_version(first.clone(), help, requirements, enough);
        return;
    }
    // The nearest later target, or else the nearest earlier one.
    let distance = |&(_, it): &Header| (it < target, (it as u8).abs_diff(target as u8));
    if let Some((enough, other)) = machine.targets().filter_map(enough_for).min_by_key(distance) {
        let help =
            format!("`.target {other}` with `.version {enough}` has all that the module uses");
        first.help = Some(help + &caveat(requirements, (enough, other)).unwrap_or_default());
    }
}

/// Adds help that names a version, and a fix that writes it unless that would change what the code does.
pub(super) fn offer_version(
    error: Diagnostic,
    help: String,
    requirements: &Requirements,
    version: Version,
) -> Diagnostic {
    let setting = requirements.setting;
    let Some(((_, span), (target, _))) = setting.version.zip(setting.target) else { return error };
    match caveat(requirements, (version, target)) {
        Some(caveat) => error.with_help(help + &caveat),
        None => error.with_help(help).with_fix(span, format!("{version}")),
    }
}

/// The end of a sentence that suggests this header, if the code may do something else under it.
pub(super) fn caveat(requirements: &Requirements, (version, target): Header) -> Option<String> {
    let change = requirements.changes(version, target).into_iter().next()?;
    Some(format!("; however, {}", change.message))
}
