//! Loads and stores of memory that has 64-bit addresses.

use crate::Editor;
use genx::llvm::{Module, Opcode, Type, Value};
use genx::{Builder, Region, driver};

const GLOBAL: u32 = 1;
const CONSTANT: u32 = 2;

/// Anything wider does not fit the registers, whatever its addresses cost.
pub const WIDEST_BYTES: u64 = 2048;

/// A load, a store or an SVM block message.
#[derive(Clone, Copy)]
pub struct Access<'m> {
    pub instruction: Value<'m>,
    address_operand: u32,
}

impl<'m> Access<'m> {
    pub fn of(module: &'m Module, instruction: Value<'m>) -> Option<Self> {
        let is_block_message = |name: &str| name.starts_with("llvm.genx.svm.block.");
        let address_operand = match instruction.opcode()? {
            Opcode::Load => 0,
            Opcode::Store => 1,
            Opcode::Call if instruction.callee()?.inspect_name(is_block_message) => 0,
            _ => return None,
        };
        let access = Self { instruction, address_operand };
        let ty = access.address().ty();
        (ty.int_bits() == Some(64) || is_wide_pointer(module, ty)).then_some(access)
    }

    /// A pointer or an `i64`.
    pub fn address(self) -> Value<'m> {
        self.instruction.operand(self.address_operand)
    }

    pub fn alignment(self) -> u32 {
        self.instruction.alignment().unwrap_or(1)
    }

    pub fn is_store(self) -> bool {
        self.instruction.is(Opcode::Store)
    }

    /// Whether it is a load or a store that is neither volatile nor atomic.
    pub fn is_simple(self) -> bool {
        !self.instruction.is(Opcode::Call) && !self.instruction.is_volatile() && self.instruction.atomicity().is_none()
    }

    /// What is loaded or stored.
    pub fn data(self) -> Value<'m> {
        if self.is_store() { self.instruction.operand(0) } else { self.instruction }
    }

    /// The size of a plain load or store that block messages could move.
    pub fn block_bytes(self, module: &'m Module) -> Option<u64> {
        let ty = self.data().ty();
        let element_bits = ty.scalar().int_bits().or(ty.scalar().float_bits())?;
        let plain = ty.is_vector() && self.is_simple() && matches!(element_bits, 8 | 16 | 32 | 64);
        (plain && driver::is_block_aligned(self.instruction)).then(|| module.bits_of(ty) / 8)
    }

    /// The size of each lane of a plain load or store that is no block message, but that a gather or a scatter can do.
    pub fn scattered_lane_bytes(self, module: &'m Module) -> Option<u32> {
        let ty = Some(self).filter(|it| it.is_simple())?.data().ty();
        let bytes = ty.scalar().int_bits().or(ty.scalar().float_bits()).filter(|bits| matches!(bits, 32 | 64))? / 8;
        let has_lanes = ty.lanes() > 1 || ty.scalar().int_bits() == Some(64);
        let fits = self.alignment() >= bytes && u64::from(ty.lanes() * bytes) <= WIDEST_BYTES;
        (has_lanes && fits && !driver::makes_block(module, self.instruction)).then_some(bytes)
    }

    /// The widest lanes of the target that can carry its data. Wider ones would spread a poison lane to its neighbours.
    pub fn grain(self, editor: &Editor<'_, 'm>) -> u64 {
        (editor.module.bits_of(self.data().ty().scalar()) / 8).min(if editor.emulates { 4 } else { 8 })
    }

    /// Takes its address from the `i64` that `make` emits.
    pub fn redirect(self, editor: &Editor<'_, 'm>, make: impl FnOnce() -> Value<'m>) {
        let old = self.address();
        editor.builder.before(self.instruction);
        let new = editor.builder.cast(Opcode::IntToPtr, make(), old.ty());
        editor.module.set_operand(self.instruction, self.address_operand, new);
        editor.bypass(old);
    }

    /// Replaces a load or a store by what `message` emits for each of `parts`, which are regions of its data as a
    /// `whole_type`. For a store, `message` gets that part of the data, and for a load it gives it.
    pub fn replace_by_parts(
        self,
        editor: &Editor<'_, 'm>,
        whole_type: Type<'m>,
        parts: impl Iterator<Item = Region>,
        mut message: impl FnMut(Region, Option<Value<'m>>) -> Value<'m>,
    ) {
        let (builder, old) = (editor.builder, self.instruction);
        builder.before(old);
        if self.is_store() {
            let whole = builder.bitcast(self.data(), whole_type);
            parts.for_each(|part| _ = message(part, Some(read_part(builder, whole, part))));
        } else {
            let whole =
                parts.fold(whole_type.undef(), |whole, part| write_part(builder, whole, message(part, None), part));
            let loaded = builder.bitcast(whole, old.ty());
            loaded.take_name(old);
            editor.module.replace_uses(old, loaded);
        }
        editor.module.erase(old);
    }

    /// A pointer to a `ty` that lies `bytes` past this access, and its alignment.
    pub fn displaced(self, builder: &Builder<'m>, bytes: i64, ty: Type<'m>) -> (Value<'m>, u32) {
        let (module, mut pointer) = (builder.module(), self.address());
        let space = pointer.ty().address_space().expect("a load or a store");
        if bytes != 0 {
            let (byte, offset) = (module.int_type(8), module.int_type(64).int(bytes as u64));
            pointer = builder.gep(byte, builder.bitcast(pointer, byte.pointer(space)), &[offset], false);
        }
        (builder.bitcast(pointer, ty.pointer(space)), (bytes as u32 | self.alignment()).isolate_lowest_one())
    }
}

/// The run of lanes `part` of `whole`, with no call if that is all of it.
pub fn read_part<'m>(builder: &Builder<'m>, whole: Value<'m>, part: Region) -> Value<'m> {
    if part.lanes == whole.ty().lanes() { whole } else { builder.read_region(whole, part) }
}

/// `whole` with `new` in the run of lanes `part`.
pub fn write_part<'m>(builder: &Builder<'m>, whole: Value<'m>, new: Value<'m>, part: Region) -> Value<'m> {
    if part.lanes == whole.ty().lanes() { new } else { builder.write_region(whole, new, part) }
}

/// Whether `ty` is a scalar pointer to memory that messages reach by a 64-bit address.
pub fn is_wide_pointer(module: &Module, ty: Type<'_>) -> bool {
    matches!(ty.address_space(), Some(space @ (GLOBAL | CONSTANT)) if module.pointer_bits(space) == 64)
}

/// The vector of `bytes` whose integer lanes have `grain` bytes each.
pub fn carrier(module: &Module, bytes: u64, grain: u64) -> Type<'_> {
    module.int_type(8 * grain as u32).vector((bytes / grain) as u32)
}
