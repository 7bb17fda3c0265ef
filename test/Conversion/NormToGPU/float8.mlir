// Bytes move 16 at a time, whether they are cut from two vectors or staged.

// RUN: norm-run %s --device=sim --target=sm_90 --check --strategy=warp --stats-json=%t.json
// RUN: %python -c "import json; buffers = json.load(open('%t.json'))['launches'][0]['buffers']; \
// RUN:   ways = [buffers['argument0']['reads'], buffers['result0']['writes']]; \
// RUN:   assert all(way['bytes_by_width']['16'] > 0.9 * way['bytes'] for way in ways), ways"
// RUN: norm-run %s --device=sim --target=sm_90 --check --strategy=staged
// RUN: norm-run %s --device=sim --target=gfx942 --check --strategy=split

func.func @either(%x: tensor<9x1001xf8E5M2>, %other: tensor<1001xf8E5M2>) -> tensor<9x1001xf8E5M2> {
  %out = tensor.empty() : tensor<9x1001xf8E5M2>
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<9x1001xf8E5M2>, %other[n] : tensor<1001xf8E5M2>)
      outs(%out[m, n] : tensor<9x1001xf8E5M2>) {
  ^bb0(%element: f8E5M2, %alternative: f8E5M2):
    %bits = arith.bitcast %element : f8E5M2 to i8
    %wide = arith.extsi %bits : i8 to i32
    %sum = norm.reduce sum %wide over [n] : i32
    %is_odd = arith.trunci %sum : i32 to i1
    %chosen = arith.select %is_odd, %element, %alternative : f8E5M2
    norm.yield %chosen : f8E5M2
  }
  return %y : tensor<9x1001xf8E5M2>
}
