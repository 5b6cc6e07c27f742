// What the C API lacks for translating whole modules to and from another format.
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
using namespace llvm;

// Mirrors `Text` in detail/mod.rs.
struct Text {
  const char *data;
  size_t size;
};

static Text text(StringRef string) { return {string.data(), string.size()}; }
static StringRef string(Text text) { return {text.data, text.size}; }

// Mirrors the constants of `FastMath` in detail/instruction.rs.
enum : unsigned { NoNaNs = 1, NoInfs = 2, NoSignedZeros = 4, Reciprocal = 8, Contract = 16, Reassoc = 32, Approx = 64 };

extern "C" {

LLVMAttributeRef GenXGlobalAttribute(LLVMValueRef global, Text key) {
  return wrap(unwrap<GlobalVariable>(global)->getAttribute(string(key)));
}

void GenXAddGlobalAttribute(LLVMValueRef global, Text key, Text value) {
  unwrap<GlobalVariable>(global)->addAttribute(string(key), string(value));
}

// 0 if it touches no memory, 1 if it only reads, and 2 otherwise.
unsigned GenXMemoryUse(LLVMValueRef value) {
  auto *function = unwrap<Function>(value);
  return function->doesNotAccessMemory() ? 0 : function->onlyReadsMemory() ? 1 : 2;
}

void GenXLimitMemoryUse(LLVMValueRef function, unsigned use) {
  if (use == 0)
    unwrap<Function>(function)->setDoesNotAccessMemory();
  else if (use == 1)
    unwrap<Function>(function)->setOnlyReadsMemory();
}

LLVMTypeRef GenXTargetType(LLVMContextRef context, Text name, LLVMTypeRef type, const unsigned *numbers, size_t count) {
  Type *parameter = unwrap(type);
  return wrap(TargetExtType::get(*unwrap(context), string(name), ArrayRef<Type *>(&parameter, type ? 1 : 0),
                                 ArrayRef<unsigned>(numbers, count)));
}

Text GenXTargetTypeParts(LLVMTypeRef type, LLVMTypeRef *parameter, const unsigned **numbers, size_t *count) {
  auto *target = unwrap<TargetExtType>(type);
  *parameter = target->getNumTypeParameters() ? wrap(target->getTypeParameter(0)) : nullptr;
  *numbers = target->int_params().data();
  *count = target->int_params().size();
  return text(target->getName());
}

uint32_t GenXConstantWord(LLVMValueRef constant, unsigned index) {
  auto *real = dyn_cast<ConstantFP>(unwrap(constant));
  APInt bits = real ? real->getValueAPF().bitcastToAPInt() : unwrap<ConstantInt>(constant)->getValue();
  return bits.lshr(32 * index).zextOrTrunc(32).getZExtValue();
}

bool GenXCastIsValid(LLVMValueRef value, LLVMTypeRef to) {
  return CastInst::castIsValid(Instruction::BitCast, unwrap(value), unwrap(to));
}

void GenXRemoveDeadConstantUsers(LLVMValueRef global) { unwrap<Constant>(global)->removeDeadConstantUsers(); }

LLVMValueRef GenXStripOffset(LLVMModuleRef module, LLVMValueRef pointer, int64_t *offset) {
  const DataLayout &layout = unwrap(module)->getDataLayout();
  APInt bytes(layout.getIndexTypeSizeInBits(unwrap(pointer)->getType()), 0);
  Value *base = unwrap(pointer)->stripAndAccumulateConstantOffsets(layout, bytes, true);
  *offset = bytes.getSExtValue();
  return wrap(base);
}

// The instruction that computes a constant expression, in no block.
LLVMValueRef GenXAsInstruction(LLVMValueRef expression) {
  return wrap(unwrap<ConstantExpr>(expression)->getAsInstruction());
}

unsigned GenXFastMath(LLVMValueRef value) {
  auto *op = dyn_cast<FPMathOperator>(unwrap(value));
  if (!op)
    return 0;
  return op->hasNoNaNs() * NoNaNs | op->hasNoInfs() * NoInfs | op->hasNoSignedZeros() * NoSignedZeros |
         op->hasAllowReciprocal() * Reciprocal | op->hasAllowContract() * Contract | op->hasAllowReassoc() * Reassoc |
         op->hasApproxFunc() * Approx;
}

void GenXSetFastMath(LLVMValueRef value, unsigned flags) {
  auto *instruction = dyn_cast<Instruction>(unwrap(value));
  if (!instruction || !isa<FPMathOperator>(instruction))
    return;
  instruction->setHasNoNaNs(flags & NoNaNs);
  instruction->setHasNoInfs(flags & NoInfs);
  instruction->setHasNoSignedZeros(flags & NoSignedZeros);
  instruction->setHasAllowReciprocal(flags & Reciprocal);
  instruction->setHasAllowContract(flags & Contract);
  instruction->setHasAllowReassoc(flags & Reassoc);
  instruction->setHasApproxFunc(flags & Approx);
}

// Fills the orderings on success and on failure, as `AtomicOrdering`, and gives the name of the scope.
Text GenXAtomicParts(LLVMValueRef value, unsigned orderings[2]) {
  auto *instruction = unwrap<Instruction>(value);
  auto success = AtomicOrdering::NotAtomic, failure = success;
  if (auto *load = dyn_cast<LoadInst>(instruction))
    success = load->getOrdering();
  else if (auto *store = dyn_cast<StoreInst>(instruction))
    success = store->getOrdering();
  else if (auto *fence = dyn_cast<FenceInst>(instruction))
    success = fence->getOrdering();
  else if (auto *update = dyn_cast<AtomicRMWInst>(instruction))
    success = update->getOrdering();
  else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(instruction))
    success = exchange->getSuccessOrdering(), failure = exchange->getFailureOrdering();
  orderings[0] = unsigned(success);
  orderings[1] = unsigned(failure);
  if (success == AtomicOrdering::NotAtomic)
    return text("");
  SmallVector<StringRef> scopes;
  instruction->getContext().getSyncScopeNames(scopes);
  return text(scopes[*getAtomicSyncScopeID(instruction)]);
}

Text GenXAtomicOperation(LLVMValueRef update) {
  return text(AtomicRMWInst::getOperationName(unwrap<AtomicRMWInst>(update)->getOperation()));
}

LLVMValueRef GenXCaseValue(LLVMValueRef instruction, unsigned index) {
  return wrap((unwrap<SwitchInst>(instruction)->case_begin() + index)->getCaseValue());
}

bool GenXAssemblyParts(LLVMValueRef value, Text parts[2]) {
  auto *assembly = unwrap<InlineAsm>(value);
  parts[0] = text(assembly->getAsmString());
  parts[1] = text(assembly->getConstraintString());
  return assembly->hasSideEffects();
}

// Null if the constraints do not fit the type.
LLVMValueRef GenXAssembly(LLVMTypeRef type, Text code, Text constraints, bool effects) {
  auto *signature = unwrap<FunctionType>(type);
  if (errorToBool(InlineAsm::verify(signature, string(constraints))))
    return nullptr;
  return wrap(InlineAsm::get(signature, string(code), string(constraints), effects));
}

LLVMValueRef GenXBuildGather(LLVMBuilderRef builder, LLVMValueRef pointers, unsigned alignment, LLVMValueRef mask,
                             LLVMValueRef fill) {
  return wrap(unwrap(builder)->CreateMaskedGather(unwrap(fill)->getType(), unwrap(pointers), Align(alignment),
                                                  unwrap(mask), unwrap(fill)));
}

LLVMValueRef GenXBuildScatter(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef pointers, unsigned alignment,
                              LLVMValueRef mask) {
  return wrap(unwrap(builder)->CreateMaskedScatter(unwrap(value), unwrap(pointers), Align(alignment), unwrap(mask)));
}

LLVMValueRef GenXBuildCopy(LLVMBuilderRef builder, LLVMValueRef to, unsigned toAlignment, LLVMValueRef from,
                           unsigned fromAlignment, LLVMValueRef size, bool isVolatile) {
  return wrap(unwrap(builder)->CreateMemCpy(unwrap(to), MaybeAlign(toAlignment), unwrap(from),
                                            MaybeAlign(fromAlignment), unwrap(size), isVolatile));
}

void GenXBuildLifetime(LLVMBuilderRef raw, LLVMValueRef pointer, uint64_t size, bool start) {
  IRBuilder<> &builder = *unwrap(raw);
#if LLVM_VERSION_MAJOR >= 22
  if (isa<AllocaInst>(unwrap(pointer)))
    start ? builder.CreateLifetimeStart(unwrap(pointer)) : builder.CreateLifetimeEnd(unwrap(pointer));
#else
  ConstantInt *bytes = builder.getInt64(size);
  start ? builder.CreateLifetimeStart(unwrap(pointer), bytes) : builder.CreateLifetimeEnd(unwrap(pointer), bytes);
#endif
}

// A distinct node whose first operand is the node itself.
LLVMMetadataRef GenXSelfNode(LLVMContextRef context, LLVMMetadataRef *rest, size_t count) {
  SmallVector<Metadata *> operands{nullptr};
  operands.append(unwrap(rest), unwrap(rest) + count);
  MDNode *node = MDNode::getDistinct(*unwrap(context), operands);
  node->replaceOperandWith(0, node);
  return wrap(node);
}

unsigned GenXNodeSize(LLVMMetadataRef metadata) {
  auto *node = dyn_cast<MDNode>(unwrap(metadata));
  return node ? node->getNumOperands() : 0;
}

LLVMMetadataRef GenXNodeOperand(LLVMMetadataRef node, unsigned index) {
  return wrap(unwrap<MDNode>(node)->getOperand(index).get());
}

Text GenXMetadataString(LLVMMetadataRef metadata) {
  auto *string = dyn_cast<MDString>(unwrap(metadata));
  return string ? text(string->getString()) : Text{nullptr, 0};
}

LLVMValueRef GenXMetadataValue(LLVMMetadataRef metadata) {
  auto *value = dyn_cast<ValueAsMetadata>(unwrap(metadata));
  return value ? wrap(value->getValue()) : nullptr;
}

bool GenXHasAttachments(LLVMValueRef value) {
  auto *instruction = dyn_cast<Instruction>(unwrap(value));
  return instruction && instruction->hasMetadataOtherThanDebugLoc();
}

LLVMMetadataRef GenXAttachment(LLVMValueRef value, Text kind) {
  if (auto *instruction = dyn_cast<Instruction>(unwrap(value)))
    return wrap(instruction->getMetadata(string(kind)));
  auto *global = dyn_cast<GlobalObject>(unwrap(value));
  return global ? wrap(global->getMetadata(string(kind))) : nullptr;
}

void GenXAttach(LLVMValueRef value, Text kind, LLVMMetadataRef node) {
  if (auto *instruction = dyn_cast<Instruction>(unwrap(value)))
    instruction->setMetadata(string(kind), unwrap<MDNode>(node));
  else if (auto *global = dyn_cast<GlobalObject>(unwrap(value)))
    global->setMetadata(string(kind), unwrap<MDNode>(node));
}

LLVMMetadataRef GenXNamedNode(LLVMModuleRef module, Text name, unsigned index) {
  NamedMDNode *list = unwrap(module)->getNamedMetadata(string(name));
  return list && index < list->getNumOperands() ? wrap(list->getOperand(index)) : nullptr;
}

void GenXAddNamedNode(LLVMModuleRef module, Text name, LLVMMetadataRef node) {
  NamedMDNode *list = unwrap(module)->getOrInsertNamedMetadata(string(name));
  if (node)
    list->addOperand(unwrap<MDNode>(node));
}

bool GenXHasNamedNodes(LLVMModuleRef module, Text name) { return unwrap(module)->getNamedMetadata(string(name)); }

// Whether any compile unit describes more than lines.
bool GenXHasFullDebugInfo(LLVMModuleRef module) {
  return any_of(unwrap(module)->debug_compile_units(),
                [](DICompileUnit *unit) { return unit->getEmissionKind() == DICompileUnit::FullDebug; });
}
}
