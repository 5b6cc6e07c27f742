//! What an operation computes in one lane, and when that is poison, as IR text.

use super::{Extension, Operation, Routine};
use crate::slot::Scalar;
use genx::llvm::Opcode;
use genx::llvm::jit::Promises;

impl Routine {
    /// The result for operands `%a`, `%b` and `%c`. It is never poison itself, and never traps.
    pub(super) fn compute(self, lane: &mut Lane) -> String {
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
pub struct Lane {
    pub code: String,
    pub declarations: Vec<String>,
    values: usize,
    pub poison_if: Vec<String>,
}

impl Lane {
    pub fn emit(&mut self, instruction: impl AsRef<str>) -> String {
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
        self.declarations.push(format!("declare {result} @llvm.{intrinsic}({})\n", types.join(", ")));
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
