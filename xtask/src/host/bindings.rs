//! `cargo xtask bindings`

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use ptxkit::Module;

use crate::corpus;
use crate::tools::{Product, cuda, output, toolkit};

const STRICT: [&str; 6] = ["-Wall", "-Wextra", "-Werror", "-pedantic", "-Wconversion", "-Wshadow"];

const MANIFEST: &str = r#"[package]
name = "launch"
edition = "2024"

[dependencies.cudarc]
version = "0.19"
default-features = false
features = ["std", "driver", "nvrtc", "dynamic-loading", "cuda-13000"]

[profile.dev]
debug = false

[workspace]
"#;

#[derive(clap::Args)]
pub struct Options {
    /// The manifests of corpora, whose valid files must have bindings that compile.
    manifests: Vec<PathBuf>,
    /// Take only this many files of each producer.
    #[arg(long)]
    sample: Option<usize>,
    /// The languages to try.
    #[arg(long, value_delimiter = ',', default_value = "c,cuda,rust")]
    lang: Vec<Language>,
    #[command(flatten)]
    product: Product,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Language {
    C,
    Cuda,
    Rust,
}

/// Where the sample is, and where its programs are built.
struct Bench {
    ptxkit: PathBuf,
    sample: PathBuf,
    /// It is kept between runs, since cudarc takes a while to compile.
    work: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let root = crate::project_root()?;
    let (sample, work) =
        (root.join("crates/ptxkit-bindgen/tests/sample"), root.join("target/bindings"));
    fs::create_dir_all(&work)?;
    let bench = Bench { ptxkit: options.product.path()?, sample, work };
    let files = corpus::valid_files(&options.manifests)?;
    let files = options.sample.map_or(files.clone(), |count| corpus::sample(&files, count));
    let files: Vec<_> = files.into_iter().map(|file| file.path).collect();
    for &language in &options.lang {
        match language {
            Language::C => bench.try_c(&files)?,
            Language::Cuda => bench.try_cuda(&files)?,
            Language::Rust => bench.try_rust(&files)?,
        }
        println!(
            "{language:?}: the sample's launches are as expected; {} more modules build",
            files.len()
        );
    }
    Ok(())
}

impl Bench {
    fn try_c(&self, files: &[PathBuf]) -> Result<()> {
        fs::write(self.work.join("user.c"), "#include \"sample.h\"\n")?;
        for file in files.iter().chain([&self.sample.join("sample.ptx")]) {
            self.bindgen(file, "c", "sample.h")?;
            for dialect in [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]] {
                let checked =
                    output(self.cc()?.args(STRICT).args(dialect).args(["-fsyntax-only", "user.c"]));
                checked.map_err(|error| error.context(file.display().to_string()))?;
            }
        }
        let sources = ["launch.c", "driver.c"].map(|name| self.sample.join(name));
        output(self.cc()?.args(STRICT).args(["-std=c99", "-I.", "-o", "c"]).args(sources))?;
        self.expect_log("c")?;
        self.expect_launches("c")
    }

    fn try_cuda(&self, files: &[PathBuf]) -> Result<()> {
        fs::write(self.work.join("empty.cpp"), "int main() {}\n")?;
        for file in files {
            self.link(file, &self.work.join("empty.cpp"), &[])?;
        }
        let (ptx, main) = (self.sample.join("sample.ptx"), self.sample.join("launch.cu"));
        let strict = ["-Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror"];
        self.link(&ptx, &main, &[&["--"], &strict[..]].concat())?;
        self.link(&ptx, &main, &["--rdc"])?;
        output(self.cc()?.args(["-c", "-o", "runtime.o"]).arg(self.sample.join("runtime.c")))?;
        let runtime = self.work.join("runtime.o");
        self.link(
            &ptx,
            &main,
            &[&runtime.to_string_lossy(), "--", "-cudart=none", "-cudadevrt=none"],
        )?;
        self.expect_launches("cuda")
    }

    fn try_rust(&self, files: &[PathBuf]) -> Result<()> {
        fs::create_dir_all(self.work.join("src"))?;
        fs::write(self.work.join("Cargo.toml"), MANIFEST)?;
        let mut main = fs::read_to_string(self.sample.join("launch.rs"))?;
        self.bindgen(&self.sample.join("sample.ptx"), "rust", "src/sample.rs")?;
        for (index, file) in files.iter().enumerate() {
            self.bindgen(file, "rust", &format!("src/more_{index}.rs"))?;
            main += &format!("mod more_{index};\n");
        }
        fs::write(self.work.join("src/main.rs"), main)?;
        for task in [&["clippy", "--", "--deny=warnings"][..], &["build"]] {
            output(
                Command::new("cargo")
                    .args(task)
                    .env("CARGO_TARGET_DIR", "target")
                    .current_dir(&self.work),
            )?;
        }
        let sources = ["driver.c", "context.c"].map(|name| self.sample.join(name));
        output(self.cc()?.args(["-shared", "-fPIC", "-o", "libcuda.so"]).args(sources))?;
        self.expect_log("target/debug/launch")?;
        self.expect_launches("target/debug/launch")
    }

    fn cc(&self) -> Result<Command> {
        let mut cc = Command::new("cc");
        cc.arg("-isystem").arg(toolkit("include")?).current_dir(&self.work);
        Ok(cc)
    }

    fn bindgen(&self, file: &Path, language: &str, name: &str) -> Result<()> {
        let mut command = Command::new(&self.ptxkit);
        output(
            command
                .arg("bindgen")
                .arg(file)
                .args(["--lang", language, "-o"])
                .arg(self.work.join(name)),
        )
        .map(drop)
    }

    /// Links the program `cuda`, which must then hold the module's own PTX, and machine code for each kernel.
    fn link(&self, ptx: &Path, main: &Path, more: &[&str]) -> Result<()> {
        let program = self.work.join("cuda");
        output(
            Command::new(&self.ptxkit)
                .arg("link")
                .args([ptx, main, "-o".as_ref(), &program])
                .args(more),
        )?;
        let dump = |flags: &[&str]| output(cuda("cuobjdump")?.args(flags).arg(&program));
        let shown = dump(if more == ["--rdc"] { &["-ptx", "-all"] } else { &["-ptx"] })?;
        let (shown, symbols) = (shown.split_whitespace().collect::<String>(), dump(&["-symbols"])?);
        let module = Module::parse(fs::read(ptx)?)?;
        for kernel in module.functions().filter(|it| it.is_kernel() && it.is_definition()) {
            let name = kernel.name();
            let tokens =
                kernel.tokens().map(|token| String::from_utf8_lossy(module.text(token.span)));
            let text: String =
                tokens.filter(|text| !text.starts_with("//") && !text.starts_with("/*")).collect();
            let text: String = text.split_whitespace().collect();
            ensure!(shown.contains(&text), "{}: cuobjdump does not show `{name}`", ptx.display());
            ensure!(
                symbols.contains(&format!(" {name}\n")),
                "{}: `{name}` has no machine code",
                ptx.display()
            );
        }
        Ok(())
    }

    /// A program of the work folder, on the recording driver.
    fn recorded(&self, program: &str) -> Command {
        let mut command = Command::new(self.work.join(program));
        command.env("LD_LIBRARY_PATH", &self.work).current_dir(&self.sample);
        command
    }

    fn expect_log(&self, program: &str) -> Result<()> {
        let said = self.recorded(program).env("IS_TOO_OLD", "1").output()?.stderr;
        let said = String::from_utf8_lossy(&said);
        ensure!(said.contains("line 2: too new"), "`{program}` gave no log, but\n{said}");
        Ok(())
    }

    fn expect_launches(&self, program: &str) -> Result<()> {
        let recorded = output(&mut self.recorded(program))?;
        let expected = fs::read_to_string(self.sample.join("launches.txt"))?;
        ensure!(
            recorded == expected,
            "`{program}` did not do what launches.txt says, but\n{recorded}"
        );
        Ok(())
    }
}
