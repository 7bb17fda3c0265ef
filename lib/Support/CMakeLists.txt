add_norm_library(NormSupport CrashGuard.cpp OutputFiles.cpp LINK_LIBS NormLLVM)
