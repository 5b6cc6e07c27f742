// LLVM's own passes, by their names in a pipeline.
#include "llvm-c/Core.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
using namespace llvm;

static char *parse(PassBuilder &builder, ModulePassManager &passes, const char *pipeline) {
  Error error = builder.parsePassPipeline(passes, pipeline);
  return error ? LLVMCreateMessage(toString(std::move(error)).c_str()) : nullptr;
}

extern "C" {

char *GenXPassNames() {
  std::string names;
  raw_string_ostream stream(names);
  PassBuilder().printPassNames(stream);
  return LLVMCreateMessage(names.c_str());
}

char *GenXCheckPipeline(const char *pipeline) {
  PassBuilder builder;
  ModulePassManager passes;
  return parse(builder, passes, pipeline);
}

char *GenXRunPipeline(LLVMModuleRef module, const char *pipeline, bool *changed) {
  PassInstrumentationCallbacks callbacks;
  OptNoneInstrumentation optNone(false);
  optNone.registerCallbacks(callbacks);
  // A pass manager's own result hides what its function passes did.
  callbacks.registerAfterPassCallback([=](StringRef name, Any, const PreservedAnalyses &preserved) {
    *changed |= !preserved.areAllPreserved() && !isSpecialPass(name, {"PassManager", "PassAdaptor"});
  });
  callbacks.registerAfterPassInvalidatedCallback([=](StringRef, const PreservedAnalyses &) { *changed = true; });

  PassBuilder builder(nullptr, PipelineTuningOptions(), std::nullopt, &callbacks);
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  ModulePassManager passes;
  char *error = parse(builder, passes, pipeline);
  if (!error)
    passes.run(*unwrap(module), modules);
  return error;
}
}
