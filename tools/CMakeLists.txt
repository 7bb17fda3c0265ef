add_subdirectory(norm-compile)
add_subdirectory(norm-lsp-server)
add_subdirectory(norm-opt)
add_subdirectory(norm-run)
