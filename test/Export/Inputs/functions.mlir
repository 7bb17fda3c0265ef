func.func @rows(%x: tensor<?x?xf32> {bufferization.buffer_layout = strided<[?, 1], offset: ?>},
                %residual: tensor<?x?xf32>)
    -> (tensor<?x?xf32> {bufferization.buffer_layout = strided<[?, 1], offset: ?>}) {
  %sum = arith.addf %x, %residual : tensor<?x?xf32>
  %y = norm.rmsnorm %sum axes = [1] epsilon = 1.0e-5 : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

func.func @long(%x: tensor<?x32768xf32>) -> tensor<?x32768xf32> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<?x32768xf32>) -> tensor<?x32768xf32>
  return %y : tensor<?x32768xf32>
}

func.func @transposed(%x: tensor<?x8xf32>)
    -> (tensor<?x8xf32> {bufferization.buffer_layout = strided<[1, ?], offset: 4>}) {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<?x8xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

func.func @widen(%x: tensor<?xi8>) -> tensor<?xf32> {
  %y = arith.sitofp %x : tensor<?xi8> to tensor<?xf32>
  return %y : tensor<?xf32>
}
