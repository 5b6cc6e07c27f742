//! Text, bitcode and SPIR-V, and text as people save it.

use super::{ADD, body, example_kernel, on_add};
use crate::support::{Scratch, Tool, built, genx_opt, genx_run, repo};
use genx_opt::Format;

#[test]
fn the_extension_or_a_flag_chooses_the_format() {
    let scratch = Scratch::new();
    let cases = [
        ("-o a.ll", "a.ll", Format::Text),
        ("-o=b.BC", "b.BC", Format::Bitcode),
        ("-o c", "c", Format::Bitcode),
        ("-S -o d", "d", Format::Text),
        ("--emit=bc -o e.ll", "e.ll", Format::Bitcode),
    ];
    for (arguments, name, format) in cases {
        on_add(arguments).within(&scratch).succeeds();
        assert_eq!(Format::of_bytes(&scratch.read(name)), format, "{arguments}");
        genx_opt().arg("-S").arg(scratch.path(name)).succeeds().says("%z = add i64 %x, %y");
    }
    assert_eq!(Format::of_bytes(&on_add("").succeeds().output.stdout), Format::Bitcode);
    assert_eq!(on_add("-disable-output").succeeds().stdout(), "");
}

#[test]
fn pointers_come_out_as_they_went_in() {
    let opaque = ADD.replace("i64 addrspace(1)*", "ptr addrspace(1)");
    let typed = if genx::llvm::VERSION == 16 { "(i64 addrspace(1)* %p" } else { "(ptr addrspace(1) %p" };
    let mixed = format!("{ADD}declare void @other(ptr)\n");
    for (module, parameter) in [(ADD, typed), (&opaque, "(ptr addrspace(1) %p"), (&mixed, "(ptr addrspace(1) %p")] {
        let bitcode = genx_opt().words("-O2 -mcpu=XeLP").stdin(module).succeeds();
        assert_eq!(bitcode.stderr(), "");
        genx_opt().arg("-S").stdin(bitcode.output.stdout).succeeds().says(parameter);
    }
}

#[test]
fn text_as_people_save_it_gives_the_same_result() {
    let scratch = Scratch::new();
    let optimized = |bytes: &[u8]| {
        let path = scratch.write("mon noyau é.ll", bytes);
        body(&genx_opt().words("-O2 -mcpu=XeLP -S").arg(path).succeeds().stdout())
    };
    let text = String::from_utf8(example_kernel()).unwrap();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let variants = [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.trim_end().into(),
        [b"; caf\xe9\n", text.as_bytes()].concat(),
    ];
    let clean = optimized(text.as_bytes());
    for variant in variants {
        assert_eq!(optimized(&variant), clean);
    }
}

#[test]
fn spirv_goes_in_and_out_with_the_same_results() {
    let scratch = Scratch::new();
    scratch.write("k.ll", example_kernel());
    let runs =
        ["k.ll -o plain.spv", "-O2 -mcpu=XeLP --check plain.spv -o fast.spv", "-O2 -mcpu=XeLP k.ll -o direct.spv"];
    for arguments in runs {
        assert_eq!(genx_opt().words(arguments).within(&scratch).succeeds().stderr(), "");
    }
    for name in ["fast.spv", "direct.spv"] {
        assert_eq!(Format::of_bytes(&scratch.read(name)), Format::Spirv);
        genx_opt().arg("-S").stdin(scratch.read(name)).succeeds().says("llvm.genx.rdregioni");
        genx_run().args(["k.ll", "--against", name]).within(&scratch).succeeds();
    }
    genx_opt().words("k.ll -S -o k.spv").within(&scratch).fails(2).says("-S writes LLVM text");
    genx_opt().stdin(&scratch.read("fast.spv")[..102]).fails(1).says("<stdin>: ");
}

#[test]
fn spirv_output_makes_the_reference_style_strict() {
    let shift = "define i64 @f(i64 %x, i64 %y) {\n%n = and i64 %y, 63\n%z = shl i64 %x, %n\nret i64 %z\n}";
    let checked = |format| genx_opt().words("--check -GenXEmulate -mcpu=XeLP --emit").arg(format).stdin(shift);
    checked("bc").fails(1).says("poison");
    assert_eq!(checked("spv").succeeds().stderr(), "");
}

#[test]
fn the_example_makefile_gets_from_c_to_machine_code() {
    let scratch = Scratch::new();
    scratch.write("scramble.cl", std::fs::read(repo("examples/make/scramble.cl")).unwrap());
    let path = format!("{}:{}", built("").display(), std::env::var("PATH").unwrap());
    Tool::new("make").arg("-f").arg(repo("examples/make/Makefile")).env("PATH", path).within(&scratch).succeeds();
    genx_opt().arg("-S").stdin(scratch.read("scramble.tgllp.spv")).succeeds().says("llvm.genx.rdregioni");
    assert!(scratch.read("scramble.tgllp.bin").starts_with(b"\x7fELF"));
}
