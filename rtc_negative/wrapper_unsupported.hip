// Types that no wrapper takes.
__global__ void KERNEL(char* i8, unsigned char* u8, short* i16, long* i64, bool* flag,
                       Trivial* trivial, NotTriviallyCopyable* not_trivial) {
  CALL(i8, i8[1]);                    // error: no-overload, for now
  CALL(u8, u8[1]);                    // error: no-overload, for now
  CALL(i16, i16[1]);                  // error: no-overload, for now
  CALL(i64, i64[1]);                  // error: no-overload, for now
  CALL(flag, flag[1]);                // error: no-overload
  CALL(trivial, trivial[1]);          // error: no-overload
  CALL(not_trivial, not_trivial[1]);  // error: no-overload
}
