//===- Exchange.h - How blocks share partial results ------------*- C++ -*-===//

#ifndef NORM_LIB_CONVERSION_NORMTOGPU_EXCHANGE_H
#define NORM_LIB_CONVERSION_NORMTOGPU_EXCHANGE_H

#include "KernelBuilder.h"

namespace mlir::norm {

/// The memory and the barrier of one `norm.all_reduce_blocks`. Each block posts
/// values, all meet, and each reads what its peers have posted.
class Exchange {
public:
  /// `postedWords` counts what each block of the kernel posts, in all its ops.
  static std::unique_ptr<Exchange> create(KernelBuilder &builder,
                                          AllReduceBlocksOp op,
                                          const Chip &chip,
                                          int64_t &postedWords);
  virtual ~Exchange() = default;

  /// Room in each block for `count` scalars or vectors of `type`.
  struct Board {
    Value buffer;
    Type type;
    /// In elements of the buffer: where it starts, and the size of a value.
    int64_t start = 0, width = 1;
    int64_t count = 0;
  };
  virtual Board addBoard(int64_t count, Type type) = 0;
  virtual void post(const Board &board, Value slot, Value value) = 0;
  virtual Value read(const Board &board, Value slot, Value peer) = 0;

  void meet() { wait(arrive()); }

  /// Ends the reads. The wait for the peers' reads is put off until the posts
  /// could be lost, and by then it is mostly over.
  void close();

protected:
  Exchange(KernelBuilder &builder, AllReduceBlocksOp op)
      : builder(builder), op(op) {}

  /// The two halves of a barrier. The first gives what the second needs.
  virtual Value arrive() = 0;
  virtual void wait(Value ticket) = 0;
  virtual bool outlivesBlock() const = 0;

  KernelBuilder &builder;
  AllReduceBlocksOp op;
};

} // namespace mlir::norm

#endif // NORM_LIB_CONVERSION_NORMTOGPU_EXCHANGE_H
