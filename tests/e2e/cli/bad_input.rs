//! Each mistake gets its place, its cause and its exit status.

use super::{ADD, CRASH, example_kernel, on_add};
use crate::support::{Scratch, Tool, built, genx_opt};

fn refuses(input: impl AsRef<[u8]>, message: &str) {
    let ran = genx_opt().words("-O2 -mcpu=XeLP -S").stdin(input).fails(1).says(message).never_says("panicked");
    assert_eq!(ran.stdout(), "");
}

#[test]
fn misspelt_names_get_the_nearest() {
    let cases = [
        ("-passes=dce,genx-emulat", "-passes:1:5: unknown pass 'genx-emulat'; the nearest is 'genx-emulate'"),
        ("-passes=emulate", "the nearest is 'genx-emulate'"),
        ("-passes=function(instcombin)", "-passes:1:10: unknown pass 'instcombin'; the nearest is 'instcombine'"),
        ("-passes=genx-emulate<stile=tuned>", "the nearest is 'style'"),
        ("-passes=genx-emulate<style=fast>", "use 'tuned' or 'reference'"),
        ("-passes=genx-O2<cpu=XeLQ>", "-passes:1:13: unknown CPU 'XeLQ'"),
        ("-mcpu=XeHPGG", "the nearest is 'XeHPG'"),
        ("-mattr=+emulate_i46", "the nearest is 'emulate_i64'"),
        ("-march=x86", "use 'genx64' or 'genx32'"),
        ("-GenXEmulat", "--GenXEmulate"),
        ("-print-after=genx-emulat", "the nearest is 'genx-emulate'"),
        ("-print-before=dce,instcombin", "the nearest is 'instcombine'"),
        ("-pass-remarks=genx-emulation", "matches no pass; the nearest is 'genx-emulate'"),
        ("-pass-remarks-missed=genx-emulation", "matches no pass"),
    ];
    for (argument, message) in cases {
        on_add(argument).fails(2).says(message);
    }
}

#[test]
fn malformed_pipelines_are_refused() {
    let deep = format!("{}dce{}", "repeat(".repeat(10_000), ")".repeat(10_000));
    let cases = [
        ("dce,", "1:5: expected the name of a pass"),
        ("dce dce", "1:5: expected ','"),
        ("function(dce", "expected ',' or ')'"),
        ("genx-emulate<cpu=XeLP,style=tuned>", "';' before another option"),
        ("repeat<0>(dce)", "rounds from 1 to 1000"),
        ("repeat<1000>(repeat<1000>(dce))", "rounds in all"),
        ("loop(genx-emulate)", "cannot go inside 'loop(...)'"),
        ("sroa<sideways>", "sideways"),
        (&deep, "deeper than the limit of 16"),
    ];
    for (passes, message) in cases {
        on_add("-passes").arg(passes).fails(2).says(message);
    }
}

#[test]
fn broken_ir_gets_a_caret_or_the_verifiers_words() {
    refuses(ADD.replace("%x, %y", "%x, %w"), "<stdin>:4:20: use of undefined value '%w'\n    %z = add i64 %x, %w\n");
    let circular = ADD.replace("%x, %y", "%x, %z");
    refuses(&circular, "not valid LLVM IR");
    // LLVM's own reader aborts on this.
    refuses(
        format!("{circular}!llvm.module.flags = !{{!0}}\n!0 = !{{i32 2, !\"Debug Info Version\", i32 3}}"),
        "not valid",
    );
    genx_opt().words("-disable-verify -S").stdin(circular).succeeds();
}

#[test]
fn files_of_another_kind_are_named() {
    refuses(ADD.replace("add i64", "add\u{a0}i64"), "<stdin>:4:11: a no-break space (U+00A0)");
    refuses("; SPIR-V\n   OpCapability Addresses\n", "this is SPIR-V assembly");
    refuses(b"\x7fELF\x02\x01\x01\0\0\0", "neither LLVM bitcode nor SPIR-V");
    refuses([0; 100], "neither LLVM bitcode nor SPIR-V");
    if genx::llvm::VERSION == 16 {
        refuses("@g = global <2 x i32> splat (i32 1)", "'splat' is from a newer LLVM");
        // A function with `getelementptr nuw`, by llvm-as-22.
        refuses(include_bytes!("from-llvm-22.bc"), "the bitcode is from LLVM 22");
    }
    refuses(format!("```llvm\n{ADD}```"), "a Markdown fence");
    genx_opt().arg("-S").stdin("").succeeds().says("warning: <stdin>: the file is empty");
    genx_opt().arg("absent.ll").fails(1).says("cannot read absent.ll: No such file");
}

#[test]
fn limits_hold_under_a_cap_on_memory_and_time() {
    let refuses = |input: String, message| {
        let capped = Tool::new("bash").args(["-c", "ulimit -v 1000000 -t 20 && exec \"$0\" -O2 -mcpu=XeLP"]);
        capped.arg(built("genx-opt")).stdin(input).fails(1).says(message);
    };
    refuses(format!("@g = external global {}i8{}", "[1 x ".repeat(500_000), "]".repeat(500_000)), "nest too deeply");
    let wide = "define T @f(T %x) {\n%y = mul T %x, %x\nret T %y\n}".replace('T', "<4000000000 x i64>");
    refuses(wide, "4000000000 lanes, and the limit is 65536");

    let scratch = Scratch::new();
    std::fs::File::create(scratch.path("huge.ll")).unwrap().set_len(3 << 30).unwrap();
    genx_opt().arg(scratch.path("huge.ll")).fails(1).says("limit of 1 GiB");
}

#[test]
fn corrupt_bitcode_costs_only_its_own_file() {
    let scratch = Scratch::new();
    let sound = genx_opt().stdin(example_kernel()).succeeds().output.stdout;
    let expected = genx_opt().words("-O2 -mcpu=XeLP").stdin(&sound).succeeds().output.stdout;
    let mut inputs = Vec::new();
    for bit in (32..sound.len() * 8).step_by(23) {
        let mut corrupt = sound.clone();
        corrupt[bit / 8] ^= 1 << (bit % 8);
        inputs.push(scratch.write(&format!("corrupt{bit}.bc"), corrupt));
    }
    inputs.push(scratch.write("cut.bc", &sound[..sound.len() / 2]));
    inputs.push(scratch.write("sound.bc", &sound));
    let ran = genx_opt().words("-O2 -mcpu=XeLP --out-dir out").args(inputs).within(&scratch).fails(1);
    ran.says("cut.bc: the bitcode is corrupt").says("files failed");
    assert_eq!(scratch.read("out/sound.bc"), expected);
}

#[test]
fn an_internal_failure_saves_the_input_and_says_how_to_replay_it() {
    let scratch = Scratch::new();
    let run = on_add(&format!("-GenXEmulate -mcpu=XeLP -passes={CRASH} -o out.ll")).env("TMPDIR", scratch.path(""));
    let said = run.within(&scratch).fails(101).says(&format!("{CRASH} failed")).stderr();
    assert!(!scratch.path("out.ll").exists());

    let replay = said.lines().last().unwrap().trim().strip_prefix("genx-opt").unwrap();
    assert_eq!(std::fs::read_to_string(replay.split_whitespace().next().unwrap()).unwrap(), ADD);
    let again = Tool::new("sh").args(["-c", &format!("\"$0\" {replay}")]).arg(built("genx-opt"));
    again.env("TMPDIR", scratch.path("")).fails(101).says(&format!("{CRASH} failed"));
}
