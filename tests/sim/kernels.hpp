// The kernels of all tests but the samples.
#pragma once

#include <vector>

#include "common.hpp"

// Writes 12 numbers for each thread: its thread and block indices, and the block and grid sizes.
KERNEL void report_position(u32* out);

struct Mixed {
  u8 small;
  double large;
  u16 last[3];
};
KERNEL void sum_arguments(u8 first, Mixed mixed, i16 last, double* out);

// Each block reverses its part of `values`, through dynamic shared memory.
KERNEL void reverse_in_block(u64* values);
// Copies bytes as pieces of every width and signedness. See its test.
KERNEL void widen_through_shared(const u8* in, i64* out);

enum CrossLane { rotate, ballot, first_active, rank, row_scan, cross_lane_count };
// Lanes whose value is a multiple of 3 sit out `first_active` and `rank`.
KERNEL void cross_lanes(const u32* values, u64* out);

// Adds the products of both pairs to the total.
KERNEL void multiply_halves(u32 a, u32 b, float* total);
KERNEL void add_halves(const u32* a, const u32* b, u32* out);

enum class Space { global, shared, flat_global, flat_shared };
enum class Atomic { add, subtract, bit_and, bit_or, bit_xor, min, max, exchange, compare, count };

// Each thread with a nonzero operand applies it to a cell of its own.
template <class T>
KERNEL void apply_atomic(Atomic atomic, Space space, T* cells, const T* operands, T* returned);
// The same, but all on one cell, and only for add, bit_xor and min.
template <class T>
KERNEL void share_cell(Atomic atomic, T* cell, const T* operands, T* returned);
KERNEL void wrap_around(u32* cells, const u32* limits);
// Each thread adds 1 to the counter `rounds` times, and keeps what came back.
KERNEL void take_tickets(u32* counter, u32* tickets, u32 rounds);
// Takes a ticket each time that the host has taken one: the host's are even, the kernel's odd.
KERNEL void alternate_with_host(u32* counter, u32 rounds);
// Waves store and load values whose halves are equal, and count the ones that are not.
KERNEL void count_torn_values(u64* cell, u32* torn);

// These are one known instruction each, whatever the compiler would choose.
KERNEL void native_float_atomic(float* cell, float operand);
// Adds pairs of halves to the first cell and pairs of bfloat16 to the second, where it can.
KERNEL void native_packed_adds(u32* cells, u32 operand);
KERNEL void native_shared_float_max(float* cell, float operand);
KERNEL void native_system_xor(u32* cell, u32 operand, u32 rounds);

const void* counter_symbol();
KERNEL void bump_counter_through_pointer();

KERNEL void store_word(u32* address, u32 value);
KERNEL void copy_word(const u32* from, u32* to);
KERNEL void wait_for_word(const u32* address);
KERNEL void read_shared(u32 index, u32* out);
KERNEL void read_private(u32 index, u32* out);
KERNEL void at_most_64_threads();
KERNEL void unknown_instruction();
KERNEL void unknown_operand();
KERNEL void unknown_modifier();
KERNEL void hidden_bit();
KERNEL void misprinted_instructions(u32* out);
KERNEL void no_instruction();
KERNEL void trap();
KERNEL void use_before_wait(const u32* address);
KERNEL void use_scalar_before_wait(const u32* address);
KERNEL void add_by_buffer(u32* words);
// While a load to the register's low half is outstanding.
KERNEL void store_other_half(u32* words);
KERNEL void swap_across_grid(u32* words);
KERNEL void copy_by_buffer(u32* words, u32 bytes);
// Reverses the words after the first. gfx11 and gfx12 cannot.
KERNEL void load_to_shared(const u32* words, bool waits, u32* out);
KERNEL void offset_into_aperture();
KERNEL void jump_to(u64 address);
