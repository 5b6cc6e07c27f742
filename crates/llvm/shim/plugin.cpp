// The side of an `opt` plugin that faces LLVM. What the passes are is decided in Rust.
#include "llvm-c/Core.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
using namespace llvm;

// Mirrors plugin.rs.
struct GenXHostedPass {
  const char *name, *text;
  bool required, preservesCfg;
  void *state;
};
struct GenXPlugin {
  // Whether `text` is for the plugin. If so, it calls GenXAddPass on `list` for each of its passes.
  bool (*parse)(const char *text, bool inModule, std::vector<GenXHostedPass> *list);
  // Whether anything changed.
  bool (*run)(void *state, LLVMModuleRef module, LLVMValueRef function);
};

namespace {

GenXPlugin plugin;

template <typename Option> Option *hostOption(StringRef name) {
  return static_cast<Option *>(cl::getRegisteredOptions().lookup(name));
}

// PassInfoMixin would give every pass one name, and make all or none of them required.
template <typename Unit> struct Hosted : detail::PassConcept<Unit, AnalysisManager<Unit>> {
  GenXHostedPass pass;
  explicit Hosted(GenXHostedPass pass) : pass(pass) {}

  bool runOn(Module &module) { return plugin.run(pass.state, wrap(&module), nullptr); }
  bool runOn(Function &function) { return plugin.run(pass.state, wrap(function.getParent()), wrap(&function)); }

  PreservedAnalyses run(Unit &unit, AnalysisManager<Unit> &) override {
    if (!runOn(unit))
      return PreservedAnalyses::all();
    PreservedAnalyses preserved;
    if (pass.preservesCfg)
      preserved.preserveSet<CFGAnalyses>();
    return preserved;
  }
  void printPipeline(raw_ostream &stream, function_ref<StringRef(StringRef)>) override { stream << pass.text; }
  StringRef name() const override { return pass.name; }
  bool isRequired() const override { return pass.required; }
};

template <typename Unit> struct OpenManager : PassManager<Unit> {
  void add(GenXHostedPass pass) { this->Passes.push_back(std::make_unique<Hosted<Unit>>(pass)); }
};

std::string spell(StringRef name, ArrayRef<PassBuilder::PipelineElement> inner) {
  std::string text = name.str();
  for (auto &element : inner)
    text += (&element == inner.begin() ? "(" : ",") + spell(element.Name, element.InnerPipeline);
  return inner.empty() ? text : text + ")";
}

template <typename Unit> void registerParser(PassBuilder &builder) {
  auto parse = [&builder](StringRef name, PassManager<Unit> &manager, ArrayRef<PassBuilder::PipelineElement> inner) {
    constexpr bool isModule = std::is_same_v<Unit, Module>;
    std::vector<GenXHostedPass> passes;
    if (!plugin.parse(spell(name, inner).c_str(), isModule, &passes))
      return false;
    OpenManager<Unit> open;
    for (GenXHostedPass pass : passes) {
      open.add(pass);
      if (auto *callbacks = builder.getPassInstrumentationCallbacks())
        callbacks->addClassToPassName(pass.name, pass.name);
    }
    manager.addPass(static_cast<PassManager<Unit> &&>(open));
    return true;
  };
  builder.registerPipelineParsingCallback(parse);
}

template <typename Remark>
void emitRemark(Function &function, const char *pass, unsigned line, unsigned column, const char *message) {
  DebugLoc place;
  if (line && function.getSubprogram())
    place = DILocation::get(function.getContext(), line, column, function.getSubprogram());
  Remark remark(pass, pass, place, &function.getEntryBlock());
  remark.insert(message);
  function.getContext().diagnose(remark);
}

} // namespace

extern "C" {

void GenXInstallPlugin(GenXPlugin callbacks) { plugin = callbacks; }

void GenXRegisterPasses(PassBuilder &builder) {
  registerParser<Module>(builder);
  registerParser<Function>(builder);
}

void GenXAddPass(std::vector<GenXHostedPass> *list, const GenXHostedPass *pass) { list->push_back(*pass); }

// Adds -NAME, which appends NAME to the host's -passes. Both strings must last.
void GenXAddFlag(const char *name, const char *help) {
  auto *passes = hostOption<cl::opt<std::string>>("passes");
  if (!passes || hostOption<cl::Option>(name))
    return;
  auto append = [=](const bool &) {
    static std::string earlier;
    if (earlier.empty()) {
      earlier = passes->getValue();
      // From now on another -passes adds to the list, where it would have replaced it.
      passes->setCallback([=](const std::string &later) {
        earlier += (earlier.empty() ? "" : ",") + later;
        passes->setValue(earlier);
      });
    }
    passes->addOccurrence(0, "passes", name);
  };
  new cl::opt<bool>(StringRef(name), cl::desc(help), cl::ValueDisallowed, cl::callback(append));
}

char *GenXHostString(const char *name) {
  auto *option = hostOption<cl::opt<std::string>>(name);
  return LLVMCreateMessage(option ? option->c_str() : "");
}

char *GenXHostFeatures() {
  auto *option = hostOption<cl::list<std::string>>("mattr");
  return LLVMCreateMessage(option ? join(option->begin(), option->end(), ",").c_str() : "");
}

void GenXEmitError(LLVMModuleRef module, const char *message) { unwrap(module)->getContext().emitError(message); }

bool GenXWantsRemarks(LLVMModuleRef module, const char *pass) {
  LLVMContext &context = unwrap(module)->getContext();
  return context.getLLVMRemarkStreamer() || context.getDiagHandlerPtr()->isAnyRemarkEnabled(pass);
}

void GenXEmitRemark(LLVMValueRef function, const char *pass, bool missed, unsigned line, unsigned column,
                    const char *message) {
  auto emit = missed ? emitRemark<OptimizationRemarkMissed> : emitRemark<OptimizationRemark>;
  emit(*unwrap<Function>(function), pass, line, column, message);
}
}
