// Turns a crash or a fatal error inside LLVM into a return. LLVM's CrashRecoveryContext cannot survive a stack
// overflow, and takes over the handlers of crashes that are not ours.
#include "llvm/Support/ErrorHandling.h"
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <mutex>
#include <new>
#include <pthread.h>

namespace {

// Mirrors `guarded` in guard.rs.
enum Ending { Returned, Failed, OutOfStack, OutOfMemory };

struct Guard {
  sigjmp_buf exit;
  char *message;
  size_t capacity;
};

thread_local Guard *active;
thread_local const char *stackLimit;
struct sigaction earlier[NSIG];

[[noreturn]] void leave(Ending ending, const char *message) {
  if (!active) {
    fprintf(stderr, "LLVM ERROR: %s\n", message);
    abort();
  }
  strncpy(active->message, message, active->capacity - 1);
  siglongjmp(active->exit, ending);
}

void onSignal(int number, siginfo_t *info, void *context) {
  if (active) {
    bool overflow = number == SIGSEGV && std::abs(static_cast<const char *>(info->si_addr) - stackLimit) < 1 << 20;
    leave(overflow ? OutOfStack : Failed, strsignal(number));
  }
  if (earlier[number].sa_flags & SA_SIGINFO)
    return earlier[number].sa_sigaction(number, info, context);
  sigaction(number, &earlier[number], nullptr);
  raise(number);
}

void install() {
  struct sigaction action = {};
  action.sa_sigaction = onSignal;
  // Rust gives each of its threads a stack for signals.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT})
    sigaction(number, &action, &earlier[number]);
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) { leave(Failed, reason); });
  llvm::install_bad_alloc_error_handler([](void *, const char *reason, bool) { leave(OutOfMemory, reason); });
  std::set_new_handler([] { leave(OutOfMemory, "out of memory"); });
}

const char *findStackLimit() {
  pthread_attr_t attributes;
  void *lowest = nullptr;
  size_t size;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
  }
  return static_cast<const char *>(lowest);
}

} // namespace

extern "C" int GenXGuarded(void (*body)(void *), void *data, char *message, size_t capacity) {
  static std::once_flag installed;
  std::call_once(installed, install);
  if (!stackLimit)
    stackLimit = findStackLimit();

  Guard guard = {{}, message, capacity}, *const outer = active;
  int ending = sigsetjmp(guard.exit, /*savemask=*/0);
  if (ending == Returned) {
    active = &guard;
    body(data);
  }
  active = outer;
  return ending;
}
