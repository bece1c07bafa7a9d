//! From PTX to a host object or a program, with nvcc.

use std::{
    collections::HashSet,
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use ptxkit::{Target, abi};

use super::{Unit, steps};
use crate::{Bindings, BuildError, Language, interface::Interface};

/// Builds PTX into ordinary host objects, which register its kernels with the CUDA runtime.
///
/// What nvcc and its tools print goes to standard error.
///
/// ```no_run
/// use ptxkit_bindgen::{Bindings, Module, Nvcc};
///
/// let module = Module::parse(std::fs::read("kernels.ptx")?)?;
/// Nvcc::default().link(&[Bindings::new(&module, "kernels")], &["main.cu".into()], "app".as_ref())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Nvcc {
    /// The compiler. By default it is `$CUDA_HOME/bin/nvcc`, or without that variable, the one on the path.
    pub program: PathBuf,
    /// The GPUs to include machine code for; if none, the newest target of the modules. The PTX is always included.
    pub gpus: Vec<Target>,
    /// Whether device code may use functions and variables of other objects, as with `nvcc -rdc=true`.
    pub is_relocatable: bool,
    /// More options for every run of nvcc.
    pub options: Vec<OsString>,
}

impl Default for Nvcc {
    fn default() -> Self {
        let home = env::var_os("CUDA_HOME").filter(|home| !home.is_empty());
        Self {
            program: home.map_or("nvcc".into(), |home| Path::new(&home).join("bin/nvcc")),
            gpus: Vec::new(),
            is_relocatable: false,
            options: Vec::new(),
        }
    }
}

impl Nvcc {
    /// The host object for one module. [`Language::CudaHeader`] declares what it defines.
    pub fn compile(&self, bindings: &Bindings<'_>) -> Result<Vec<u8>, BuildError> {
        let folder = tempfile::tempdir()?;
        let gpus = self.gpus_for(std::slice::from_ref(bindings));
        Ok(fs::read(self.build_object(0, bindings, &gpus, folder.path())?)?)
    }

    /// Links modules with other sources, objects and libraries into a program.
    ///
    /// Those sources may include `NAME.cuh`, the header of the module of that name.
    pub fn link(
        &self,
        modules: &[Bindings<'_>],
        others: &[PathBuf],
        output: &Path,
    ) -> Result<(), BuildError> {
        let mut names = HashSet::new();
        if let Some(second) = modules.iter().find(|it| !names.insert(it.name.to_lowercase())) {
            return Err(BuildError::SameName(second.name.clone()));
        }
        let (folder, gpus) = (tempfile::tempdir()?, self.gpus_for(modules));
        let mut command = self.command();
        command.args(others);
        for (index, bindings) in modules.iter().enumerate() {
            command.arg(self.build_object(index, bindings, &gpus, folder.path())?);
        }
        for gpu in gpus {
            let virtual_gpu = virtual_name(gpu);
            command.arg(format!("-gencode=arch={virtual_gpu},code=[{gpu},{virtual_gpu}]"));
        }
        command.arg("-I").arg(folder.path()).arg("-o").arg(output).args(&self.options);
        steps::run(&mut command, "nvcc")
    }

    fn gpus_for(&self, modules: &[Bindings<'_>]) -> Vec<Target> {
        let newest = modules.iter().map(|it| abi::default_gpu(&it.module.header())).max();
        if self.gpus.is_empty() { newest.into_iter().collect() } else { self.gpus.clone() }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.is_relocatable.then_some("-rdc=true"));
        command
    }

    /// Writes the module's header and object into `folder`, and returns the path of the object.
    fn build_object(
        &self,
        index: usize,
        bindings: &Bindings<'_>,
        gpus: &[Target],
        folder: &Path,
    ) -> Result<PathBuf, BuildError> {
        let name = &bindings.name;
        let mut interface = Interface::new(bindings, Language::Cuda)
            .map_err(|error| BuildError::Bindings { index, name: name.clone(), error })?;
        // Once modules are linked on the device, an internal name no longer picks out one variable.
        interface.variables.retain(|variable| !(variable.is_internal && self.is_relocatable));
        let unit = Unit::new(&interface);
        let (work, object) = (folder.join(name), folder.join(format!("{name}.o")));
        let source = work.join(format!("{name}.cu"));
        fs::create_dir(&work)?;
        fs::write(&source, unit.source().to_string())?;
        fs::write(folder.join(format!("{name}.cuh")), unit.header().to_string())?;

        let virtual_gpu = virtual_name(interface.gpu);
        let code = gpus.iter().fold(virtual_gpu.clone(), |code, gpu| format!("{code},{gpu}"));
        let mut command = self.command();
        command.args([format!("-arch={virtual_gpu}"), format!("-code={code}")]).args(&self.options);
        command.arg("-c").arg(&source).arg("-o").arg(&object);
        steps::compile_with_real_ptx(
            &mut command,
            &work,
            interface.ptx,
            &unit.renamed().collect(),
        )?;
        Ok(object)
    }
}

fn virtual_name(target: Target) -> String {
    target.name().replace("sm_", "compute_")
}
