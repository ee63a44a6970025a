// Every wrapper takes a plain pointer to one of its types; CELL is one of them.
__global__ void KERNEL(CELL* cell, const CELL* constant, volatile CELL* volatile_cell,
                       void* untyped) {
  CALL(cell, cell[1]);                              // valid
  CALL(constant, cell[1]);                          // error: no-overload
  CALL(volatile_cell, cell[1]);                     // error: no-overload, for now
  CALL(const_cast<CELL*>(volatile_cell), cell[1]);  // valid
  CALL(*cell, cell[1]);                             // error: no-overload
  CALL(1, cell[1]);                                 // error: no-overload
  CALL(untyped, cell[1]);                           // error: no-overload
  CALL(&cell, cell[1]);                             // error: no-overload
  CALL(cell, cell);                                 // error: no-overload
  ATOMIC(cell);                                     // error: no-overload
  CALL(cell, 1);                                    // valid
}
