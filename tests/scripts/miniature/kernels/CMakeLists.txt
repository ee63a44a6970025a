add_library(cts_kernels OBJECT kernel.hip)
