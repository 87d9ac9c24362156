// What Rust's standard library expects of Microsoft's C runtime, and mingw-w64 lacks or names otherwise.

// The linker looks for this in any program that uses floating point.
int _fltused = 1;

// A panic's type must have a table of methods, though none is ever called.
const void *const type_info_methods __asm__("\"??_7type_info@@6B@\"") = 0;

__asm__(".globl __chkstk\n__chkstk: jmp ___chkstk_ms");
