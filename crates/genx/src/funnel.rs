use genx_llvm::Value;

/// Whether Intel's driver gets this call of `llvm.fshl` or `llvm.fshr` on 64 bits right. For a count of 0 it shifts by
/// the full width, which is wrong unless it is a rotation.
pub fn driver_gets_funnel_right(call: Value<'_>) -> bool {
    let is_never_zero =
        |counts: Vec<Value<'_>>| counts.iter().all(|count| count.as_int().is_some_and(|it| it % 64 != 0));
    call.operand(0) == call.operand(1) || call.operand(2).const_lanes().is_some_and(is_never_zero)
}
