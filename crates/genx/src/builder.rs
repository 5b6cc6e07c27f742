use crate::{Intrinsic, Region};
use genx_llvm::{Function, Module, Opcode, Predicate, Type, TypeKind, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::{cell::RefCell, fmt::Write, ops::Deref};

type Signature<'m> = (Intrinsic, SmallVec<Type<'m>, 4>);

/// LLVM's builder, and GenX intrinsic calls. Keep one for a whole module: it remembers declarations.
pub struct Builder<'m> {
    plain: genx_llvm::Builder<'m>,
    declarations: RefCell<FxHashMap<Signature<'m>, Function<'m>>>,
    small_words: [Value<'m>; 65],
    undefined_word: Value<'m>,
    offset_type: Type<'m>,
    all_lanes: Value<'m>,
}

impl<'m> Deref for Builder<'m> {
    type Target = genx_llvm::Builder<'m>;

    fn deref(&self) -> &Self::Target {
        &self.plain
    }
}

impl<'m> Builder<'m> {
    pub fn new(module: &'m Module) -> Self {
        let word = module.int_type(32);
        Self {
            plain: genx_llvm::Builder::new(module),
            declarations: RefCell::default(),
            small_words: std::array::from_fn(|number| word.int(number as u64)),
            undefined_word: word.undef(),
            offset_type: module.int_type(16),
            all_lanes: module.int_type(1).int(1),
        }
    }

    /// An `i32` constant.
    pub fn word(&self, number: i32) -> Value<'m> {
        self.small_words.get(number as usize).copied().unwrap_or_else(|| self.undefined_word.ty().int(number as u64))
    }

    /// Calls an intrinsic. `overloads` are the types in its name, and must determine all the others.
    pub fn intrinsic(
        &self,
        intrinsic: Intrinsic,
        overloads: &[Type<'m>],
        result: Type<'m>,
        arguments: &[Value<'m>],
    ) -> Value<'m> {
        let mut declarations = self.declarations.borrow_mut();
        let callee = declarations.entry((intrinsic, SmallVec::from(overloads))).or_insert_with(|| {
            let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
            declare(self.module(), intrinsic, overloads, result.function(&parameters, false))
        });
        self.call(*callee, arguments)
    }

    /// `numbers` in a register, where the driver neither sees through them nor builds a constant again in a loop.
    ///
    /// It is `smax(x, MIN)`, which holds however the driver reads `x`: as signed, as unsigned, or negated with a spare bit.
    pub fn fence(&self, numbers: Value<'m>) -> Value<'m> {
        let ty = numbers.ty();
        let least = ty.int(1 << (self.module().bits_of(ty.scalar()) - 1));
        self.intrinsic(Intrinsic::SMax, &[ty, ty], ty, &[numbers, least])
    }

    /// A scalar `flag` in each of `lanes`.
    pub fn spread_flag(&self, flag: Value<'m>, lanes: u32) -> Value<'m> {
        if !flag.is(Opcode::ExtractElement) {
            return self.splat(flag, lanes);
        }
        // That would become a shuffle of flags, of which the driver takes the first lane whatever the mask says.
        let half = self.offset_type;
        let number = self.bitcast(self.cast(Opcode::ZExt, flag, half), half.vector(1));
        let numbers = self.read_region(number, Region::row(lanes, 0, 0));
        self.icmp(Predicate::Ne, numbers, numbers.ty().zero())
    }

    /// The five operands that describe a region. An `address` is a byte offset that stands in for the region's own.
    fn placement(&self, whole: Type<'m>, region: Region, address: Option<Address<'m>>) -> [Value<'m>; 5] {
        let (offset, parent_width) = address.unwrap_or_else(|| {
            let bytes = i64::from(region.offset) * (self.module().bits_of(whole.scalar()) / 8) as i64;
            (self.offset_type.int(i16::try_from(bytes).expect("a region's offset fits in 16 bits") as u64), None)
        });
        let parent_width = parent_width.map_or(self.undefined_word, |width| self.word(width as i32));
        [self.word(region.vstride), self.word(region.width as i32), self.word(region.stride), offset, parent_width]
    }

    /// Reads `region` of `whole` as a vector.
    pub fn read_region(&self, whole: Value<'m>, region: Region) -> Value<'m> {
        self.read_region_as(whole.ty().scalar().vector(region.lanes), whole, region, None)
    }

    /// Reads a region as `result`, which may be a scalar.
    pub fn read_region_as(
        &self,
        result: Type<'m>,
        whole: Value<'m>,
        region: Region,
        address: Option<Address<'m>>,
    ) -> Value<'m> {
        let intrinsic =
            if result.scalar().float_bits().is_some() { Intrinsic::RdRegionF } else { Intrinsic::RdRegionI };
        let [vstride, width, stride, offset, parent_width] = self.placement(whole.ty(), region, address);
        let arguments = [whole, vstride, width, stride, offset, parent_width];
        self.intrinsic(intrinsic, &[result, whole.ty(), offset.ty()], result, &arguments)
    }

    /// `old` with `new` in `region`.
    pub fn write_region(&self, old: Value<'m>, new: Value<'m>, region: Region) -> Value<'m> {
        self.write_region_if(self.all_lanes, old, new, region, None)
    }

    /// `old` with the lanes of `new` that `mask` enables.
    pub fn write_region_if(
        &self,
        mask: Value<'m>,
        old: Value<'m>,
        new: Value<'m>,
        region: Region,
        address: Option<Address<'m>>,
    ) -> Value<'m> {
        let result = old.ty();
        let intrinsic =
            if result.scalar().float_bits().is_some() { Intrinsic::WrRegionF } else { Intrinsic::WrRegionI };
        let [vstride, width, stride, offset, parent_width] = self.placement(result, region, address);
        let arguments = [old, new, vstride, width, stride, offset, parent_width, mask];
        self.intrinsic(intrinsic, &[result, new.ty(), offset.ty(), mask.ty()], result, &arguments)
    }
}

/// A run-time byte offset, and the parent width that it promises to respect.
pub type Address<'m> = (Value<'m>, Option<u32>);

fn declare<'m>(module: &'m Module, intrinsic: Intrinsic, overloads: &[Type<'m>], signature: Type<'m>) -> Function<'m> {
    let mut name = format!("llvm.genx.{}", intrinsic.stem());
    for &ty in overloads {
        name.push('.');
        mangle(ty, &mut name);
    }
    // The input may have put another signature under this name. LLVM then adds a suffix, which is harmless.
    module.function(&name).filter(|function| function.signature() == signature).unwrap_or_else(|| {
        let function = module.add_function(&name, signature);
        function.add_attribute("nounwind", 0);
        if intrinsic.is_pure() {
            function.add_attribute("memory", 0);
        }
        function
    })
}

fn mangle(ty: Type<'_>, name: &mut String) {
    let (letter, number, inner) = match ty.kind() {
        TypeKind::Vector => ('v', Some(ty.lanes()), ty.element()),
        TypeKind::Array => ('a', ty.array_length(), ty.element()),
        TypeKind::Pointer => ('p', ty.address_space(), ty.pointee()),
        TypeKind::Int => ('i', ty.int_bits(), None),
        TypeKind::Half | TypeKind::Float | TypeKind::Double => ('f', ty.float_bits(), None),
        _ => ('s', None, None),
    };
    name.push(letter);
    if let Some(number) = number {
        write!(name, "{number}").expect("a string takes any text");
    }
    if let Some(inner) = inner {
        mangle(inner, name);
    }
}
