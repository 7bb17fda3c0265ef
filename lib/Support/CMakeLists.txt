add_norm_library(NormSupport OutputFiles.cpp LINK_LIBS NormLLVM)
