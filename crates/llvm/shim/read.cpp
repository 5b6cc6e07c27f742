// Parsing that returns its error with a position and prints nothing.
#include "llvm-c/Core.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
using namespace llvm;

// LLVM's upgrade drops unusable debug information, but aborts if the rest of the module is invalid too.
static void upgradeDebugInfo(Module &module) {
  bool broken = false;
  if (getDebugMetadataVersionFromModule(module) != DEBUG_METADATA_VERSION ||
      (!verifyModule(module, nullptr, &broken) && broken))
    UpgradeDebugInfo(module);
}

static unsigned lanes(const Value *value) {
  auto *vector = dyn_cast<VectorType>(value->getType());
  return vector ? vector->getElementCount().getKnownMinValue() : 0;
}

extern "C" {

LLVMModuleRef GenXParseText(LLVMContextRef context, const char *bytes, size_t size, const char *name, char **message,
                            int *line, int *column) {
  SourceMgr sources;
  sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  // The copy ends in the NUL that the lexer needs.
  unsigned id = sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(StringRef(bytes, size), name), SMLoc());
  auto module = std::make_unique<Module>(name, *unwrap(context));
  SMDiagnostic error;
  StringRef text = sources.getMemoryBuffer(id)->getBuffer();
  if (LLParser(text, sources, error, module.get(), nullptr, *unwrap(context)).Run(/*UpgradeDebugInfo=*/false)) {
    *message = LLVMCreateMessage(error.getMessage().str().c_str());
    *line = error.getLineNo();
    *column = error.getColumnNo();
    return nullptr;
  }
  upgradeDebugInfo(*module);
  return wrap(module.release());
}

LLVMModuleRef GenXParseBitcode(LLVMContextRef context, const char *bytes, size_t size, const char *name,
                               char **message) {
  auto module = parseBitcodeFile(MemoryBufferRef(StringRef(bytes, size), name), *unwrap(context));
  if (module)
    return wrap(module->release());
  *message = LLVMCreateMessage(toString(module.takeError()).c_str());
  return nullptr;
}

char *GenXBitcodeProducer(const char *bytes, size_t size) {
  auto producer = expectedToOptional(getBitcodeProducerString(MemoryBufferRef(StringRef(bytes, size), "")));
  return LLVMCreateMessage(producer ? producer->c_str() : "");
}

unsigned GenXMostLanes(LLVMValueRef function) {
  unsigned most = 0;
  for (const Instruction &instruction : instructions(unwrap<Function>(function))) {
    most = std::max(most, lanes(&instruction));
    for (const Value *operand : instruction.operand_values())
      most = operand ? std::max(most, lanes(operand)) : most;
  }
  return most;
}
}
