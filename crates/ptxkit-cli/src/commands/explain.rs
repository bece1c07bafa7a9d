//! `ptxkit explain`

use std::io::Write;

use anyhow::{Result, bail};
use ptxkit::{Code, diagnostic::nearest, isa::Explanation};
use serde_json::{Value, json};

use crate::{
    Status,
    output::{self, TextOrJson},
};

#[derive(clap::Args)]
pub struct Explain {
    /// An instruction (`cvt`), one with modifiers to narrow its forms (`cvt.f16x2`), the start of
    /// some (`mbarrier`) or a diagnostic code (`operand-type`); without it, all are listed
    name: Option<String>,

    /// In JSON, the result is {"instructions": [{"name", "summary", "notes", "forms"}], "codes": [{"name", "explanation"}]}
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

impl Explain {
    pub fn run(self) -> Result<Status> {
        let name = self.name.as_deref();
        let named = name.and_then(Explanation::of);
        let under = |it: &Explanation| {
            name.is_none_or(|name| {
                it.name().strip_prefix(name).is_some_and(|rest| rest.starts_with('.'))
            })
        };
        let listed: Vec<Explanation> = Explanation::all().filter(under).collect();
        let codes: Vec<Code> = Code::ALL
            .iter()
            .copied()
            .filter(|code| name.is_none_or(|name| code.name() == name))
            .collect();
        if named.is_none() && listed.is_empty() && codes.is_empty() {
            return unknown(name.unwrap_or_default());
        }

        let mut out = output::stdout();
        if self.format == TextOrJson::Json {
            let instructions: Vec<Value> =
                named.iter().chain(&listed).map(instruction_json).collect();
            let codes: Vec<Value> = codes.iter().map(code_json).collect();
            output::write_json(&mut out, &json!({"instructions": instructions, "codes": codes}))?;
        } else {
            if let Some(instruction) = &named {
                write!(
                    out,
                    "{instruction}{}",
                    if listed.is_empty() { "" } else { "\nSee also:\n" }
                )?;
            }
            let width = listed.iter().map(|it| it.name().len()).max().unwrap_or(0);
            for instruction in &listed {
                writeln!(out, "{:width$}  {}", instruction.name(), instruction.summary())?;
            }
            match codes[..] {
                [] => {}
                [code] => writeln!(out, "{code}: {}", code.explanation())?,
                _ => writeln!(
                    out,
                    "\nDiagnostic codes: {}",
                    codes.iter().map(|code| code.name()).collect::<Vec<_>>().join(", ")
                )?,
            }
        }
        out.flush()?;
        Ok(Status::Success)
    }
}

fn instruction_json(instruction: &Explanation) -> Value {
    let forms = instruction.forms().into_iter();
    let forms = forms.map(|form| {
        let choices: serde_json::Map<_, _> =
            form.choices.iter().map(|&(name, ref words)| (name.to_owned(), json!(words))).collect();
        json!({
            "mnemonic": form.mnemonic,
            "choices": choices,
            "operands": form.operands,
            "notes": form.notes,
        })
    });
    json!({
        "name": instruction.name(),
        "summary": instruction.summary(),
        "notes": instruction.notes(),
        "forms": forms.collect::<Vec<_>>(),
    })
}

fn code_json(code: &Code) -> Value {
    json!({"name": code.name(), "explanation": code.explanation()})
}

fn unknown(name: &str) -> Result<Status> {
    let known =
        Explanation::all().map(|it| it.name()).chain(Code::ALL.iter().map(|code| code.name()));
    let advice = match nearest(name.as_bytes(), known) {
        Some(guess) => format!("did you mean `{guess}`?"),
        None => "`ptxkit explain` lists them".to_owned(),
    };
    bail!("`{name}` is no instruction or diagnostic code; {advice}")
}
