// Dominators, and changes to the control flow.
#include "llvm-c/Core.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Function.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

extern "C" {

// Fills in the immediate dominator of each of `blocks`.
void GenXFindDominators(LLVMValueRef function, LLVMBasicBlockRef *blocks, size_t count, LLVMBasicBlockRef *found) {
  DominatorTree dominators(*unwrap<Function>(function));
  for (size_t i = 0; i < count; ++i) {
    auto *parent = dominators.getNode(unwrap(blocks[i]))->getIDom();
    found[i] = parent ? wrap(parent->getBlock()) : nullptr;
  }
}

LLVMBasicBlockRef GenXSplitEdge(LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  return wrap(SplitEdge(unwrap(from), unwrap(to)));
}
}
