// The calls and interrupts that have not returned, followed as they happen. A guest's stack alone
// cannot tell: it has no frame pointers to rely on, and mixes near, far and interrupt frames.
#pragma once

#include <vector>

#include "xtal/view.hpp"

namespace xtal {

class CallStack {
 public:
  const std::vector<Call>& calls() const { return calls_; }
  void assign(std::vector<Call> calls) { calls_ = std::move(calls); }

  [[gnu::always_inline]] void push(CodeAddress from, CodeAddress to, CodeAddress back,
                                   FarAddress stack) {
    if (!calls_.empty() && (!lies_below(stack, calls_.back()) || calls_.size() == deepest))
        [[unlikely]] {
      make_room(stack);
    }
    // Built in place: a copy would wait for the stores of its small parts.
    Call& call = calls_.emplace_back();
    call.from = from;
    call.to = to;
    call.back = back;
    call.stack = stack;
    call.serial = ++serial_;
  }
  /// The last push was an interrupt's.
  void mark_interrupt(std::uint8_t vector, std::optional<unsigned> irq) {
    calls_.back().vector = vector;
    calls_.back().irq = irq;
  }
  /// A return of any kind, or a jump that might be one. `stack` is SS:SP behind it.
  void pop(CodeAddress target, FarAddress stack) {
    if (!calls_.empty() && calls_.back().back == target) return calls_.pop_back();
    unwind(target, stack);
  }

 private:
  static constexpr std::size_t deepest = 4096;

  static bool lies_below(FarAddress stack, const Call& call) {
    return stack.segment != call.stack.segment || stack.offset < call.stack.offset;
  }
  void make_room(FarAddress stack);
  void unwind(CodeAddress target, FarAddress stack);
  /// Drops the calls whose return addresses lie at `stack` or a little below.
  void drop_down_from(FarAddress stack);

  std::vector<Call> calls_;
  std::uint64_t serial_ = 0;
};

}  // namespace xtal
