//===- Report.h - Print results and the simulator's counts ------*- C++ -*-===//

#ifndef NORM_RUN_REPORT_H
#define NORM_RUN_REPORT_H

#include "Execute.h"
#include "norm/Simulator/Simulator.h"

namespace normc::run {

/// Prints the type and the first few elements of result `index`.
void printResult(size_t index, const HostValue &value,
                 llvm::raw_ostream &stream);

void printStatistics(ArrayRef<sim::LaunchStatistics> launches,
                     ArrayRef<NamedBuffer> buffers, llvm::raw_ostream &stream);

/// docs/norm-run.md gives the form.
void printStatisticsAsJson(StringRef chip,
                           ArrayRef<sim::LaunchStatistics> launches,
                           ArrayRef<NamedBuffer> buffers,
                           llvm::raw_ostream &stream);

} // namespace normc::run

#endif // NORM_RUN_REPORT_H
