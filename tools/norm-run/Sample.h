//===- Sample.h - Run some blocks of a huge call ----------------*- C++ -*-===//

#ifndef NORM_RUN_SAMPLE_H
#define NORM_RUN_SAMPLE_H

#include "Execute.h"

namespace normc::run {

/// Refuses the options that need whole results.
Status checkSampleOptions(const Options &options);

/// As `execute`, on a sparse simulator. The execution has no results.
Result<Execution> executeSample(sim::Simulator &device,
                                const runtime::Program &program, Call &call,
                                const Options &options);

} // namespace normc::run

#endif // NORM_RUN_SAMPLE_H
