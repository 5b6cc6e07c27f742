// LLVM's own passes, by their names in a pipeline.
#include "llvm-c/Core.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
using namespace llvm;

static char *parse(PassBuilder &builder, ModulePassManager &passes, const char *pipeline) {
  Error error = builder.parsePassPipeline(passes, pipeline);
  return error ? LLVMCreateMessage(toString(std::move(error)).c_str()) : nullptr;
}

// Mirrors `add_remark` in passes.rs.
using AddRemark = void (*)(void *list, bool missed, const char *function, const char *file, unsigned line,
                           unsigned column, const char *message);

namespace {

// Collects remarks, and keeps an error from ending the process.
struct Collector : DiagnosticHandler {
  void *remarks;
  AddRemark add;
  std::string &errors;
  Collector(void *remarks, AddRemark add, std::string &errors) : remarks(remarks), add(add), errors(errors) {}

  bool isAnyRemarkEnabled() const override { return remarks; }
  bool isPassedOptRemarkEnabled(StringRef) const override { return remarks; }
  bool isMissedOptRemarkEnabled(StringRef) const override { return remarks; }

  bool handleDiagnostics(const DiagnosticInfo &info) override {
    if (info.getSeverity() == DS_Error) {
      raw_string_ostream stream(errors);
      DiagnosticPrinterRawOStream printer(stream);
      info.print(printer);
      return true;
    }
    auto *remark = dyn_cast<DiagnosticInfoIROptimization>(&info);
    if (remarks && remark && (remark->isPassed() || remark->isMissed())) {
      DiagnosticLocation place = remark->getLocation();
      add(remarks, remark->isMissed(), remark->getFunction().getName().str().c_str(),
          place.isValid() ? place.getRelativePath().str().c_str() : nullptr, place.getLine(), place.getColumn(),
          remark->getMsg().c_str());
    }
    return info.getSeverity() == DS_Remark;
  }
};

} // namespace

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

char *GenXRunPipeline(LLVMModuleRef module, const char *pipeline, bool *changed, void *remarks, AddRemark add) {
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
  if (char *error = parse(builder, passes, pipeline))
    return error;
  std::string errors;
  LLVMContext &context = unwrap(module)->getContext();
  auto earlier = context.getDiagnosticHandler();
  context.setDiagnosticHandler(std::make_unique<Collector>(remarks, add, errors));
  passes.run(*unwrap(module), modules);
  context.setDiagnosticHandler(std::move(earlier));
  return errors.empty() ? nullptr : LLVMCreateMessage(errors.c_str());
}
}
