//! Copying, moving and filling blocks of memory.

use super::{Object, Writer};
use crate::error::Result;
use genx::llvm::Value;
use genx::llvm::detail::Place;
use spirv::{Decoration, Op, StorageClass};

impl<'m> Writer<'m> {
    /// `memcpy`, `memmove` or `memset`.
    pub(super) fn block_operation(&mut self, name: &str, call: Value<'m>) -> Result<()> {
        let (target, mut source, size) =
            (self.operand(call.operand(0))?, self.operand(call.operand(1))?, self.operand(call.operand(2))?);
        let (length, is_volatile) = (call.operand(2).as_int(), !call.operand(3).is_zero());
        let alignment = |index| call.number_attribute(Place::Parameter(index), "align").unwrap_or(1) as u32;
        let alignment = if name == "memset" { alignment(0) } else { alignment(0).min(alignment(1)) };
        match (name, length.and_then(|length| u32::try_from(length).ok())) {
            (_, Some(0)) => return Ok(()),
            ("memcpy", _) => {}
            ("memset", Some(length)) if call.operand(1).is_zero() => {
                let array = self.array(source.ty, length);
                let zeros = self.simple_constant(Op::ConstantNull, array);
                let pointer = Object { ty: self.pointer(StorageClass::UniformConstant, array), id: self.out.new_id() };
                self.variable(pointer, StorageClass::UniformConstant, Some(zeros));
                self.out.decorate(pointer.id, Decoration::Constant, &[]);
                self.out.decorate(pointer.id, Decoration::Alignment, &[alignment]);
                source = self.pointing_to(pointer, source.ty)?;
            }
            _ => return self.byte_loop(target, source, size, is_volatile),
        }
        let mut operands = self.memory_operands(call, Some(alignment), is_volatile);
        operands.insert_from_slice_copy(0, &[target.id, source.id, size.id]);
        self.act(Op::CopyMemorySized, &operands);
        Ok(())
    }

    /// Fills `size` bytes with the byte `source`, or moves them from the pointer `source`.
    fn byte_loop(&mut self, target: Object, source: Object, size: Object, is_volatile: bool) -> Result<()> {
        let (byte, size) = (self.int(8), self.resize(size, self.address_bits));
        let target = self.pointing_to(target, byte)?;
        let source = if self.target(source.ty).is_some() { self.pointing_to(source, byte)? } else { source };
        // A move to a higher address goes backwards, so that it reads each byte before overwriting it.
        let goes_backwards = (source.ty != byte).then(|| {
            let [target, source] =
                [target, source].map(|pointer| self.comparable_address(pointer, target.ty != source.ty));
            Ok::<_, crate::Error>(self.compare(Op::UGreaterThan, target?, source?))
        });
        let goes_backwards = goes_backwards.transpose()?;
        let [head, body, end, next] = [(); 4].map(|()| self.out.new_id());
        let (before, zero, one) = (self.body.label, self.number(size.ty, 0), self.number(size.ty, 1));
        self.act(Op::Branch, &[head]);

        self.start_block(head);
        let done = self.op(Op::Phi, size.ty, &[zero.id, before, next, body]);
        let has_more = self.compare(Op::ULessThan, done, size);
        self.act(Op::BranchConditional, &[has_more.id, body, end]);

        self.start_block(body);
        self.act(Op::IAdd, &[size.ty, next, done.id, one.id]);
        let (mut index, mut value, access) = (done, source, u32::from(is_volatile));
        if let Some(goes_backwards) = goes_backwards {
            let from_end = self.op(Op::ISub, size.ty, &[size.id, next]);
            index = self.select(goes_backwards, from_end, done);
            let place = self.apply(Op::InBoundsPtrAccessChain, source, index);
            value = self.op(Op::Load, byte, &[place.id, access]);
        }
        let place = self.apply(Op::InBoundsPtrAccessChain, target, index);
        self.act(Op::Store, &[place.id, value.id, access]);
        self.act(Op::Branch, &[head]);
        self.start_block(end);
        Ok(())
    }

    /// The address of a byte. Pointers of different classes can only be compared as generic ones.
    fn comparable_address(&mut self, mut pointer: Object, as_generic: bool) -> Result<Object> {
        if let Some((_, byte)) =
            self.target(pointer.ty).filter(|target| as_generic && target.0 != StorageClass::UniformConstant)
        {
            let generic = self.pointer(StorageClass::Generic, byte);
            pointer = self.coerce(pointer, generic)?;
        }
        let address = self.int(self.address_bits);
        Ok(self.op(Op::ConvertPtrToU, address, &[pointer.id]))
    }
}
