// Changes to loops.
#include "llvm-c/Core.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
using namespace llvm;

extern "C" LLVMBasicBlockRef GenXSplitEdge(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  return wrap(SplitEdge(unwrap(from), unwrap(to)));
}
