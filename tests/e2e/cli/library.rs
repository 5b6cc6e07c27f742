//! The library's entry point, and a pass from another crate.

use super::{ADD, CRASH, body, example_kernel};
use crate::support::genx_opt;
use genx::llvm::Module;
use genx_opt::{ErrorKind, Format, Pipeline, Registry, optimize};
use genx_pass::{Context, Definition, Pass, PassError};

#[test]
fn the_library_gives_what_the_tool_gives() {
    let pipeline = Pipeline::new("genx-O2", Some("XeLP")).unwrap();
    let text = String::from_utf8(optimize(&example_kernel(), &pipeline, Format::Text).unwrap()).unwrap();
    assert_eq!(body(&text), body(&genx_opt().words("-O2 -mcpu=XeLP -S").stdin(example_kernel()).succeeds().stdout()));
    assert_eq!(optimize(b"define", &pipeline, Format::Text).unwrap_err().kind, ErrorKind::Input);
}

fn pipeline_with(pass: &'static Definition) -> Pipeline {
    Pipeline {
        steps: Registry::default().with(pass).parse(&format!("dce,{}", pass.name)).unwrap(),
        ..Pipeline::default()
    }
}

#[test]
fn a_pass_from_another_crate_runs_by_name() {
    let doubling = ADD.replace("%x, %y", "%x, %x");
    let output = optimize(doubling.as_bytes(), &pipeline_with(&genx_custom_pass::PASS), Format::Text).unwrap();
    assert!(String::from_utf8(output).unwrap().contains("%z = shl i64 %x, 1"));
}

struct DropsReturns;

impl Pass for DropsReturns {
    fn run(&self, module: &Module, _: &Context) -> Result<(), PassError> {
        module.definitions().filter_map(|function| function.instructions().last()).for_each(|ret| module.erase(ret));
        Ok(())
    }
}

#[test]
fn invalid_output_is_caught_and_verify_each_names_the_pass() {
    const PASS: Definition =
        Definition { name: "drops-returns", create: |_| Box::new(DropsReturns), ..genx_custom_pass::PASS };
    let pipeline = pipeline_with(&PASS);
    assert_eq!(optimize(ADD.as_bytes(), &pipeline, Format::Text).unwrap_err().kind, ErrorKind::Internal);

    let mut manager = genx_opt::manager(&pipeline, Format::Text);
    manager.verify_each = true;
    let error = manager.run(&pipeline.steps, &mut Module::parse(ADD.as_bytes(), "add").unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("drops-returns left invalid IR"), "{error}");
}

#[test]
fn a_crash_in_a_pass_is_an_error() {
    let error = optimize(ADD.as_bytes(), &Pipeline::new(CRASH, None).unwrap(), Format::Text).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Internal);
    assert!(error.message.starts_with(&format!("{CRASH} failed")), "{error}");
}
