// Parsing that returns its error with a position and prints nothing.
#include "llvm-c/Core.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
using namespace llvm;

extern "C" LLVMModuleRef GenXParse(LLVMContextRef context, const char *bytes, size_t size, const char *name,
                                   char **message, int *line, int *column) {
  // The copy ends in the NUL that the lexer needs.
  auto buffer = MemoryBuffer::getMemBufferCopy(StringRef(bytes, size), name);
  SMDiagnostic error;
  auto module = parseIR(*buffer, error, *unwrap(context));
  if (!module) {
    *message = LLVMCreateMessage(error.getMessage().str().c_str());
    *line = error.getLineNo();
    *column = error.getColumnNo();
  }
  return wrap(module.release());
}
