use crate::sys::{core::*, debuginfo::LLVMInstructionGetDebugLoc, prelude::*};
use crate::{Block, FloatPredicate, Function, Module, Opcode, Predicate, Type, Value, raw_slice};
use std::{cell::RefCell, ffi::c_char};

pub(crate) const UNNAMED: *const c_char = c"".as_ptr();

/// Inserts unnamed instructions. Like LLVM's own builder, it folds operations on constants, and a cast to the same
/// type gives its operand back.
pub struct Builder<'m> {
    pub(crate) raw: LLVMBuilderRef,
    module: &'m Module,
    log: RefCell<Option<Vec<Value<'m>>>>,
}

impl<'m> Builder<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self { raw: unsafe { LLVMCreateBuilderInContext(module.context()) }, module, log: RefCell::default() }
    }

    pub fn module(&self) -> &'m Module {
        self.module
    }

    /// Inserts before `instruction` from now on, with its debug location.
    pub fn before(&self, instruction: Value<'m>) -> &Self {
        assert!(instruction.block().is_some());
        unsafe { LLVMPositionBuilderBefore(self.raw, instruction.raw()) };
        self
    }

    /// Inserts at the end of `block` from now on.
    pub fn at_end(&self, block: Block<'m>) -> &Self {
        unsafe { LLVMPositionBuilderAtEnd(self.raw, block.raw()) };
        self
    }

    /// Gives what follows the debug location of `value`, or none if it has none.
    pub fn locate_as(&self, value: Value<'m>) -> &Self {
        let location = match value.is_instruction() {
            true => unsafe { LLVMInstructionGetDebugLoc(value.raw()) },
            false => std::ptr::null_mut(),
        };
        unsafe { LLVMSetCurrentDebugLocation2(self.raw, location) };
        self
    }

    /// Hands `visit` what has been built since the last call, in order. Nothing is recorded before the first.
    pub fn drain_built(&self, visit: impl FnMut(Value<'m>)) {
        self.log.borrow_mut().get_or_insert_default().drain(..).for_each(visit);
    }

    pub(crate) fn built(&self, raw: LLVMValueRef) -> Value<'m> {
        let value = Value::new(raw);
        self.module.note_edit();
        if let Some(log) = &mut *self.log.borrow_mut() {
            log.push(value);
        }
        value
    }

    pub fn binary(&self, opcode: Opcode, x: Value<'m>, y: Value<'m>) -> Value<'m> {
        debug_assert_eq!(x.ty(), y.ty());
        self.built(unsafe { LLVMBuildBinOp(self.raw, opcode.raw(), x.raw(), y.raw(), UNNAMED) })
    }

    pub fn fneg(&self, x: Value<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildFNeg(self.raw, x.raw(), UNNAMED) })
    }

    pub fn cast(&self, opcode: Opcode, x: Value<'m>, to: Type<'m>) -> Value<'m> {
        if x.ty() == to {
            return x;
        }
        self.built(unsafe { LLVMBuildCast(self.raw, opcode.raw(), x.raw(), to.raw(), UNNAMED) })
    }

    pub fn bitcast(&self, x: Value<'m>, to: Type<'m>) -> Value<'m> {
        self.cast(Opcode::BitCast, x, to)
    }

    /// Truncates or extends an integer to `to`.
    pub fn resize(&self, x: Value<'m>, to: Type<'m>, signed: bool) -> Value<'m> {
        let opcode = match (x.ty().scalar().int_bits() > to.scalar().int_bits(), signed) {
            (true, _) => Opcode::Trunc,
            (false, true) => Opcode::SExt,
            (false, false) => Opcode::ZExt,
        };
        self.cast(opcode, x, to)
    }

    pub fn icmp(&self, predicate: Predicate, x: Value<'m>, y: Value<'m>) -> Value<'m> {
        debug_assert_eq!(x.ty(), y.ty());
        self.built(unsafe { LLVMBuildICmp(self.raw, predicate.raw(), x.raw(), y.raw(), UNNAMED) })
    }

    pub fn fcmp(&self, predicate: FloatPredicate, x: Value<'m>, y: Value<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildFCmp(self.raw, predicate.raw(), x.raw(), y.raw(), UNNAMED) })
    }

    pub fn select(&self, condition: Value<'m>, then: Value<'m>, otherwise: Value<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildSelect(self.raw, condition.raw(), then.raw(), otherwise.raw(), UNNAMED) })
    }

    pub fn freeze(&self, x: Value<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildFreeze(self.raw, x.raw(), UNNAMED) })
    }

    /// An empty phi; fill it with [`Module::add_incoming`].
    pub fn phi(&self, ty: Type<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildPhi(self.raw, ty.raw(), UNNAMED) })
    }

    pub fn call(&self, callee: Function<'m>, arguments: &[Value<'m>]) -> Value<'m> {
        let (arguments, count) = raw_slice(arguments);
        self.built(unsafe {
            LLVMBuildCall2(self.raw, callee.signature().raw(), callee.raw(), arguments, count, UNNAMED)
        })
    }

    pub fn extract_element(&self, vector: Value<'m>, lane: Value<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildExtractElement(self.raw, vector.raw(), lane.raw(), UNNAMED) })
    }

    pub fn insert_element(&self, vector: Value<'m>, element: Value<'m>, lane: Value<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildInsertElement(self.raw, vector.raw(), element.raw(), lane.raw(), UNNAMED) })
    }

    /// Picks lanes from `x` followed by `y`. `None` leaves a lane undefined.
    pub fn shuffle(&self, x: Value<'m>, y: Value<'m>, mask: impl IntoIterator<Item = Option<u32>>) -> Value<'m> {
        let index = self.module.int_type(32);
        let mask: Vec<_> =
            mask.into_iter().map(|lane| lane.map_or(index.undef(), |lane| index.int(lane.into()))).collect();
        self.built(unsafe {
            LLVMBuildShuffleVector(self.raw, x.raw(), y.raw(), Value::const_vector(&mask).raw(), UNNAMED)
        })
    }

    /// A vector with `scalar` in each lane.
    pub fn splat(&self, scalar: Value<'m>, lanes: u32) -> Value<'m> {
        let ty = scalar.ty().vector(lanes);
        let first = self.insert_element(ty.undef(), scalar, self.module.int_type(32).zero());
        self.shuffle(first, ty.undef(), (0..lanes).map(|_| Some(0)))
    }

    pub fn extract_value(&self, aggregate: Value<'m>, index: u32) -> Value<'m> {
        self.built(unsafe { LLVMBuildExtractValue(self.raw, aggregate.raw(), index, UNNAMED) })
    }

    pub fn insert_value(&self, aggregate: Value<'m>, field: Value<'m>, index: u32) -> Value<'m> {
        self.built(unsafe { LLVMBuildInsertValue(self.raw, aggregate.raw(), field.raw(), index, UNNAMED) })
    }

    pub fn gep(&self, source: Type<'m>, base: Value<'m>, indices: &[Value<'m>], inbounds: bool) -> Value<'m> {
        let build = if inbounds { LLVMBuildInBoundsGEP2 } else { LLVMBuildGEP2 };
        let (indices, count) = raw_slice(indices);
        self.built(unsafe { build(self.raw, source.raw(), base.raw(), indices, count, UNNAMED) })
    }

    pub fn alloca(&self, ty: Type<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildAlloca(self.raw, ty.raw(), UNNAMED) })
    }

    pub fn load(&self, ty: Type<'m>, pointer: Value<'m>, alignment: u32) -> Value<'m> {
        let load = self.built(unsafe { LLVMBuildLoad2(self.raw, ty.raw(), pointer.raw(), UNNAMED) });
        unsafe { LLVMSetAlignment(load.raw(), alignment) };
        load
    }

    pub fn store(&self, value: Value<'m>, pointer: Value<'m>, alignment: u32) -> Value<'m> {
        let store = self.built(unsafe { LLVMBuildStore(self.raw, value.raw(), pointer.raw()) });
        unsafe { LLVMSetAlignment(store.raw(), alignment) };
        store
    }

    pub fn branch(&self, to: Block<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildBr(self.raw, to.raw()) })
    }

    pub fn branch_if(&self, condition: Value<'m>, then: Block<'m>, otherwise: Block<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildCondBr(self.raw, condition.raw(), then.raw(), otherwise.raw()) })
    }

    pub fn ret(&self, value: Option<Value<'m>>) -> Value<'m> {
        self.built(match value {
            Some(value) => unsafe { LLVMBuildRet(self.raw, value.raw()) },
            None => unsafe { LLVMBuildRetVoid(self.raw) },
        })
    }

    pub fn unreachable(&self) -> Value<'m> {
        self.built(unsafe { LLVMBuildUnreachable(self.raw) })
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        unsafe { LLVMDisposeBuilder(self.raw) }
    }
}
