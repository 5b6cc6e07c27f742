//! Arithmetic instructions, each compiled once as a loop over lanes that also works out which lanes are poison.

mod lane;

use crate::slot::{POISON, Scalar, Slot};
use crate::step::Action;
use genx::llvm::jit::{Engine, Promises};
use genx::llvm::{Module, Opcode, Pointers};
use lane::Lane;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex, OnceLock};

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
struct Routine {
    operation: Operation,
    promises: Promises,
    result: Scalar,
    operands: [Option<Scalar>; 3],
    /// For each operand, whether its one lane stands for several.
    is_broadcast: [bool; 3],
}

/// Takes the bytes and the marks of the registers, the number of lanes, and the offsets of the result and the operands.
type Code = unsafe extern "C" fn(*mut u8, *mut u8, usize, &[usize; 4]);

/// Every routine that the process has asked for.
static ROUTINES: LazyLock<Mutex<FxHashMap<Routine, &'static OnceLock<Code>>>> = LazyLock::new(Mutex::default);

/// Compiles all the routines that still lack code at once, since starting the JIT costs more than any one of them.
fn compile_routines() {
    let routines = ROUTINES.lock().expect("routines compile");
    let missing: Vec<_> = routines.iter().filter(|(_, code)| code.get().is_none()).collect();
    if missing.is_empty() {
        return;
    }
    let (name, mut declarations) = (|index: usize| format!("routine{index}"), BTreeSet::new());
    let definitions = missing.iter().enumerate();
    let mut text: String = definitions.map(|(index, (it, _))| it.definition(&name(index), &mut declarations)).collect();
    text.extend(declarations);
    let module = Module::parse_as(text.as_bytes(), "lanewise", Pointers::Opaque);
    let module = module.unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let engine = Box::leak(Box::new(Engine::new(module).expect("this CPU has a JIT")));
    for (index, (_, code)) in missing.iter().enumerate() {
        let address = engine.address(&name(index)).expect("the module defines it");
        // SAFETY: `definition` gives it this type, and the engine is never dropped.
        code.get_or_init(|| unsafe { std::mem::transmute::<usize, Code>(address) });
    }
}

/// Applies `operation` to each lane. An operand of one lane stands for every lane.
pub fn bind(operation: Operation, promises: Promises, to: Slot, operands: &[Slot]) -> Action {
    assert!(operands.iter().all(|operand| [1, to.lanes()].contains(&operand.lanes())), "the operands fit the result");
    let scalars = std::array::from_fn(|index| operands.get(index).map(|slot| slot.scalar()));
    let is_broadcast = std::array::from_fn(|index| operands.get(index).is_some_and(|slot| slot.lanes() < to.lanes()));
    let routine = Routine { operation, promises, result: to.scalar(), operands: scalars, is_broadcast };
    let code = *ROUTINES.lock().expect("routines compile").entry(routine).or_insert_with(|| Box::leak(Box::default()));
    let mut slots = [to].into_iter().chain(operands.iter().copied());
    let offsets = std::array::from_fn(|_| slots.next().map_or(0, Slot::at));
    Box::new(move |machine| {
        if code.get().is_none() {
            compile_routines();
        }
        let (code, registers) = (code.get().expect("it has been compiled"), &mut *machine.registers);
        // SAFETY: the code touches only the lanes of these slots, which were allocated in these registers.
        unsafe { code(registers.bytes.as_mut_ptr(), registers.marks.as_mut_ptr(), to.lanes(), &offsets) };
        Ok(())
    })
}

impl Routine {
    /// The IR of a function of type [`Code`].
    fn definition(self, name: &str, declarations: &mut BTreeSet<String>) -> String {
        let operands: Vec<_> = ["a", "b", "c"].into_iter().zip(self.operands.into_iter().flatten()).collect();
        let (mut loads, storage) =
            (String::new(), |scalar: Scalar| Scalar { bits: 8 * scalar.bytes() as u32, ..scalar });
        let mut setup = String::new();
        for (index, &(x, scalar)) in [("r", self.result)].iter().chain(&operands).enumerate() {
            let stored = storage(scalar);
            let (size, lane) = (scalar.bytes(), if index > 0 && self.is_broadcast[index - 1] { "0" } else { "%lane" });
            setup += &format!(
                "%{x}.field = getelementptr i64, ptr %offsets, i64 {index}
                 %{x}.at = load i64, ptr %{x}.field
                 %{x}.first = getelementptr i8, ptr %bytes, i64 %{x}.at
                 %{x}.marks.first = getelementptr i8, ptr %marks, i64 %{x}.at\n"
            );
            loads += &format!(
                "%{x}.pointer = getelementptr [{size} x i8], ptr %{x}.first, i64 {lane}
                 %{x}.marks.pointer = getelementptr [{size} x i8], ptr %{x}.marks.first, i64 {lane}\n"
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
            const { assert!(POISON == 1) };
            marks.push(lane.emit(format!("zext i1 {broken} to i8")));
        }
        let marks = marks.into_iter().reduce(|x, y| lane.emit(format!("or i8 {x}, {y}"))).unwrap_or_default();
        let (ty, stored, code) = (self.result, storage(self.result), lane.code);
        declarations.extend(lane.declarations);
        let widen = if stored == ty { "bitcast" } else { "zext" };
        format!(
            "define void @{name}(ptr %bytes, ptr %marks, i64 %lanes, ptr %offsets) nounwind {{
             entry:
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
               %more = icmp ult i64 %next, %lanes
               br i1 %more, label %loop, label %done
             done:
               ret void
             }}\n"
        )
    }
}
