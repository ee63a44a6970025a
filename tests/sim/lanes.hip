// Compiled while the tests run, for each size of wave. Row r of `out` starts at 64 * r.
#define SWIZZLE(pattern) *(out += 64) = __builtin_amdgcn_ds_swizzle(value, pattern)

extern "C" __attribute__((global)) void lanes(const unsigned* values, unsigned* out) {
  const unsigned lane = __builtin_amdgcn_workitem_id_x();
  const unsigned value = values[lane];
  out += lane;
  // A carry and a choice, each of which goes through a lane mask.
  *out = (values[lane ^ 1] + (value * 0x100000001UL)) >> 32;
  *(out += 64) = value % 2 == 0 ? value / 2 : lane;
  *(out += 64) = __builtin_amdgcn_ds_bpermute(int(4 * (lane + 21)), int(value));
#if defined(__GFX11__) || defined(__GFX12__)
  unsigned other = value;
  asm volatile("v_permlane64_b32 %0, %1" : "+v"(other) : "v"(value));
  out[64] = other;
#endif
  out += 64;
  if (value % 3 == 0) return;
  SWIZZLE(0x80d2);
  SWIZZLE(0x00b8);
  SWIZZLE(0x101f);
  SWIZZLE(0x1c1f);
  SWIZZLE(0x4456);
  SWIZZLE(0);
}
