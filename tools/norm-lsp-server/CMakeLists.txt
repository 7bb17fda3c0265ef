add_norm_tool(norm-lsp-server norm-lsp-server.cpp LINK_LIBS NormPipelines)
