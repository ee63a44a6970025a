// The language's other atomics, in the form of functions.inc. Most are another spelling of a
// function there, as their IR shows, so they are only ever compiled at run time. A call can also use
// ATOMIC_AT(), which takes the cell for one of an _Atomic type.

// IEEE 754's minima and maxima, which differ from the others on NaNs and zeros.
CTS_API(__scoped_atomic_fetch_fminimum, minimum, scoped, old_value, floats,
        __scoped_atomic_fetch_fminimum(cell, operand, order, scope))
CTS_API(__scoped_atomic_fetch_fmaximum, maximum, scoped, old_value, floats,
        __scoped_atomic_fetch_fmaximum(cell, operand, order, scope))
CTS_API(__scoped_atomic_fetch_fminimum_num, minimum_number, scoped, old_value, floats,
        __scoped_atomic_fetch_fminimum_num(cell, operand, order, scope))
CTS_API(__scoped_atomic_fetch_fmaximum_num, maximum_number, scoped, old_value, floats,
        __scoped_atomic_fetch_fmaximum_num(cell, operand, order, scope))
CTS_API(__atomic_fetch_fminimum, minimum, gnu, old_value, floats,
        __atomic_fetch_fminimum(cell, operand, order))
CTS_API(__atomic_fetch_fmaximum, maximum, gnu, old_value, floats,
        __atomic_fetch_fmaximum(cell, operand, order))
CTS_API(__atomic_fetch_fminimum_num, minimum_number, gnu, old_value, floats,
        __atomic_fetch_fminimum_num(cell, operand, order))
CTS_API(__atomic_fetch_fmaximum_num, maximum_number, gnu, old_value, floats,
        __atomic_fetch_fmaximum_num(cell, operand, order))

// What std::atomic_flag is built on.
CTS_API(__atomic_test_and_set, exchange, gnu, truth, TypeSet{Type::u8},
        __atomic_test_and_set(cell, order))
CTS_API(__atomic_clear, store, gnu, nothing, TypeSet{Type::u8}, __atomic_clear(cell, order))

// The builtins behind <stdatomic.h>, and behind libc++'s std::atomic.
CTS_API(__c11_atomic_load, load, c11, old_value, numbers | subwords,
        __c11_atomic_load(ATOMIC_AT(cell), order))
CTS_API(__c11_atomic_store, store, c11, nothing, numbers | subwords,
        __c11_atomic_store(ATOMIC_AT(cell), operand, order))
CTS_API(__c11_atomic_exchange, exchange, c11, old_value, numbers | subwords,
        __c11_atomic_exchange(ATOMIC_AT(cell), operand, order))
CTS_API(__c11_atomic_compare_exchange_strong, compare_exchange, c11, success, numbers | subwords,
        __c11_atomic_compare_exchange_strong(ATOMIC_AT(cell), &other, operand, order, failure_order))
CTS_API(__c11_atomic_compare_exchange_weak, compare_exchange, c11, weak_success, numbers | subwords,
        __c11_atomic_compare_exchange_weak(ATOMIC_AT(cell), &other, operand, order, failure_order))
CTS_API(__c11_atomic_fetch_add, add, c11, old_value, numbers | subwords,
        __c11_atomic_fetch_add(ATOMIC_AT(cell), operand, order))
CTS_API(__c11_atomic_fetch_sub, sub, c11, old_value, numbers | subwords,
        __c11_atomic_fetch_sub(ATOMIC_AT(cell), operand, order))
CTS_API(__c11_atomic_fetch_and, bit_and, c11, old_value, integers | subwords,
        __c11_atomic_fetch_and(ATOMIC_AT(cell), operand, order))
CTS_API(__c11_atomic_fetch_or, bit_or, c11, old_value, integers | subwords,
        __c11_atomic_fetch_or(ATOMIC_AT(cell), operand, order))
CTS_API(__c11_atomic_fetch_xor, bit_xor, c11, old_value, integers | subwords,
        __c11_atomic_fetch_xor(ATOMIC_AT(cell), operand, order))
CTS_API(__c11_atomic_fetch_nand, bit_nand, c11, old_value, integers | subwords,
        __c11_atomic_fetch_nand(ATOMIC_AT(cell), operand, order))
CTS_API(__c11_atomic_fetch_min, min, c11, old_value, numbers | subwords,
        __c11_atomic_fetch_min(ATOMIC_AT(cell), operand, order))
CTS_API(__c11_atomic_fetch_max, max, c11, old_value, numbers | subwords,
        __c11_atomic_fetch_max(ATOMIC_AT(cell), operand, order))

// OpenCL's. Unless they are seq_cst, they order only the address space of their cell.
CTS_API(__opencl_atomic_load, load, opencl, old_value, numbers | subwords,
        __opencl_atomic_load(ATOMIC_AT(cell), order, scope))
CTS_API(__opencl_atomic_store, store, opencl, nothing, numbers | subwords,
        __opencl_atomic_store(ATOMIC_AT(cell), operand, order, scope))
CTS_API(__opencl_atomic_exchange, exchange, opencl, old_value, numbers | subwords,
        __opencl_atomic_exchange(ATOMIC_AT(cell), operand, order, scope))
CTS_API(__opencl_atomic_compare_exchange_strong, compare_exchange, opencl, success, numbers | subwords,
        __opencl_atomic_compare_exchange_strong(ATOMIC_AT(cell), &other, operand, order, failure_order, scope))
CTS_API(__opencl_atomic_compare_exchange_weak, compare_exchange, opencl, weak_success, numbers | subwords,
        __opencl_atomic_compare_exchange_weak(ATOMIC_AT(cell), &other, operand, order, failure_order, scope))
CTS_API(__opencl_atomic_fetch_add, add, opencl, old_value, numbers | subwords,
        __opencl_atomic_fetch_add(ATOMIC_AT(cell), operand, order, scope))
CTS_API(__opencl_atomic_fetch_sub, sub, opencl, old_value, numbers | subwords,
        __opencl_atomic_fetch_sub(ATOMIC_AT(cell), operand, order, scope))
CTS_API(__opencl_atomic_fetch_and, bit_and, opencl, old_value, integers | subwords,
        __opencl_atomic_fetch_and(ATOMIC_AT(cell), operand, order, scope))
CTS_API(__opencl_atomic_fetch_or, bit_or, opencl, old_value, integers | subwords,
        __opencl_atomic_fetch_or(ATOMIC_AT(cell), operand, order, scope))
CTS_API(__opencl_atomic_fetch_xor, bit_xor, opencl, old_value, integers | subwords,
        __opencl_atomic_fetch_xor(ATOMIC_AT(cell), operand, order, scope))
CTS_API(__opencl_atomic_fetch_min, min, opencl, old_value, numbers | subwords,
        __opencl_atomic_fetch_min(ATOMIC_AT(cell), operand, order, scope))
CTS_API(__opencl_atomic_fetch_max, max, opencl, old_value, numbers | subwords,
        __opencl_atomic_fetch_max(ATOMIC_AT(cell), operand, order, scope))

// The operators of _Atomic types, under names of our own. They are seq_cst, at system scope.
CTS_API(_Atomic_read, load, c11, old_value, numbers | subwords, *ATOMIC_AT(cell))
CTS_API(_Atomic_assign, store, c11, nothing, numbers | subwords, *ATOMIC_AT(cell) = operand)
CTS_API(_Atomic_add_assign, add, c11, new_value, numbers | subwords, *ATOMIC_AT(cell) += operand)
CTS_API(_Atomic_sub_assign, sub, c11, new_value, numbers | subwords, *ATOMIC_AT(cell) -= operand)
CTS_API(_Atomic_mul_assign, multiply, c11, new_value, numbers | subwords,
        *ATOMIC_AT(cell) *= operand)
CTS_API(_Atomic_div_assign, divide, c11, new_value, numbers | subwords, *ATOMIC_AT(cell) /= operand)
CTS_API(_Atomic_rem_assign, remainder, c11, new_value, integers | subwords,
        *ATOMIC_AT(cell) %= operand)
CTS_API(_Atomic_and_assign, bit_and, c11, new_value, integers | subwords,
        *ATOMIC_AT(cell) &= operand)
CTS_API(_Atomic_or_assign, bit_or, c11, new_value, integers | subwords, *ATOMIC_AT(cell) |= operand)
CTS_API(_Atomic_xor_assign, bit_xor, c11, new_value, integers | subwords,
        *ATOMIC_AT(cell) ^= operand)
CTS_API(_Atomic_shl_assign, shift_left, c11, new_value, integers | subwords,
        *ATOMIC_AT(cell) <<= operand)
CTS_API(_Atomic_shr_assign, shift_right, c11, new_value, integers | subwords,
        *ATOMIC_AT(cell) >>= operand)
CTS_API(_Atomic_pre_increment, add, c11, new_value, numbers | subwords, ++*ATOMIC_AT(cell))
CTS_API(_Atomic_post_increment, add, c11, old_value, numbers | subwords, (*ATOMIC_AT(cell))++)
CTS_API(_Atomic_pre_decrement, sub, c11, new_value, numbers | subwords, --*ATOMIC_AT(cell))
CTS_API(_Atomic_post_decrement, sub, c11, old_value, numbers | subwords, (*ATOMIC_AT(cell))--)

// GCC's oldest builtins. They are seq_cst too, but for the two that take and release a lock.
CTS_API(__sync_fetch_and_add, add, sync, old_value, integers | subwords,
        __sync_fetch_and_add(cell, operand))
CTS_API(__sync_fetch_and_sub, sub, sync, old_value, integers | subwords,
        __sync_fetch_and_sub(cell, operand))
CTS_API(__sync_fetch_and_and, bit_and, sync, old_value, integers | subwords,
        __sync_fetch_and_and(cell, operand))
CTS_API(__sync_fetch_and_or, bit_or, sync, old_value, integers | subwords,
        __sync_fetch_and_or(cell, operand))
CTS_API(__sync_fetch_and_xor, bit_xor, sync, old_value, integers | subwords,
        __sync_fetch_and_xor(cell, operand))
CTS_API(__sync_fetch_and_nand, bit_nand, sync, old_value, integers | subwords,
        __sync_fetch_and_nand(cell, operand))
CTS_API(__sync_add_and_fetch, add, sync, new_value, integers | subwords,
        __sync_add_and_fetch(cell, operand))
CTS_API(__sync_sub_and_fetch, sub, sync, new_value, integers | subwords,
        __sync_sub_and_fetch(cell, operand))
CTS_API(__sync_and_and_fetch, bit_and, sync, new_value, integers | subwords,
        __sync_and_and_fetch(cell, operand))
CTS_API(__sync_or_and_fetch, bit_or, sync, new_value, integers | subwords,
        __sync_or_and_fetch(cell, operand))
CTS_API(__sync_xor_and_fetch, bit_xor, sync, new_value, integers | subwords,
        __sync_xor_and_fetch(cell, operand))
CTS_API(__sync_nand_and_fetch, bit_nand, sync, new_value, integers | subwords,
        __sync_nand_and_fetch(cell, operand))
CTS_API(__sync_fetch_and_min, min, sync, old_value, TypeSet{Type::i32},
        __sync_fetch_and_min(cell, operand))
CTS_API(__sync_fetch_and_max, max, sync, old_value, TypeSet{Type::i32},
        __sync_fetch_and_max(cell, operand))
CTS_API(__sync_fetch_and_umin, min, sync, old_value, TypeSet{Type::u32},
        __sync_fetch_and_umin(cell, operand))
CTS_API(__sync_fetch_and_umax, max, sync, old_value, TypeSet{Type::u32},
        __sync_fetch_and_umax(cell, operand))
CTS_API(__sync_val_compare_and_swap, compare_exchange, sync, old_value, integers | subwords,
        __sync_val_compare_and_swap(cell, other, operand))
CTS_API(__sync_bool_compare_and_swap, compare_exchange, sync, truth, integers | subwords,
        __sync_bool_compare_and_swap(cell, other, operand))
CTS_API(__sync_swap, exchange, sync, old_value, integers | subwords, __sync_swap(cell, operand))
CTS_API(__sync_lock_test_and_set, exchange, sync, old_value, integers | subwords,
        __sync_lock_test_and_set(cell, operand))
CTS_API(__sync_lock_release, store, sync, nothing, integers | subwords, __sync_lock_release(cell))
