# Static, so that the tools run on hosts without Boost.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.71 REQUIRED CONFIG COMPONENTS context)

add_norm_library(NormSimulator
  Chip.cpp
  Compile/Emitter.cpp
  Compile/InstructionCounts.cpp
  Compile/KernelCompiler.cpp
  Compile/LowerAMDGPU.cpp
  Compile/LowerCacheControl.cpp
  Compile/LowerCluster.cpp
  Compile/LowerConversions.cpp
  Compile/LowerMemory.cpp
  Compile/LowerNVVM.cpp
  Compile/LowerNarrowFloats.cpp
  Compile/Retarget.cpp
  Execute/Block.cpp
  Execute/BlockScheduler.cpp
  Execute/Cluster.cpp
  Execute/DriverMemory.cpp
  Execute/Fiber.cpp
  Execute/GlobalMemory.cpp
  Execute/HostPages.cpp
  Execute/LaunchLimits.cpp
  Execute/RaceDetector.cpp
  Execute/Sampling.cpp
  Execute/Scheduler.cpp
  Execute/Thread.cpp
  Execute/ThreadMemory.cpp
  Execute/TrafficCounter.cpp
  Simulator.cpp

  LINK_LIBS NormChips NormLLVM NormSupport
  )
target_include_directories(NormSimulator PRIVATE .)
target_link_libraries(NormSimulator PRIVATE Boost::context)
