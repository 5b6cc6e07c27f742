//! Text, bitcode and SPIR-V, and text as people save it.

use super::{ADD, body, example_kernel, on_add};
use crate::support::{Scratch, genx_opt};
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
