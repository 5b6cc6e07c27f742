//! Metadata nodes, attachments and named lists.

use super::Text;
use crate::sys::{LLVMOpaqueMetadata, core::*, prelude::*};
use crate::{Module, Value, handle, raw_slice};

unsafe extern "C" {
    fn GenXSelfNode(context: LLVMContextRef, rest: *mut LLVMMetadataRef, count: usize) -> LLVMMetadataRef;
    fn GenXNodeSize(metadata: LLVMMetadataRef) -> u32;
    fn GenXNodeOperand(node: LLVMMetadataRef, index: u32) -> LLVMMetadataRef;
    fn GenXMetadataString(metadata: LLVMMetadataRef) -> Text;
    fn GenXMetadataValue(metadata: LLVMMetadataRef) -> LLVMValueRef;
    fn GenXHasAttachments(value: LLVMValueRef) -> bool;
    fn GenXAttachment(value: LLVMValueRef, kind: Text) -> LLVMMetadataRef;
    fn GenXAttach(value: LLVMValueRef, kind: Text, node: LLVMMetadataRef);
    fn GenXNamedNode(module: LLVMModuleRef, name: Text, index: u32) -> LLVMMetadataRef;
    fn GenXAddNamedNode(module: LLVMModuleRef, name: Text, node: LLVMMetadataRef);
    fn GenXHasNamedNodes(module: LLVMModuleRef, name: Text) -> bool;
}

handle! {
    /// A node, a string or a wrapped value.
    Metadata(LLVMOpaqueMetadata)
}

impl<'m> Metadata<'m> {
    pub fn of(value: Value<'m>) -> Self {
        Self::new(unsafe { LLVMValueAsMetadata(value.raw()) })
    }

    /// An operand of a node, unless it is null.
    pub fn get(self, index: u32) -> Option<Self> {
        (index < unsafe { GenXNodeSize(self.raw()) })
            .then(|| Self::nullable(unsafe { GenXNodeOperand(self.raw(), index) }))?
    }

    /// The operands of a node that are not null.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        (0..unsafe { GenXNodeSize(self.raw()) }).filter_map(move |index| self.get(index))
    }

    pub fn as_string(self) -> Option<String> {
        let text = unsafe { GenXMetadataString(self.raw()) };
        (!text.0.is_null()).then(|| unsafe { text.copied() })
    }

    pub fn as_value(self) -> Option<Value<'m>> {
        Value::nullable(unsafe { GenXMetadataValue(self.raw()) })
    }

    pub fn as_int(self) -> Option<u64> {
        self.as_value()?.as_int()
    }

    fn raw_node(self) -> LLVMMetadataRef {
        assert!(self.as_value().is_none() && self.as_string().is_none());
        self.raw()
    }
}

impl Module {
    pub fn metadata_string(&self, text: &str) -> Metadata<'_> {
        Metadata::new(unsafe { LLVMMDStringInContext2(self.context(), text.as_ptr().cast(), text.len()) })
    }

    pub fn metadata_i32(&self, number: u32) -> Metadata<'_> {
        Metadata::of(self.int_type(32).int(number.into()))
    }

    pub fn metadata_node<'m>(&'m self, operands: &[Metadata<'m>]) -> Metadata<'m> {
        Metadata::new(unsafe { LLVMMDNodeInContext2(self.context(), raw_slice(operands).0, operands.len()) })
    }

    /// A distinct node that holds itself and then `rest`, as loops and alias scopes have.
    pub fn self_node<'m>(&'m self, rest: &[Metadata<'m>]) -> Metadata<'m> {
        Metadata::new(unsafe { GenXSelfNode(self.context(), raw_slice(rest).0, rest.len()) })
    }

    pub fn has_named_list(&self, name: &str) -> bool {
        unsafe { GenXHasNamedNodes(self.raw, Text::new(name)) }
    }

    /// The nodes of `!name`.
    pub fn named_list(&self, name: &str) -> impl Iterator<Item = Metadata<'_>> {
        (0..).map_while(move |index| Metadata::nullable(unsafe { GenXNamedNode(self.raw, Text::new(name), index) }))
    }

    /// Makes sure that `!name` exists, and adds `node` to it.
    pub fn extend_named_list<'m>(&'m self, name: &str, node: Option<Metadata<'m>>) {
        unsafe { GenXAddNamedNode(self.raw, Text::new(name), node.map_or(std::ptr::null_mut(), Metadata::raw_node)) }
    }
}

impl<'m> Value<'m> {
    /// Whether this is an instruction with any metadata besides its location.
    pub fn has_attachments(self) -> bool {
        unsafe { GenXHasAttachments(self.raw()) }
    }

    /// The `!kind` of an instruction, a function or a global variable.
    pub fn attachment(self, kind: &str) -> Option<Metadata<'m>> {
        Metadata::nullable(unsafe { GenXAttachment(self.raw(), Text::new(kind)) })
    }

    /// Does nothing to a value that cannot have metadata.
    pub fn set_attachment(self, kind: &str, node: Metadata<'m>) {
        unsafe { GenXAttach(self.raw(), Text::new(kind), node.raw_node()) }
    }
}
