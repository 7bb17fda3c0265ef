//===- Host.cpp - What the library must leave alone -----------------------===//

#include "Driver.h"

#include <atomic>
#include <csignal>
#include <fstream>
#include <malloc.h>
#include <thread>
#include <unistd.h>

static std::atomic<int> deliveries[NSIG];

static void countDelivery(int signal) { ++deliveries[signal]; }

/// Watches the handlers all the while that lld and the simulator are at work.
void testSignals(const Arguments &) {
  const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT,
                         SIGBUS,  SIGFPE,  SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE,
                         SIGTERM, SIGCHLD, SIGXCPU, SIGXFSZ, SIGSYS};
  for (int each : signals)
    signal(each, countDelivery);
  stack_t before, after;
  sigaltstack(nullptr, &before);

  std::atomic<bool> isDone = false;
  int changes = 0, sent = 0;
  std::thread watcher([&] {
    while (!isDone) {
      for (int each : signals) {
        struct sigaction action;
        sigaction(each, nullptr, &action);
        changes += action.sa_handler != countDelivery;
      }
      raise(SIGUSR1);
      ++sent;
    }
  });
  NormDevice *device;
  must(normDeviceOpen("sim", 0, &device));
  std::printf("error %.1g\n", compileAndRun(device, "gfx942", 40));
  normDeviceDestroy(device);
  isDone = true;
  watcher.join();

  sigaltstack(nullptr, &after);
  int others = -deliveries[SIGUSR1];
  for (int each : signals)
    others += deliveries[each];
  std::printf("%d looks, %d changed handlers, %d lost signals, %d others, %s "
              "signal stack\n",
              sent, changes, sent - deliveries[SIGUSR1], others,
              before.ss_sp == after.ss_sp ? "same" : "another");
}

static long getHeapBytes() {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

static long getResidentKiB() {
  long size, resident;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * getpagesize() / 1024;
}

/// TARGET COUNT LIMIT: compiles COUNT different sources, and as many invalid
/// ones. The heap may grow by LIMIT bytes for each pair.
void testMemory(const Arguments &arguments) {
  auto compile = [&](int number) {
    std::string source = makeSource(64 + number);
    mustCompile(source, arguments[0].c_str());
    NormBundle *bundle;
    normErrorDestroy(normCompile(source.data(), source.size() - 1, nullptr,
                                 nullptr, &bundle));
  };
  constexpr int kWarmUp = 5;
  for (int number = 0; number < kWarmUp; ++number)
    compile(number);
  long heap = getHeapBytes(), resident = getResidentKiB();
  int count = std::stoi(arguments[1]);
  for (int number = 0; number < count; ++number)
    compile(kWarmUp + number);
  long growth = (getHeapBytes() - heap) / count;
  std::printf("%s: %ld heap bytes a compile; resident %ld KiB, then %ld KiB\n",
              growth <= std::stoi(arguments[2]) ? "flat" : "grows", growth,
              resident, getResidentKiB());
}
