//! The CPU run: its models, its reports, and the optimizer judged by it.

mod arithmetic;
mod comparison;
mod faults;
mod files;
mod kernels;
mod lanes;
mod messages;
mod poison;
mod volatile;

use crate::support::{Ran, Scratch, genx_run};
use genx::llvm::Module;
use genx_exec::{Argument, Buffer, Grid, Launch, Outcome, Program};
use std::collections::BTreeSet;

/// Adds a declaration for each intrinsic that `text` calls. A call must be alone on its line.
fn declared(text: &str) -> String {
    let declarations = text.lines().filter_map(|line| {
        let (result, rest) = line.split_once("call ")?.1.split_once(" @llvm.")?;
        let (name, arguments) = rest.strip_suffix(')')?.split_once('(')?;
        let (mut depth, mut types) = (0, Vec::new());
        for argument in arguments.split_terminator(|c| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            c == ',' && depth == 0
        }) {
            let argument = argument.trim();
            let is_vector_constant = argument.ends_with('>');
            types.push(&argument[..if is_vector_constant { argument.find('>')? + 1 } else { argument.rfind(' ')? }]);
        }
        Some(format!("\ndeclare {result} @llvm.{name}({})", types.join(", ")))
    });
    [text.to_owned()].into_iter().chain(declarations.collect::<BTreeSet<_>>()).collect()
}

#[track_caller]
fn compile(text: &str) -> Program {
    let text = declared(text);
    let module = Module::parse(text.as_bytes(), "test").unwrap_or_else(|error| panic!("{error} in\n{text}"));
    module.verify().unwrap();
    Program::from_owned(module)
}

fn launch(arguments: Vec<Argument>) -> Launch {
    Launch { arguments, grid: Grid::default(), max_steps: 1_000_000, noise: 0 }
}

/// Runs `@f`.
#[track_caller]
fn run(program: &Program, launch: &Launch) -> Outcome {
    program.kernel("f").unwrap().unwrap().run(launch).unwrap_or_else(|fault| panic!("{fault}"))
}

fn buffer(bytes: impl IntoIterator<Item = u8>) -> Argument {
    Argument::Buffer(Buffer { bytes: bytes.into_iter().collect(), image: None })
}

/// The lanes of `%r`, in decimal, after `body`. An open lane is `poison` or `undef`.
#[track_caller]
fn lanes_of(ty: &str, body: &str) -> String {
    let program = compile(&format!("define {ty} @f() {{\n{body}\nret {ty} %r\n}}"));
    let result = run(&program, &launch(vec![])).outputs.pop().unwrap();
    let size = result.stored.unwrap().bytes();
    let lanes = result.bytes.chunks(size).zip(result.marks.chunks(size)).map(|(bytes, marks)| match marks[0] {
        0 => bytes.iter().rev().fold(0_u128, |number, &byte| number << 8 | u128::from(byte)).to_string(),
        marks if marks & genx_exec::POISON != 0 => "poison".into(),
        _ => "undef".into(),
    });
    lanes.collect::<Vec<_>>().join(" ")
}

/// The text of a vector of `ty`.
fn vector(ty: &str, lanes: impl IntoIterator<Item = impl ToString>) -> String {
    let lanes: Vec<_> = lanes.into_iter().map(|lane| format!("{ty} {}", lane.to_string())).collect();
    format!("<{} x {ty}> <{}>", lanes.len(), lanes.join(", "))
}

/// Compares two modules with `genx-run`, and asserts its exit status.
#[track_caller]
fn against(before: &str, after: &str, status: i32) -> Ran {
    let scratch = Scratch::new();
    scratch.write("a.ll", declared(before));
    scratch.write("b.ll", declared(after));
    genx_run().within(&scratch).words("a.ll --against b.ll").fails(status)
}

/// `@f(out, in, n)`, which loads `%x` and `%y` of type `ty` and stores `%r`.
fn binary_kernel(ty: &str, body: &str) -> String {
    format!(
        "define spir_kernel void @f(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {{
           %second = getelementptr {ty}, ptr addrspace(1) %in, i64 1
           %x = load {ty}, ptr addrspace(1) %in
           %y = load {ty}, ptr addrspace(1) %second
           {body}
           store {ty} %r, ptr addrspace(1) %out
           ret void
         }}"
    )
}
