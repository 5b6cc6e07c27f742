// What running IR needs to know of it, and the C API does not tell.
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
using namespace llvm;

extern "C" {

// Writes the bits of a scalar integer or float constant, low byte first.
bool GenXConstantBytes(LLVMValueRef value, uint8_t *bytes, size_t count) {
  APInt bits;
  if (auto *integer = dyn_cast<ConstantInt>(unwrap(value)))
    bits = integer->getValue();
  else if (auto *real = dyn_cast<ConstantFP>(unwrap(value)))
    bits = real->getValueAPF().bitcastToAPInt();
  else
    return false;
  bits = bits.zextOrTrunc(count * 8);
  for (size_t i = 0; i < count; ++i)
    bytes[i] = bits.extractBitsAsZExtValue(8, i * 8);
  return true;
}

LLVMValueRef GenXSwitchCase(LLVMValueRef value, unsigned index) {
  auto *branch = dyn_cast<SwitchInst>(unwrap(value));
  return branch && index < branch->getNumCases() ? wrap((branch->case_begin() + index)->getCaseValue()) : nullptr;
}

// The bits are in the order of the fields of `Promises`.
unsigned GenXPromises(LLVMValueRef handle) {
  Value *value = unwrap(handle);
  unsigned bits = 0;
  if (auto *op = dyn_cast<OverflowingBinaryOperator>(value))
    bits |= op->hasNoUnsignedWrap() | op->hasNoSignedWrap() << 1;
  if (auto *op = dyn_cast<PossiblyExactOperator>(value))
    bits |= op->isExact() << 2;
  if (auto *op = dyn_cast<FPMathOperator>(value))
    bits |= op->hasNoNaNs() << 3 | op->hasNoInfs() << 4;
#if LLVM_VERSION_MAJOR >= 22
  if (auto *op = dyn_cast<TruncInst>(value))
    bits |= op->hasNoUnsignedWrap() | op->hasNoSignedWrap() << 1;
  if (auto *op = dyn_cast<PossiblyDisjointInst>(value))
    bits |= op->isDisjoint() << 5;
  if (auto *op = dyn_cast<PossiblyNonNegInst>(value))
    bits |= op->hasNonNeg() << 6;
  if (auto *op = dyn_cast<ICmpInst>(value))
    bits |= op->hasSameSign() << 7;
#endif
  return bits;
}
}
