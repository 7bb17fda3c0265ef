// DEFINE: %{prepare} = norm-opt %s --norm-generalize --norm-collapse-dims
// RUN: %{prepare} --norm-attach-target=target=sm_90 --norm-select-schedule | FileCheck %s
// RUN: %{prepare} --norm-attach-target=target=gfx942 --norm-select-schedule | FileCheck %s
// RUN: %{prepare} --norm-attach-target=target=gfx942 --norm-select-schedule=strategy=general | FileCheck %s --check-prefix=GENERAL
// RUN: not %{prepare} --norm-attach-target=target=sm_90 --norm-select-schedule=strategy=fast 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not %{prepare} --norm-attach-target=target=sm_90 --norm-select-schedule=strategy=column 2>&1 | FileCheck %s --check-prefix=ILLEGAL

// UNKNOWN: error: unknown strategy 'fast'; expected elementwise, thread, subwarp, packed, warp, block, staged, cluster, grid, column, split or general
// ILLEGAL: error: no 'column' schedule is legal on sm_90 for the dims m = ?, {{.+}} (free); n = 128 (closed): it needs a reduction across memory

// CHECK-LABEL: func @narrow_rows
// CHECK: schedule = #norm.schedule<subwarp, [m]<tile = {{.+}}>, [n]<threads = {{.+}}, vector = 8>>
// GENERAL-LABEL: func @narrow_rows
// GENERAL: #norm.schedule<general, [m]<tile = 1>, [n]<threads = 64>>
func.func @narrow_rows(%x: tensor<?x128xf16>) -> tensor<?x128xf16> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<?x128xf16>) -> tensor<?x128xf16>
  return %y : tensor<?x128xf16>
}

// CHECK-LABEL: func @wide_rows
// CHECK: #norm.schedule<block, [m]<{{.+}}>, [n]<threads = {{.+}}, vector = 4>>
func.func @wide_rows(%x: tensor<?x8192xf32>) -> tensor<?x8192xf32> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<?x8192xf32>) -> tensor<?x8192xf32>
  return %y : tensor<?x8192xf32>
}

// CHECK-LABEL: func @few_long_rows
// CHECK: #norm.schedule<split, [m]<{{.*}}>, [n]<split = {{.+}}, vector = 4>>
func.func @few_long_rows(%x: tensor<2x1048576xf32>) -> tensor<2x1048576xf32> {
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<2x1048576xf32>) -> tensor<2x1048576xf32>
  return %y : tensor<2x1048576xf32>
}

// CHECK-LABEL: func @strided_axis
// CHECK: #norm.schedule<column, [n]<{{.*}}>, [m]<tile = {{.+}}, vector = 4>>
func.func @strided_axis(%x: tensor<96x65536xf32>) -> tensor<96x65536xf32> {
  %y = norm.layernorm %x axes = [0] epsilon = 1.0e-5 : (tensor<96x65536xf32>) -> tensor<96x65536xf32>
  return %y : tensor<96x65536xf32>
}

// CHECK-LABEL: func @vectors_cross_groups
// CHECK: #norm.schedule<{{.+}}, [g, c]<{{.*}}vector = 8>>
func.func @vectors_cross_groups(%x: tensor<?x32x32x320xf16>) -> tensor<?x32x32x320xf16> {
  %y = norm.groupnorm %x groups = 32 channel_axis = 3 epsilon = 1.0e-5 : (tensor<?x32x32x320xf16>) -> tensor<?x32x32x320xf16>
  return %y : tensor<?x32x32x320xf16>
}

// Only 4 is known to divide the bytes, so the last vector may be cut.
// CHECK-LABEL: func @vectors_cross_pixels
// CHECK: #norm.schedule<elementwise, [p, c]<{{.*}}vector = 16, peel = true>>
func.func @vectors_cross_pixels(%x: tensor<?x12x3xui8>, %p: tensor<1x1x3xf32>) -> tensor<?x12x3xui8> {
  %y = norm.normalize %x base(%p) scale(%p) : (tensor<?x12x3xui8>, tensor<1x1x3xf32>, tensor<1x1x3xf32>) -> tensor<?x12x3xui8>
  return %y : tensor<?x12x3xui8>
}

// CHECK-LABEL: func @neither_axis_fits_a_block
// CHECK: #norm.schedule<general>
func.func @neither_axis_fits_a_block(%x: tensor<?x?xf32>, %rstd: tensor<?xf32>) -> (tensor<?x?xf32>, tensor<?xf32>) {
  %d:2 = norm.rmsnorm_backward %x, %x rstd(%rstd) axes = [1]
      : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?xf32>) -> (tensor<?x?xf32>, tensor<?xf32>)
  return %d#0, %d#1 : tensor<?x?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func @short_odd_rows
// CHECK: #norm.schedule<subwarp, [m]<{{.+}}>, [n]<{{.+}}, relay = true>>
func.func @short_odd_rows(%x: tensor<100000x37xf16>) -> tensor<100000x37xf16> {
  %y = norm.softmax %x axes = [1] : (tensor<100000x37xf16>) -> tensor<100000x37xf16>
  return %y : tensor<100000x37xf16>
}
