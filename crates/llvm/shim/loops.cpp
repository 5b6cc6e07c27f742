// What the address passes ask of globals.
#include "llvm-c/Core.h"
#include "llvm/IR/GlobalVariable.h"
using namespace llvm;

extern "C" bool GenXIsRegisterGlobal(LLVMValueRef value) {
  auto *global = dyn_cast<GlobalVariable>(unwrap(value));
  return global && (global->hasAttribute("genx_volatile") || global->hasAttribute("VCVolatile"));
}
