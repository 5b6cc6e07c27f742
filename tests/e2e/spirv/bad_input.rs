//! What is refused, and how.

use super::{PREAMBLE, assembled};
use crate::support::{genx_spirv, repo};
use genx_spirv::ReadOptions;

fn kernel() -> Vec<u8> {
    std::fs::read(repo("bench/kernels/record_lookup.spv")).unwrap()
}

#[track_caller]
fn refused(binary: &[u8], message: &str) {
    genx_spirv().arg("-r").stdin(binary).fails(1).says(message);
}

#[test]
fn a_file_cut_anywhere_is_refused_with_an_offset() {
    let whole = kernel();
    for length in 0..whole.len() {
        match genx_spirv::read(&whole[..length], &ReadOptions::for_running()) {
            Err(error) => assert!(error.to_string().contains("byte "), "cut at {length}: {error}"),
            // What comes before the entry point is a whole module, with nothing in it.
            Ok(_) => assert_eq!(whole[length..length + 2], [15, 0], "cut at {length}"),
        }
    }
}

#[test]
fn no_changed_word_causes_a_crash() {
    let whole = kernel();
    let mut refusals = 0;
    for (offset, change) in (0..whole.len()).step_by(2).flat_map(|offset| [1, 2, 255].map(|change| (offset, change))) {
        let mut corrupt = whole.clone();
        corrupt[offset] = corrupt[offset].wrapping_add(change);
        refusals += usize::from(genx_spirv::read(&corrupt, &ReadOptions::for_running()).is_err());
    }
    assert!(refusals > whole.len() / 2);
}

#[test]
fn an_absurd_bound() {
    let mut module = kernel();
    module[12..16].copy_from_slice(&[0xff; 4]);
    refused(&module, "byte 12: the id bound 4294967295 is absurd");
}

#[test]
fn assembly_constraints_that_end_early() {
    let ir = "define void @f(i32 %x) {\ncall void asm \"\", \"rrr\"(i32 %x)\nret void\n}";
    let text = genx_spirv().words("--for-driver -spirv-text").stdin(ir).succeeds().stdout();
    let with = |constraints: &str| genx_spirv().arg("-r").stdin(text.replace("rrr", constraints));
    for whole in ["^rw", "@1r", "{@}"] {
        with(whole).succeeds();
    }
    for cut in ["r^w", "@2r", "@!r", "rr@", "r,="] {
        with(cut).fails(1).says(&format!("the constraints \"{cut}\" do not fit"));
    }
}

#[test]
fn what_is_out_of_scope_is_named() {
    refused(&assembled(&format!("OpCapability Pipes\n{PREAMBLE}")), "capability Pipes is not supported");
    refused(&assembled("OpCapability Shader\nOpMemoryModel Logical GLSL450"), "graphics shader");
    refused(&assembled(&format!("{PREAMBLE}%queue = OpTypeQueue")), "OpTypeQueue");
    refused(PREAMBLE.as_bytes(), "assemble it with spirv-as");
}

#[test]
fn nesting_has_a_limit() {
    let types: String = (0..300).map(|depth| format!("%t{} = OpTypeStruct %t{depth}\n", depth + 1)).collect();
    refused(&assembled(&format!("{PREAMBLE}%t0 = OpTypeBool\n{types}")), "more than 256 deep");
    let ir = format!("@g = external addrspace(1) global {}i8{}", "{".repeat(300), "}".repeat(300));
    genx_spirv().stdin(ir).fails(1).says("more than 256 deep");
}

#[test]
fn the_writer_names_what_it_needs() {
    let odd = "define spir_func void @f(<5 x i32> %v) {\nret void\n}";
    genx_spirv().stdin(odd).fails(1).says("SPV_INTEL_vector_compute").says("vector of 5 elements");
    genx_spirv().arg("--spirv-ext=+SPV_INTEL_vector_compte").stdin(odd).fails(2).says("SPV_INTEL_vector_compute?");
    let unknown = "define spir_func void @f() {\ncall void @llvm.what()\nret void\n}\ndeclare void @llvm.what()";
    genx_spirv().stdin(unknown).fails(1).says("in @f: the intrinsic @llvm.what has no translation");
    genx_spirv().arg("--to-binary").stdin("119734787 65536 0 5 0\n2 Capability Kernal").fails(1).says("line 2");
}
