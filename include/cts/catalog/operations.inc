// Every operation, described once. Its includer defines
//   CTS_OPERATION(enumerator, the value left in the cell, the members of OperationInfo...)
// The value can use: format, old, operand and expected. It is right for ordinary floats only.

CTS_OPERATION(load, old,
              .code = "load", .name = "load", .kind = access,
              .ir = {"load"})
CTS_OPERATION(store, operand,
              .code = "store", .name = "store", .kind = access,
              .ir = {"store"}, .litmus = {1, 0})
CTS_OPERATION(exchange, operand,
              .code = "exchange", .name = "exchange", .kind = swap,
              .ir = {"xchg"}, .litmus = {1, 3})
CTS_OPERATION(compare_exchange, old == expected ? operand : old,
              .code = "compare-exchange", .name = "compare-exchange", .kind = swap,
              .ir = {"cmpxchg"}, .litmus = {1, 3})
CTS_OPERATION(add, sum(format, old, operand),
              .code = "add", .name = "add", .kind = arithmetic,
              .commutes = true, .has_identity = true,
              .ir = {"add", "add", "fadd"}, .litmus = {1, 0x100})
CTS_OPERATION(sub, sum(format, old, negated(format, operand)),
              .code = "sub", .name = "subtract", .kind = arithmetic,
              .commutes = true, .has_identity = true,
              .ir = {"sub add", "sub add", "fsub fadd"}, .litmus = {1, 0x100})
CTS_OPERATION(bit_and, old & operand,
              .code = "and", .name = "and", .kind = bitwise,
              .commutes = true, .has_identity = true,
              .ir = {"and"}, .litmus = {~1U, ~4U})
CTS_OPERATION(bit_or, old | operand,
              .code = "or", .name = "or", .kind = bitwise,
              .commutes = true, .has_identity = true,
              .ir = {"or"}, .litmus = {2, 8})
CTS_OPERATION(bit_xor, old ^ operand,
              .code = "xor", .name = "xor", .kind = bitwise,
              .commutes = true, .has_identity = true,
              .ir = {"xor"}, .litmus = {2, 8})
CTS_OPERATION(bit_nand, ~(old & operand) & format.mask(),
              .code = "nand", .name = "nand", .kind = bitwise, .always_a_loop = true,
              .ir = {"nand"}, .litmus = {~0U, ~0U})
CTS_OPERATION(min, rank_of(format, operand) < rank_of(format, old) ? operand : old,
              .code = "min", .name = "minimum", .kind = min_max, .commutes = true,
              .ir = {"min", "umin", "fmin fminimum fminimumnum"}, .litmus = {1, 9})
CTS_OPERATION(max, rank_of(format, operand) > rank_of(format, old) ? operand : old,
              .code = "max", .name = "maximum", .kind = min_max, .commutes = true,
              .ir = {"max", "umax", "fmax fmaximum fmaximumnum"}, .litmus = {0x77777777, 0x66666666})
// These two compare as unsigned, whatever the type.
CTS_OPERATION(inc, old >= operand ? 0 : old + 1,
              .code = "inc", .name = "increment", .kind = wrapping,
              .ir = {"uinc_wrap"}, .litmus = {~0U, ~0U})
CTS_OPERATION(dec, old == 0 || old > operand ? operand : old - 1,
              .code = "dec", .name = "decrement", .kind = wrapping,
              .ir = {"udec_wrap"}, .litmus = {~0U, ~0U})
// Only the operators of _Atomic types do these.
CTS_OPERATION(multiply, product(format, old, operand),
              .code = "mul", .name = "multiply", .kind = scaling, .always_a_loop = true)
CTS_OPERATION(divide, quotient(format, old, operand),
              .code = "div", .name = "divide", .kind = scaling, .always_a_loop = true)
CTS_OPERATION(remainder, (old - quotient(format, old, operand) * operand) & format.mask(),
              .code = "rem", .name = "remainder", .kind = scaling, .always_a_loop = true)
CTS_OPERATION(shift_left, old << operand & format.mask(),
              .code = "shl", .name = "shift left", .kind = scaling, .always_a_loop = true)
CTS_OPERATION(shift_right, shifted_right(format, old, operand),
              .code = "shr", .name = "shift right", .kind = scaling, .always_a_loop = true)
// These are right for zeros and quiet NaNs too. -0 is less than +0.
CTS_OPERATION(minimum, extreme(format, old, operand, true, true),
              .code = "minimum", .name = "IEEE minimum", .kind = ieee_min_max, .commutes = true,
              .ir = {"fminimum"})
CTS_OPERATION(maximum, extreme(format, old, operand, false, true),
              .code = "maximum", .name = "IEEE maximum", .kind = ieee_min_max, .commutes = true,
              .ir = {"fmaximum"})
CTS_OPERATION(minimum_number, extreme(format, old, operand, true, false),
              .code = "minimum-number", .name = "IEEE minimumNumber", .kind = ieee_min_max,
              .commutes = true, .ir = {"fminimumnum"})
CTS_OPERATION(maximum_number, extreme(format, old, operand, false, false),
              .code = "maximum-number", .name = "IEEE maximumNumber", .kind = ieee_min_max,
              .commutes = true, .ir = {"fmaximumnum"})
