# It uses the shared libMLIR, as the tool that loads it must.
add_norm_library(NormPlugin SHARED Plugin.cpp LINK_LIBS NormPipelines)
target_compile_definitions(NormPlugin PRIVATE NORM_VERSION="${PROJECT_VERSION}")
target_link_options(NormPlugin PRIVATE -fuse-ld=lld)
