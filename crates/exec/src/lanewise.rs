//! Arithmetic instructions, each compiled once as a loop over lanes that also works out which lanes are poison.

use crate::slot::{POISON, Scalar, Slot};
use genx::llvm::jit::{Engine, Promises};
use genx::llvm::{Module, Opcode, Pointers};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, Mutex};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Plain(Opcode),
    /// `icmp` or `fcmp`, and its predicate.
    Compare(Opcode, &'static str),
    /// One of [`INTRINSICS`], and the constant flag that some of them take.
    Intrinsic(&'static str, Option<bool>),
    /// The flag of one of [`WITH_OVERFLOW`].
    Overflows(Opcode, Extension),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    Zero,
    Sign,
}

/// LLVM's lane-wise intrinsics, without the `llvm.`.
pub const INTRINSICS: &str = "abs smin smax umin umax ctlz cttz ctpop bswap bitreverse fshl fshr uadd.sat sadd.sat \
    usub.sat ssub.sat ushl.sat sshl.sat fptosi.sat fptoui.sat fma fmuladd fabs copysign sqrt floor ceil trunc rint \
    nearbyint round minnum maxnum sin cos exp exp2 log log2 pow";

pub const WITH_OVERFLOW: [(&str, Opcode, Extension); 6] = [
    ("uadd.with.overflow", Opcode::Add, Extension::Zero),
    ("sadd.with.overflow", Opcode::Add, Extension::Sign),
    ("usub.with.overflow", Opcode::Sub, Extension::Zero),
    ("ssub.with.overflow", Opcode::Sub, Extension::Sign),
    ("umul.with.overflow", Opcode::Mul, Extension::Zero),
    ("smul.with.overflow", Opcode::Mul, Extension::Sign),
];

/// An operation on certain types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Routine {
    pub operation: Operation,
    pub promises: Promises,
    pub result: Scalar,
    pub operands: [Option<Scalar>; 3],
}

impl Routine {
    /// The address of its code, which takes the machine, the result's slot and the operands' slots.
    pub fn address(self) -> usize {
        static COMPILED: LazyLock<Mutex<FxHashMap<Routine, usize>>> = LazyLock::new(Mutex::default);
        *COMPILED.lock().expect("routines compile").entry(self).or_insert_with(|| {
            let text = self.module();
            let module = Module::parse_as(text.as_bytes(), "lanewise", Pointers::Opaque);
            let module = module.unwrap_or_else(|error| panic!("{error} in\n{text}"));
            let engine = Box::leak(Box::new(Engine::new(module).expect("this CPU has a JIT")));
            engine.address("routine").expect("the module defines it")
        })
    }

    fn module(self) -> String {
        let operands: Vec<_> = ["a", "b", "c"].into_iter().zip(self.operands.into_iter().flatten()).collect();
        let (mut parameters, mut setup, mut loads) = (String::new(), String::new(), String::new());
        let (max_lanes, storage) =
            (Slot::MAX_LANES, |scalar: Scalar| Scalar { bits: 8 * scalar.bytes() as u32, ..scalar });
        for &(x, scalar) in [("r", self.result)].iter().chain(&operands) {
            let (size, stored) = (scalar.bytes(), storage(scalar));
            parameters += &format!(", i64 %{x}.slot");
            setup += &format!(
                "%{x}.first = and i64 %{x}.slot, u0xffffffff
                 %{x}.shape = lshr i64 %{x}.slot, 32
                 %{x}.lanes = and i64 %{x}.shape, {max_lanes}
                 %{x}.is_scalar = icmp eq i64 %{x}.lanes, 1
                 %{x}.step = select i1 %{x}.is_scalar, i64 0, i64 {size}\n"
            );
            loads += &format!(
                "%{x}.offset = mul i64 %lane, %{x}.step
                 %{x}.at = add i64 %{x}.first, %{x}.offset
                 %{x}.pointer = getelementptr i8, ptr %bytes, i64 %{x}.at
                 %{x}.marks.pointer = getelementptr i8, ptr %marks, i64 %{x}.at\n"
            );
            if x != "r" {
                let narrow = if stored == scalar { "bitcast" } else { "trunc" };
                loads += &format!(
                    "%{x}.stored = load {stored}, ptr %{x}.pointer, align 1
                     %{x} = {narrow} {stored} %{x}.stored to {scalar}
                     %{x}.marks = load i8, ptr %{x}.marks.pointer\n"
                );
            }
        }

        let mut lane = Lane::default();
        let result = self.compute(&mut lane);
        let mut marks = match self.operation {
            Operation::Plain(Opcode::Select) => {
                vec!["%a.marks".into(), lane.emit("select i1 %a, i8 %b.marks, i8 %c.marks")]
            }
            _ => operands.iter().map(|(x, _)| format!("%{x}.marks")).collect(),
        };
        for broken in std::mem::take(&mut lane.poison_if) {
            marks.push(lane.emit(format!("select i1 {broken}, i8 {POISON}, i8 0")));
        }
        let marks = marks.into_iter().reduce(|x, y| lane.emit(format!("or i8 {x}, {y}"))).unwrap_or_default();
        let (ty, stored, Lane { code, declarations, .. }) = (self.result, storage(self.result), lane);
        let widen = if stored == ty { "bitcast" } else { "zext" };
        format!(
            "{declarations}
             define void @routine(ptr %machine{parameters}) nounwind {{
             entry:
               %bytes = load ptr, ptr %machine
               %marks.field = getelementptr ptr, ptr %machine, i64 1
               %marks = load ptr, ptr %marks.field
               {setup}
               br label %loop
             loop:
               %lane = phi i64 [0, %entry], [%next, %loop]
               {loads}
               {code}
               %r.stored = {widen} {ty} {result} to {stored}
               store {stored} %r.stored, ptr %r.pointer, align 1
               store i8 {marks}, ptr %r.marks.pointer
               %next = add i64 %lane, 1
               %more = icmp ult i64 %next, %r.lanes
               br i1 %more, label %loop, label %done
             done:
               ret void
             }}"
        )
    }

    /// The result for operands `%a`, `%b` and `%c`. It is never poison itself, and never traps.
    fn compute(self, lane: &mut Lane) -> String {
        let ty = self.operands[0].expect("an operation has an operand");
        let result = match self.operation {
            Operation::Plain(opcode) => self.instruction(lane, opcode, ty),
            Operation::Intrinsic(name, flag) => self.intrinsic(lane, name, flag, ty),
            Operation::Overflows(opcode, extension) => lane.overflows(opcode, extension, ty),
            Operation::Compare(opcode, predicate) => {
                if self.promises.samesign {
                    let signs = lane.emit(format!("xor {ty} %a, %b"));
                    lane.poison(format!("icmp slt {ty} {signs}, 0"));
                }
                lane.emit(format!("{} {predicate} {ty} %a, %b", opcode.name()))
            }
        };
        let operands = ["%a", "%b", "%c"].into_iter().zip(self.operands.into_iter().flatten());
        let is_select = self.operation == Operation::Plain(Opcode::Select);
        let values = operands.filter(|_| !is_select).chain([(result.as_str(), self.result)]);
        for (value, ty) in values.filter(|(_, ty)| ty.is_float) {
            if self.promises.nnan {
                lane.poison(format!("fcmp uno {ty} {value}, {value}"));
            }
            if self.promises.ninf {
                lane.poison(format!("fcmp oeq {ty} {value}, 0x7FF0000000000000"));
                lane.poison(format!("fcmp oeq {ty} {value}, 0xFFF0000000000000"));
            }
        }
        result
    }

    fn instruction(self, lane: &mut Lane, opcode: Opcode, ty: Scalar) -> String {
        use Opcode::*;
        let (name, to, Promises { nuw, nsw, exact, .. }) = (opcode.name(), self.result, self.promises);
        // Poison unless `undo` gives `%a` back.
        let reversible = |lane: &mut Lane, promised: bool, undo: String| {
            if promised {
                let back = lane.emit(undo);
                lane.poison(format!("icmp ne {ty} {back}, %a"));
            }
        };
        match opcode {
            Select => lane.emit(format!("select i1 %a, {to} %b, {to} %c")),
            FNeg => lane.emit(format!("fneg {ty} %a")),
            Shl | LShr | AShr => {
                let too_far = lane.too_far(ty);
                let count = lane.emit(format!("select i1 {too_far}, {ty} 0, {ty} %b"));
                let result = lane.emit(format!("{name} {ty} %a, {count}"));
                for (promised, undo) in [(nuw, "lshr"), (nsw, "ashr"), (exact, "shl")] {
                    reversible(lane, promised, format!("{undo} {ty} {result}, {count}"));
                }
                result
            }
            UDiv | URem | SDiv | SRem => {
                // The kernel stops at a division that would trap. Here it only has to be harmless.
                let mut traps = lane.emit(format!("icmp eq {ty} %b, 0"));
                if matches!(opcode, SDiv | SRem) {
                    let (lowest, minus_one) = (lane.is_lowest(ty), lane.emit(format!("icmp eq {ty} %b, -1")));
                    let overflows = lane.emit(format!("and i1 {lowest}, {minus_one}"));
                    traps = lane.emit(format!("or i1 {traps}, {overflows}"));
                }
                let divisor = lane.emit(format!("select i1 {traps}, {ty} 1, {ty} %b"));
                let result = lane.emit(format!("{name} {ty} %a, {divisor}"));
                reversible(lane, exact, format!("mul {ty} {result}, {divisor}"));
                result
            }
            FPToUI | FPToSI => {
                let limit = 2_f64.powi(to.bits as i32 - i32::from(opcode == FPToSI));
                let least = if opcode == FPToSI { -limit } else { 0.0 };
                let wide = lane.emit(format!("{} {ty} %a to double", if ty.bits < 64 { "fpext" } else { "bitcast" }));
                let whole = lane.call("trunc.f64", Scalar::float(64), &[(Scalar::float(64), &wide)]);
                lane.poison(format!("fcmp ult double {whole}, 0x{:016X}", least.to_bits()));
                lane.poison(format!("fcmp uge double {whole}, 0x{:016X}", limit.to_bits()));
                let result = lane.emit(format!("{name} double {wide} to {to}"));
                lane.emit(format!("freeze {to} {result}"))
            }
            Trunc | ZExt | SExt | UIToFP | SIToFP | FPTrunc | FPExt => {
                let result = lane.emit(format!("{name} {ty} %a to {to}"));
                reversible(lane, nuw, format!("zext {to} {result} to {ty}"));
                reversible(lane, nsw, format!("sext {to} {result} to {ty}"));
                if self.promises.nneg {
                    lane.poison(format!("icmp slt {ty} %a, 0"));
                }
                result
            }
            _ => {
                for (_, extension) in [(nuw, Extension::Zero), (nsw, Extension::Sign)].into_iter().filter(|pair| pair.0)
                {
                    let overflows = lane.overflows(opcode, extension, ty);
                    lane.poison_if.push(overflows);
                }
                if self.promises.disjoint {
                    let common = lane.emit(format!("and {ty} %a, %b"));
                    lane.poison(format!("icmp ne {ty} {common}, 0"));
                }
                lane.emit(format!("{name} {ty} %a, %b"))
            }
        }
    }

    fn intrinsic(self, lane: &mut Lane, name: &str, flag: Option<bool>, ty: Scalar) -> String {
        let mut arguments: Vec<_> = self.operands.into_iter().flatten().zip(["%a", "%b", "%c"]).collect();
        arguments.extend(flag.map(|_| (Scalar::int(1), "false")));
        let suffix = |ty: Scalar| format!(".{}{}", if ty.is_float { 'f' } else { 'i' }, ty.bits);
        let types = if ty == self.result { suffix(ty) } else { suffix(self.result) + &suffix(ty) };
        let result = lane.call(&format!("{name}{types}"), self.result, &arguments);
        match (name, flag) {
            ("abs", Some(true)) => {
                let lowest = lane.is_lowest(ty);
                lane.poison_if.push(lowest);
            }
            (_, Some(true)) => drop(lane.poison(format!("icmp eq {ty} %a, 0"))),
            ("ushl.sat" | "sshl.sat", _) => drop(lane.too_far(ty)),
            _ => {}
        }
        lane.emit(format!("freeze {} {result}", self.result))
    }
}

/// The IR text for one lane.
#[derive(Default)]
struct Lane {
    code: String,
    declarations: String,
    values: usize,
    poison_if: Vec<String>,
}

impl Lane {
    fn emit(&mut self, instruction: impl AsRef<str>) -> String {
        self.values += 1;
        self.code += &format!("%v{} = {}\n", self.values, instruction.as_ref());
        format!("%v{}", self.values)
    }

    /// Emits a test that makes the result poison.
    fn poison(&mut self, test: String) -> String {
        let broken = self.emit(test);
        self.poison_if.push(broken.clone());
        broken
    }

    fn call(&mut self, intrinsic: &str, result: Scalar, arguments: &[(Scalar, &str)]) -> String {
        let types: Vec<_> = arguments.iter().map(|(ty, _)| ty.to_string()).collect();
        let arguments: Vec<_> = arguments.iter().map(|(ty, value)| format!("{ty} {value}")).collect();
        self.declarations += &format!("declare {result} @llvm.{intrinsic}({})\n", types.join(", "));
        self.emit(format!("call {result} @llvm.{intrinsic}({})", arguments.join(", ")))
    }

    fn too_far(&mut self, ty: Scalar) -> String {
        self.poison(format!("icmp ugt {ty} %b, {}", ty.bits - 1))
    }

    fn is_lowest(&mut self, ty: Scalar) -> String {
        let lowest = self.emit(format!("shl {ty} 1, {}", ty.bits - 1));
        self.emit(format!("icmp eq {ty} %a, {lowest}"))
    }

    fn overflows(&mut self, opcode: Opcode, extension: Extension, ty: Scalar) -> String {
        let (name, wide) = (opcode.name(), Scalar::int(2 * ty.bits));
        let extend = if extension == Extension::Sign { "sext" } else { "zext" };
        let wrapped = self.emit(format!("{name} {ty} %a, %b"));
        let [a, b, wrapped] = ["%a", "%b", &wrapped].map(|x| self.emit(format!("{extend} {ty} {x} to {wide}")));
        let exact = self.emit(format!("{name} {wide} {a}, {b}"));
        self.emit(format!("icmp ne {wide} {exact}, {wrapped}"))
    }
}
