//! Edits, transforms and analyses end in a result or an error on any module that parses.

#![no_main]

use ptxkit::{
    Analysis, Module, Type,
    edit::{self, VersionChoice, build},
    flow::{Cfg, Drawing, Resources},
};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let Ok(module) = Module::parse(source) else { return };
    // Without a header, a transform may rightly leave nothing, which is an error.
    let has_header = module.header().version.is_some();
    let mut random =
        fastrand::Rng::with_seed(source.iter().fold(0, |sum, &byte| sum + u64::from(byte)));
    match random.u8(..6) {
        0 => drop(edit::strip(&module).map(|edits| assert!(edits.apply().is_ok() || !has_header))),
        1 => {
            let name = random
                .choice(module.functions().collect::<Vec<_>>())
                .map_or("k", |it| it.name().as_str());
            drop(edit::slice(&module, &[name]).map(|edits| edits.apply().unwrap()));
        }
        2 => {
            if let Ok(edits) = edit::retarget(&module, None, VersionChoice::Lowest) {
                assert!(edits.apply().unwrap().check().is_valid());
            }
        }
        3 => assert!(
            edit::diff(&module, &Module::parse(ptxkit::print::format(&module).unwrap()).unwrap())
                .is_empty()
        ),
        4 => analyse(&module),
        _ => edit_at_random(&module, &mut random),
    }
});

fn analyse(module: &Module) {
    let analysis = Analysis::new(module);
    let resources = Resources::new(module, &analysis);
    module.functions().for_each(|function| drop(resources.usage(function)));
    let graphs: Vec<_> =
        module.functions().filter_map(|function| Cfg::new(&analysis, function).ok()).collect();
    graphs.iter().for_each(|cfg| drop(cfg.post_dominators()));
    Drawing::new(module, &graphs).to_dot();
    Drawing::new(module, &graphs).to_svg();
}

fn edit_at_random(module: &Module, random: &mut fastrand::Rng) {
    let mut edits = module.edit();
    for function in module.functions() {
        for instruction in function.instructions() {
            let operand = random.choice(instruction.operands().collect::<Vec<_>>());
            match (random.u8(..16), operand) {
                (0, _) => edits.remove(instruction),
                (1, _) => edits.insert_after(instruction, "ret; // new"),
                (2, _) => edits.replace(instruction, build::Instruction::from(instruction)),
                (3, _) => drop((
                    edits.declare_register(function, Type::B32),
                    edits.declare_label(instruction),
                )),
                (4, Some(operand)) => edits.remove(operand),
                (5, Some(operand)) => edits.insert_before(operand, 1),
                (6, Some(operand)) => {
                    operand.names().take(1).for_each(|name| edits.rename(name, "%renamed"))
                }
                _ => {}
            }
        }
    }
    drop(edits.apply_with_offsets());
}
