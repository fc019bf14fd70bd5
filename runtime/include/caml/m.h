/* The machine, and how values are laid out on it. */

#ifndef CAML_M_H
#define CAML_M_H

#define ARCH_SIXTYFOUR 1
#define ARCH_FLOAT_ENDIANNESS 0x01234567
#define SIZEOF_INT 4
#define SIZEOF_LONG 8
#define SIZEOF_PTR 8
#define SIZEOF_SHORT 2
#define SIZEOF_LONGLONG 8

#define CAML_SAFE_STRING 1
#define FLAT_FLOAT_ARRAY 1
#define NO_NAKED_POINTERS 1
#define HEADER_RESERVED_BITS 0

#endif
