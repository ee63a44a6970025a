// AMDGPU's own builtins, in the form of functions.inc. Which of them exist depends on the target,
// and a missing one would stop a build, so they are only ever compiled at run time. A call can also
// use scope_name, is_volatile, BUFFER_AT() and AGENT_BITS, which cts/catalog/spelling.hpp provides.

CTS_API(__builtin_amdgcn_atomic_inc32, inc, amdgcn, old_value, TypeSet{Type::u32},
        __builtin_amdgcn_atomic_inc32(cell, operand, order, scope_name))
CTS_API(__builtin_amdgcn_atomic_inc64, inc, amdgcn, old_value, TypeSet{Type::ulong},
        __builtin_amdgcn_atomic_inc64(cell, operand, order, scope_name))
CTS_API(__builtin_amdgcn_atomic_dec32, dec, amdgcn, old_value, TypeSet{Type::u32},
        __builtin_amdgcn_atomic_dec32(cell, operand, order, scope_name))
CTS_API(__builtin_amdgcn_atomic_dec64, dec, amdgcn, old_value, TypeSet{Type::ulong},
        __builtin_amdgcn_atomic_dec64(cell, operand, order, scope_name))

// In shared memory. The zeros are a relaxed order and the widest scope.
CTS_API(__builtin_amdgcn_ds_faddf, add, amdgcn, old_value, TypeSet{Type::f32},
        __builtin_amdgcn_ds_faddf(cell, operand, 0, 0, is_volatile))
CTS_API(__builtin_amdgcn_ds_fminf, min, amdgcn, old_value, TypeSet{Type::f32},
        __builtin_amdgcn_ds_fminf(cell, operand, 0, 0, is_volatile))
CTS_API(__builtin_amdgcn_ds_fmaxf, max, amdgcn, old_value, TypeSet{Type::f32},
        __builtin_amdgcn_ds_fmaxf(cell, operand, 0, 0, is_volatile))
CTS_API(__builtin_amdgcn_ds_atomic_fadd_f32, add, amdgcn, old_value, TypeSet{Type::f32},
        __builtin_amdgcn_ds_atomic_fadd_f32(cell, operand))
CTS_API(__builtin_amdgcn_ds_atomic_fadd_f64, add, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_ds_atomic_fadd_f64(cell, operand))
CTS_API(__builtin_amdgcn_ds_atomic_fadd_v2f16, add, amdgcn, old_value, TypeSet{Type::f16x2},
        __builtin_amdgcn_ds_atomic_fadd_v2f16(cell, operand))
CTS_API(__builtin_amdgcn_ds_atomic_fadd_v2bf16, add, amdgcn, old_value, TypeSet{Type::bf16x2},
        __builtin_amdgcn_ds_atomic_fadd_v2bf16(cell, operand))

// In global memory.
CTS_API(__builtin_amdgcn_global_atomic_fadd_f32, add, amdgcn, old_value, TypeSet{Type::f32},
        __builtin_amdgcn_global_atomic_fadd_f32(cell, operand))
CTS_API(__builtin_amdgcn_global_atomic_fadd_f64, add, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_global_atomic_fadd_f64(cell, operand))
CTS_API(__builtin_amdgcn_global_atomic_fadd_v2f16, add, amdgcn, old_value, TypeSet{Type::f16x2},
        __builtin_amdgcn_global_atomic_fadd_v2f16(cell, operand))
CTS_API(__builtin_amdgcn_global_atomic_fadd_v2bf16, add, amdgcn, old_value, TypeSet{Type::bf16x2},
        __builtin_amdgcn_global_atomic_fadd_v2bf16(cell, operand))
CTS_API(__builtin_amdgcn_global_atomic_fmin_f64, min, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_global_atomic_fmin_f64(cell, operand))
CTS_API(__builtin_amdgcn_global_atomic_fmax_f64, max, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_global_atomic_fmax_f64(cell, operand))

// Through a generic pointer.
CTS_API(__builtin_amdgcn_flat_atomic_fadd_f32, add, amdgcn, old_value, TypeSet{Type::f32},
        __builtin_amdgcn_flat_atomic_fadd_f32(cell, operand))
CTS_API(__builtin_amdgcn_flat_atomic_fadd_f64, add, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_flat_atomic_fadd_f64(cell, operand))
CTS_API(__builtin_amdgcn_flat_atomic_fadd_v2f16, add, amdgcn, old_value, TypeSet{Type::f16x2},
        __builtin_amdgcn_flat_atomic_fadd_v2f16(cell, operand))
CTS_API(__builtin_amdgcn_flat_atomic_fadd_v2bf16, add, amdgcn, old_value, TypeSet{Type::bf16x2},
        __builtin_amdgcn_flat_atomic_fadd_v2bf16(cell, operand))
CTS_API(__builtin_amdgcn_flat_atomic_fmin_f64, min, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_flat_atomic_fmin_f64(cell, operand))
CTS_API(__builtin_amdgcn_flat_atomic_fmax_f64, max, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_flat_atomic_fmax_f64(cell, operand))

// Through a buffer resource.
CTS_API(__builtin_amdgcn_raw_ptr_buffer_atomic_add_i32, add, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_raw_ptr_buffer_atomic_add_i32(operand, BUFFER_AT(cell), 0, AGENT_BITS))
CTS_API(__builtin_amdgcn_raw_ptr_buffer_atomic_fadd_f32, add, amdgcn, old_value, TypeSet{Type::f32},
        __builtin_amdgcn_raw_ptr_buffer_atomic_fadd_f32(operand, BUFFER_AT(cell), 0, AGENT_BITS))
CTS_API(__builtin_amdgcn_raw_ptr_buffer_atomic_fadd_v2f16, add, amdgcn, old_value, TypeSet{Type::f16x2},
        __builtin_amdgcn_raw_ptr_buffer_atomic_fadd_v2f16(operand, BUFFER_AT(cell), 0, AGENT_BITS))
CTS_API(__builtin_amdgcn_raw_ptr_buffer_atomic_fmin_f32, min, amdgcn, old_value, TypeSet{Type::f32},
        __builtin_amdgcn_raw_ptr_buffer_atomic_fmin_f32(operand, BUFFER_AT(cell), 0, AGENT_BITS))
CTS_API(__builtin_amdgcn_raw_ptr_buffer_atomic_fmin_f64, min, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_raw_ptr_buffer_atomic_fmin_f64(operand, BUFFER_AT(cell), 0, AGENT_BITS))
CTS_API(__builtin_amdgcn_raw_ptr_buffer_atomic_fmax_f32, max, amdgcn, old_value, TypeSet{Type::f32},
        __builtin_amdgcn_raw_ptr_buffer_atomic_fmax_f32(operand, BUFFER_AT(cell), 0, AGENT_BITS))
CTS_API(__builtin_amdgcn_raw_ptr_buffer_atomic_fmax_f64, max, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_raw_ptr_buffer_atomic_fmax_f64(operand, BUFFER_AT(cell), 0, AGENT_BITS))
CTS_API(__builtin_amdgcn_raw_ptr_buffer_atomic_fadd_f64, add, amdgcn, old_value, TypeSet{Type::f64},
        __builtin_amdgcn_raw_ptr_buffer_atomic_fadd_f64(operand, BUFFER_AT(cell), 0, AGENT_BITS))

// gfx1250's accesses that several lanes make as one. The name says how many ints each lane has.
CTS_API(__builtin_amdgcn_cooperative_atomic_load_32x4B, load, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_cooperative_atomic_load_32x4B(cell, order, scope_name))
CTS_API(__builtin_amdgcn_cooperative_atomic_store_32x4B, store, amdgcn, nothing, TypeSet{Type::i32},
        __builtin_amdgcn_cooperative_atomic_store_32x4B(cell, operand, order, scope_name))
CTS_API(__builtin_amdgcn_cooperative_atomic_load_16x8B, load, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_cooperative_atomic_load_16x8B(cell, order, scope_name))
CTS_API(__builtin_amdgcn_cooperative_atomic_store_16x8B, store, amdgcn, nothing, TypeSet{Type::i32},
        __builtin_amdgcn_cooperative_atomic_store_16x8B(cell, operand, order, scope_name))
CTS_API(__builtin_amdgcn_cooperative_atomic_load_8x16B, load, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_cooperative_atomic_load_8x16B(cell, order, scope_name))
CTS_API(__builtin_amdgcn_cooperative_atomic_store_8x16B, store, amdgcn, nothing, TypeSet{Type::i32},
        __builtin_amdgcn_cooperative_atomic_store_8x16B(cell, operand, order, scope_name))

// Its loads that also watch their cache line for a change.
CTS_API(__builtin_amdgcn_global_load_monitor_b32, load, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_global_load_monitor_b32(cell, order, scope))
CTS_API(__builtin_amdgcn_global_load_monitor_b64, load, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_global_load_monitor_b64(cell, order, scope))
CTS_API(__builtin_amdgcn_global_load_monitor_b128, load, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_global_load_monitor_b128(cell, order, scope))
CTS_API(__builtin_amdgcn_flat_load_monitor_b32, load, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_flat_load_monitor_b32(cell, order, scope))
CTS_API(__builtin_amdgcn_flat_load_monitor_b64, load, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_flat_load_monitor_b64(cell, order, scope))
CTS_API(__builtin_amdgcn_flat_load_monitor_b128, load, amdgcn, old_value, TypeSet{Type::i32},
        __builtin_amdgcn_flat_load_monitor_b128(cell, order, scope))
