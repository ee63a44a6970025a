// summary:    The parser crashes on `_Atomic __typeof__` of a volatile object of a class template.
// trigger:    _Atomic as a qualifier, before __typeof__ of an expression whose type is volatile and
//             is spelled as a template's specialization. Whether it crashes depends on the rest of
//             the file, so the witness has several such declarations.
// evidence:   The front end gets a segmentation fault, with "current parser token" in its stack
//             dump.
// workaround: Give the class a name with `using`, and qualify that name.
// tried-with: -DWORKAROUND
// report:     None was looked for.
// seen-in:    clang 15 to 24
// targets:    gfx90a *
// shows:      crash
//   has:      current parser token
template <class T>
struct Box {
  T value;
};

#ifdef WORKAROUND
using IntBox = Box<int>;
using Cell = volatile IntBox;
#else
using Cell = volatile Box<int>;
#endif

Cell* pointer;
_Atomic __typeof__(*pointer)* of_pointee;
Cell cell;
_Atomic __typeof__(cell) of_variable;
_Atomic __typeof__(pointer[1]) of_element;
_Atomic __typeof__((cell)) of_parentheses;
_Atomic __typeof__(pointer ? cell : *pointer) of_choice;
_Atomic __typeof__(*(Cell*)pointer) of_cast;
