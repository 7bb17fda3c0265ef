// RUN: norm-opt %s --norm-specialize --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=norm.variants

// CHECK: #[[REST:.+]] = affine_map<()[s0] -> (s0 mod 4)>
// CHECK-LABEL: func @guards_are_tried_in_order
// CHECK-DAG: %[[N:.+]] = tensor.dim %arg0, %c1
// CHECK-DAG: %[[EMPTY:.+]] = tensor.empty
// CHECK-DAG: %[[SHORT:.+]] = arith.cmpi ule, %[[N]], %c128
// CHECK-DAG: %[[MOD:.+]] = affine.apply #[[REST]]()[%[[N]]]
// CHECK-DAG: %[[WHOLE:.+]] = arith.cmpi eq, %[[MOD]], %c0
// CHECK-DAG: %[[FIRST:.+]] = arith.andi %[[SHORT]], %[[WHOLE]]
// CHECK-DAG: %[[COUNT:.+]] = norm.num_processors
// CHECK-DAG: %[[MANY:.+]] = arith.cmpi uge, %[[COUNT]], %c100
// CHECK-DAG: %[[BYTES:.+]] = norm.max_workgroup_bytes
// CHECK-DAG: %[[ROOMY:.+]] = arith.cmpi uge, %[[BYTES]], %c65536
// CHECK-DAG: %[[SECOND:.+]] = arith.andi %[[MANY]], %[[ROOMY]]
// CHECK: %[[Y:.+]] = scf.if %[[FIRST]]
// CHECK-NEXT: outs(%[[EMPTY]]{{.+}}<threads = 32, vector = 4> when <most = {n = 128
// CHECK: else
// CHECK-NEXT: scf.if %[[SECOND]]
// CHECK-NEXT: outs(%[[EMPTY]]{{.+}}<threads = 256> when <processors = 100
// CHECK: else
// CHECK-NEXT: outs(%[[EMPTY]]{{.+}}<threads = 64>>
// CHECK: return %[[Y]]
func.func @guards_are_tried_in_order(%x: tensor<8x?xf32>) -> tensor<8x?xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<8x?xf32>
  %empty = tensor.empty(%n) : tensor<8x?xf32>
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<8x?xf32>) outs(%empty[m, n] : tensor<8x?xf32>)
      schedule = #norm.schedule<elementwise, [m]<tile = 1>, [n]<threads = 64>> attributes {norm.variants = [
        #norm.schedule<elementwise, [m]<tile = 1>, [n]<threads = 32, vector = 4> when <most = {n = 128}, multiple = {n = 4}>>,
        #norm.schedule<elementwise, [m]<tile = 1>, [n]<threads = 256> when <processors = 100, workgroup_bytes = 65536>>]} {
  ^bb0(%element: f32):
    norm.yield %element : f32
  }
  return %y : tensor<8x?xf32>
}

// -----

// CHECK-LABEL: func @static_sizes_decide_at_once
// CHECK-NEXT: tensor.empty
// CHECK-NEXT: norm.generic {{.+}} [n]<threads = 128> when
// CHECK-NOT: norm.generic
func.func @static_sizes_decide_at_once(%x: tensor<100xf32>) -> tensor<100xf32> {
  %empty = tensor.empty() : tensor<100xf32>
  %y = norm.generic dims(n) ins(%x[n] : tensor<100xf32>) outs(%empty[n] : tensor<100xf32>)
      schedule = #norm.schedule<elementwise, [n]<threads = 64>> attributes {norm.variants = [
        #norm.schedule<elementwise, [n]<threads = 32> when <most = {n = 99}>>,
        #norm.schedule<elementwise, [n]<threads = 128> when <most = {n = 100}, multiple = {n = 4}, aligned = true>>]} {
  ^bb0(%element: f32):
    norm.yield %element : f32
  }
  return %y : tensor<100xf32>
}

// -----

// CHECK-LABEL: func @so_do_constant_sizes_behind_a_cast
// CHECK-NOT: scf.if
// CHECK: norm.generic {{.+}} [n]<threads = 64>>
// CHECK-NOT: norm.generic
func.func @so_do_constant_sizes_behind_a_cast(%x: tensor<3xf32> {bufferization.buffer_layout = strided<[1], offset: ?>}) -> tensor<?xf32> {
  %any = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %y = norm.generic dims(n) ins(%any[n] : tensor<?xf32>) outs(%any[n] : tensor<?xf32>)
      schedule = #norm.schedule<elementwise, [n]<threads = 64>> attributes {norm.variants = [
        #norm.schedule<elementwise, [n]<threads = 32, vector = 4> when <multiple = {n = 4}, aligned = true>>]} {
  ^bb0(%element: f32):
    norm.yield %element : f32
  }
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @own_guard_binds_only_where_no_variant_holds
// CHECK-DAG: %[[SHORT:.+]] = arith.cmpi ule, %{{.+}}, %c32
// CHECK-DAG: %[[OWN:.+]] = arith.cmpi ule, %{{.+}}, %c64
// CHECK: %[[EITHER:.+]] = arith.ori %[[SHORT]], %[[OWN]]
// CHECK: cf.assert %[[EITHER]], "the schedule expects the size of dim n (axis 0 of argument 0) to be at most 64"
// CHECK: scf.if %[[SHORT]]
func.func @own_guard_binds_only_where_no_variant_holds(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = norm.generic dims(n) ins(%x[n] : tensor<?xf32>) outs(%x[n] : tensor<?xf32>)
      schedule = #norm.schedule<elementwise, [n]<threads = 64> when <most = {n = 64}>> attributes {norm.variants = [
        #norm.schedule<elementwise, [n]<threads = 32> when <most = {n = 32}>>]} {
  ^bb0(%element: f32):
    norm.yield %element : f32
  }
  return %y : tensor<?xf32>
}

// -----

// CHECK-DAG: #[[HALVES:.+]] = affine_map<()[s0] -> (s0 mod 8)>
// CHECK-DAG: #[[FLOATS:.+]] = affine_map<()[s0] -> (s0 mod 4)>
// CHECK-LABEL: func @alignment_is_in_bytes
// CHECK-SAME: %[[RESULT:[^ ]+]]: memref<8x64xf32, strided<[?, 1]>> {norm.result}
// CHECK: %[[X:.+]] = bufferization.to_buffer %arg0
// CHECK: %{{.+}}, %[[OFFSET:.+]], %{{.+}}, %{{.+}} = memref.extract_strided_metadata %[[X]]
// CHECK: affine.apply #[[HALVES]]()[%[[OFFSET]]]
// CHECK: %[[STRIDES:[^ ]+]]:2 = memref.extract_strided_metadata %[[RESULT]]
// CHECK: affine.apply #[[FLOATS]]()[%[[STRIDES]]#0]
// CHECK: cf.assert {{.+}} "the schedule expects the offset of argument 0 to be a multiple of 16 bytes"
// CHECK: cf.assert {{.+}} "the schedule expects the rows of operand 1 to be a multiple of 16 bytes apart"
// CHECK-NOT: cf.assert
func.func @alignment_is_in_bytes(%x: tensor<8x64xf16> {bufferization.buffer_layout = strided<[80, 1], offset: ?>})
    -> (tensor<8x64xf32> {bufferization.buffer_layout = strided<[?, 1]>}) {
  %empty = tensor.empty() : tensor<8x64xf32>
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<8x64xf16>) outs(%empty[m, n] : tensor<8x64xf32>)
      schedule = #norm.schedule<elementwise, [m]<tile = 1>, [n]<threads = 32> when <aligned = true>> {
  ^bb0(%element: f16):
    %wide = arith.extf %element : f16 to f32
    norm.yield %wide : f32
  }
  return %y : tensor<8x64xf32>
}

// -----

func.func @guard_that_never_holds(%x: tensor<100xf32>) -> tensor<100xf32> {
  // expected-error @below {{the schedule expects the size of dim n (axis 0 of argument 0) to be a multiple of 8}}
  %y = norm.generic dims(n) ins(%x[n] : tensor<100xf32>) outs(%x[n] : tensor<100xf32>)
      schedule = #norm.schedule<elementwise, [n]<threads = 64> when <multiple = {n = 8}>> {
  ^bb0(%element: f32):
    norm.yield %element : f32
  }
  return %y : tensor<100xf32>
}
