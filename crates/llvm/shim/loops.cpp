// What the address passes ask of loops and globals.
#include "llvm-c/Core.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
using namespace llvm;

extern "C" {

bool GenXIsRegisterGlobal(LLVMValueRef value) {
  auto *global = dyn_cast<GlobalVariable>(unwrap(value));
  return global && (global->hasAttribute("genx_volatile") || global->hasAttribute("VCVolatile"));
}

LLVMBasicBlockRef GenXSplitEdge(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  return wrap(SplitEdge(unwrap(from), unwrap(to)));
}
}
