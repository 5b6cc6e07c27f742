//! What must come out of `genx-opt` as it went in.

use super::{PREAMBLE, assembled, assert_holds, input, listing};
use crate::support::genx_opt;

fn through(module: &[u8], format: &str) -> Vec<u8> {
    genx_opt().words("-O2 -mcpu=XeLP -o - --emit").arg(format).stdin(module).succeeds().output.stdout
}

fn written(name: &str) -> Vec<u8> {
    genx_opt().words("-o - --emit spv").arg(input(name)).succeeds().output.stdout
}

const TUNABLE: &str = r#"
    OpEntryPoint Kernel %kernel "tunable"
    OpExecutionMode %kernel LocalSize 8 4 1
    OpExecutionMode %kernel ContractionOff
    %file = OpString "tunable.cl"
    OpDecorate %size SpecId 7
    OpDecorate %idle SpecId 9
    OpDecorate %out FuncParamAttr NoAlias
    OpDecorate %out Alignment 16
    OpDecorate %out Restrict
    %void = OpTypeVoid
    %int = OpTypeInt 32 0
    %bool = OpTypeBool
    %pointer = OpTypePointer CrossWorkgroup %int
    %signature = OpTypeFunction %void %pointer
    %size = OpSpecConstant %int 640
    %idle = OpSpecConstantTrue %bool
    %double = OpSpecConstantOp %int IAdd %size %size
    %kernel = OpFunction %void None %signature
    %out = OpFunctionParameter %pointer
    %entry = OpLabel
    OpLine %file 12 3
    OpStore %out %double
    OpReturn
    OpFunctionEnd
"#;

#[test]
fn modes_decorations_lines_and_specialization_constants_survive() {
    let text = listing(&through(&assembled(&format!("{PREAMBLE}{TUNABLE}")), "spv"));
    assert_holds(&text, &["\"tunable\"", "LocalSize 8 4 1", "ContractionOff", "NoAlias", "Alignment 16", "Restrict"]);
    assert_holds(&text, &["SpecId 7", "SpecId 9", "OpSpecConstantTrue", " 640\n", "\"tunable.cl\"", " 12 3\n"]);
    assert!(!text.contains("1280"), "the default was folded in:\n{text}");
}

#[test]
fn specialization_constants_can_be_set() {
    let module = assembled(&format!("{PREAMBLE}{TUNABLE}"));
    assert_holds(&super::read_back(&module, ""), &["store i32 1280"]);
    assert_holds(&super::read_back(&module, "--spec-const 7:i32:-3"), &["store i32 -6"]);
}

#[test]
fn kernel_metadata_becomes_types_modes_and_decorations() {
    let once = written("surfaces.ll");
    for module in [through(&once, "spv"), once] {
        let text = listing(&module);
        assert_holds(
            &text,
            &["\"copy_rows\"", "SharedLocalMemorySizeINTEL 1024", "SubgroupSize 1", "MediaBlockIOINTEL"],
        );
        assert_holds(
            &text,
            &["BufferSurfaceINTEL ReadOnly", "BufferSurfaceINTEL ReadWrite", "2D 0 0 0 0 Unknown WriteOnly"],
        );
        assert_holds(
            &text,
            &["RoundingModeRTPINTEL 32", "DenormPreserve 16", "Volatile", "GlobalVariableOffsetINTEL 0"],
        );
    }
}

#[test]
fn assembly_alias_scopes_and_single_lanes_come_back() {
    let module = written("features.ll");
    assert_holds(&listing(&module), &["SingleElementVectorINTEL", "OpAsmCallINTEL", "OpAliasScopeListDeclINTEL"]);
    let text = genx_opt().arg("-S").stdin(module).succeeds().stdout();
    assert_holds(
        &text,
        &["<1 x i64> @scaled(<1 x i64> %x)", "asm sideeffect \"fence_sw\"", "!alias.scope", "!noalias"],
    );
}

#[test]
fn dropped_debug_information_is_reported() {
    let preamble =
        PREAMBLE.replace("OpMemoryModel", "%debug = OpExtInstImport \"OpenCL.DebugInfo.100\"\nOpMemoryModel");
    let module = assembled(&format!("{preamble}%void = OpTypeVoid\n%none = OpExtInst %void %debug DebugInfoNone"));
    genx_opt().arg("-S").stdin(module).succeeds().says("debug information on scopes, variables and types is dropped");
}
