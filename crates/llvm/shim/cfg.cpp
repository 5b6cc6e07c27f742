// Dominators and loops.
#include "llvm-c/Core.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Function.h"
using namespace llvm;

// Fills, for each of `blocks`, its immediate dominator, the header of its innermost loop, and that of the next loop out.
extern "C" void GenXAnalyzeCfg(LLVMValueRef function, LLVMBasicBlockRef *blocks, size_t count,
                               LLVMBasicBlockRef (*facts)[3]) {
  DominatorTree dominators(*unwrap<Function>(function));
  LoopInfo loops(dominators);
  for (size_t i = 0; i < count; ++i) {
    auto *parent = dominators.getNode(unwrap(blocks[i]))->getIDom();
    Loop *inner = loops.getLoopFor(unwrap(blocks[i]));
    Loop *outer = inner ? inner->getParentLoop() : nullptr;
    facts[i][0] = parent ? wrap(parent->getBlock()) : nullptr;
    facts[i][1] = inner ? wrap(inner->getHeader()) : nullptr;
    facts[i][2] = outer ? wrap(outer->getHeader()) : nullptr;
  }
}
