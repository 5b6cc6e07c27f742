//! OpenCL C's builtins and their `__spirv_` spellings, in both directions.

use super::{assert_holds, listing, read_back, valid_spirv};

/// A kernel that passes its own parameters to one function.
fn calling(result: &str, symbol: &str, parameters: &[&str]) -> String {
    let passed =
        parameters.iter().enumerate().map(|(index, ty)| format!("{ty} %p{index}")).collect::<Vec<_>>().join(", ");
    let callee = format!("spir_func {result} @{symbol}");
    format!(
        "define spir_kernel void @k({passed}) {{\ncall {callee}({passed})\nret void\n}}\ndeclare {callee}({passed})"
    )
}

#[test]
fn builtins_become_instructions_and_come_back_by_their_names() {
    let (global, image) = ("ptr addrspace(1)", "ptr addrspace(1)");
    let cases: [(&str, &str, &[&str], &str); 12] = [
        ("<4 x i64>", "_Z8upsampleDv4_jS_", &["<4 x i32>"; 2], "u_upsample"),
        ("i32", "_Z3maxii", &["i32"; 2], "s_max"),
        ("float", "_Z3maxff", &["float"; 2], "fmax_common"),
        ("<2 x float>", "_Z5frexpDv2_fPU3AS1Dv2_i", &["<2 x float>", global], "frexp"),
        ("<4 x float>", "_Z6vload4mPU3AS1Kf", &["i64", global], "vloadn"),
        ("void", "_Z17vstorea_half4_rtpDv4_fmPU3AS1Dh", &["<4 x float>", "i64", global], "vstorea_halfn_r"),
        ("i8", "_Z21convert_uchar_sat_rtef", &["float"], "OpConvertFToU"),
        ("i32", "_Z10atomic_minPU3AS1Vjj", &[global, "i32"], "OpAtomicUMin"),
        ("float", "_Z29work_group_scan_inclusive_addf", &["float"], "OpGroupFAdd"),
        ("<2 x i32>", "_Z5isnanDv2_f", &["<2 x float>"], "OpIsNan"),
        ("i32", "_Z16get_image_height14ocl_image2d_ro", &[image], "OpImageQuerySizeLod"),
        (
            "<4 x i32>",
            "_Z12read_imageui14ocl_image2d_ro11ocl_samplerDv2_f",
            &[image, "ptr addrspace(2)", "<2 x float>"],
            "ZeroExtend",
        ),
    ];
    for (result, symbol, parameters, instruction) in cases {
        let module = valid_spirv(&calling(result, symbol, parameters), "");
        assert_holds(&listing(&module), &[instruction]);
        assert_holds(&read_back(&module, ""), &[&format!("@{symbol}(")]);

        let friendly = read_back(&module, "--spirv-target-env=SPV-IR");
        assert_holds(&friendly, &["__spirv_"]);
        assert_holds(&listing(&valid_spirv(&friendly, "")), &[instruction]);
    }
}

#[test]
fn atomics_are_spelt_for_the_environment() {
    let module = valid_spirv(&calling("i32", "_Z10atomic_addPU3AS3Vii", &["ptr addrspace(3)", "i32"]), "");
    assert_holds(&read_back(&module, "--spirv-target-env=CL1.2"), &["@_Z10atomic_addPU3AS3Vii("]);
    let explicit = "@_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(";
    assert_holds(&read_back(&module, "--spirv-target-env=CL2.0"), &[explicit, "i32 0, i32 1)"]);
}

#[test]
fn an_unknown_function_stays_an_import() {
    assert_holds(&listing(&valid_spirv(&calling("float", "sin", &["float"]), "")), &["\"sin\" Import"]);
}

#[test]
fn a_call_through_a_pointer_keeps_how_it_passes_arguments() {
    let ir = "define spir_func void @f(ptr %g, ptr %s) {\ncall spir_func void %g(ptr byval(i8) %s)\nret void\n}";
    let module = crate::support::genx_spirv().arg("--spirv-ext=+all").stdin(ir).succeeds().output.stdout;
    assert_holds(&read_back(&module, ""), &["byval(i8) %s"]);
}

#[test]
fn a_builtin_variable_is_only_ever_loaded_whole() {
    let ir = "@__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>
              define spir_func i64 @f() {
              %all = addrspacecast ptr addrspace(1) @__spirv_BuiltInWorkgroupId to ptr addrspace(4)
              %third = getelementptr i8, ptr addrspace(4) %all, i64 16
              %z = load i64, ptr addrspace(4) %third
              ret i64 %z
              }";
    let module = valid_spirv(ir, "");
    assert!(!listing(&module).contains("AccessChain"));
    assert_holds(&read_back(&module, ""), &["@_Z12get_group_idj(i32 2)"]);
}

#[test]
fn an_event_passes_through_a_slot_of_opaque_type() {
    let copy = "spir_func ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event";
    let ir = format!(
        "define spir_kernel void @k(ptr addrspace(3) %to, ptr addrspace(1) readnone %from) {{
         %slot = alloca ptr
         %event = call {copy}(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 4, ptr null)
         store ptr %event, ptr %slot
         ret void
         }}
         declare {copy}(ptr addrspace(3), ptr addrspace(1), i64, ptr)"
    );
    assert_holds(&listing(&valid_spirv(&ir, "")), &["OpGroupAsyncCopy", "NoWrite"]);
}
