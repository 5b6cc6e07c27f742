//! What a `getelementptr` adds to its base.

use crate::{Module, Type, TypeKind, Value};

impl Module {
    /// For each index of `gep`, a signed count and the bytes in one. A struct field counts bytes, in the index's shape.
    pub fn gep_offsets<'m>(&'m self, gep: Value<'m>) -> impl Iterator<Item = (Value<'m>, u64)> {
        let mut outer: Option<Type<'m>> = None;
        gep.operands().skip(1).map(move |index| match outer {
            Some(structure) if structure.kind() == TypeKind::Struct => {
                let field = index.as_splat_int().expect("a struct index is a constant") as u32;
                outer = structure.field(field);
                (index.ty().with_int(64).int(self.field_offset(structure, field)), 1)
            }
            _ => {
                outer = outer.map_or(gep.gep_source_type(), Type::element);
                (index, self.stride_of(outer.expect("a valid getelementptr")))
            }
        })
    }
}
