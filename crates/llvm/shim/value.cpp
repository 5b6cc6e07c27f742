// What the C API lacks for values and instructions.
#include "llvm-c/Core.h"
#include "llvm-c/Target.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/Local.h"
using namespace llvm;

// Mirrors `Flags` in flags.rs.
enum : unsigned { NoUnsignedWrap = 1, NoSignedWrap = 2, Exact = 4 };

extern "C" {

void GenXTakeName(LLVMValueRef to, LLVMValueRef from) { unwrap(to)->takeName(unwrap(from)); }

bool GenXIsUsedByMetadata(LLVMValueRef value) { return unwrap(value)->isUsedByMetadata(); }

LLVMValueRef GenXSplatValue(LLVMValueRef vector) { return wrap(unwrap<Constant>(vector)->getSplatValue()); }

LLVMValueRef GenXConstSplat(LLVMValueRef element, unsigned lanes) {
  return wrap(ConstantVector::getSplat(ElementCount::getFixed(lanes), unwrap<Constant>(element)));
}

unsigned GenXFlags(LLVMValueRef value) {
  if (auto *op = dyn_cast<OverflowingBinaryOperator>(unwrap(value)))
    return (op->hasNoUnsignedWrap() ? NoUnsignedWrap : 0) | (op->hasNoSignedWrap() ? NoSignedWrap : 0);
  auto *op = dyn_cast<PossiblyExactOperator>(unwrap(value));
  return op && op->isExact() ? Exact : 0;
}

void GenXSetFlags(LLVMValueRef value, unsigned flags) {
  auto *instruction = dyn_cast<BinaryOperator>(unwrap(value));
  if (instruction && isa<OverflowingBinaryOperator>(instruction)) {
    instruction->setHasNoUnsignedWrap(flags & NoUnsignedWrap);
    instruction->setHasNoSignedWrap(flags & NoSignedWrap);
  } else if (instruction && isa<PossiblyExactOperator>(instruction)) {
    instruction->setIsExact(flags & Exact);
  }
}

bool GenXIsRemovable(LLVMValueRef instruction) {
  return wouldInstructionBeTriviallyDead(unwrap<Instruction>(instruction));
}

void GenXMoveBefore(LLVMValueRef instruction, LLVMValueRef next) {
  auto *place = unwrap<Instruction>(next);
  unwrap<Instruction>(instruction)->moveBefore(*place->getParent(), place->getIterator());
}

// Takes an instruction out of the program and leaves its memory alive.
void GenXDetach(LLVMValueRef value) {
  auto *instruction = unwrap<Instruction>(value);
  if (instruction->isUsedByMetadata())
    salvageDebugInfo(*instruction);
  if (!instruction->use_empty())
    instruction->replaceAllUsesWith(PoisonValue::get(instruction->getType()));
  instruction->dropAllReferences();
  instruction->removeFromParent();
}

void GenXKnownBits(LLVMValueRef value, LLVMTargetDataRef layout, uint64_t *zeros, uint64_t *ones) {
  KnownBits known = computeKnownBits(unwrap(value), *unwrap(layout)).anyextOrTrunc(64);
  *zeros = known.Zero.getZExtValue();
  *ones = known.One.getZExtValue();
}
}
