/* Where a block lies. */

#ifndef CAML_ADDRESS_CLASS_H
#define CAML_ADDRESS_CLASS_H

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

int caml_is_young(value block);
#define Is_young(block) caml_is_young(block)
#define Is_block_and_young(v) (Is_block(v) && Is_young(v))

/* OCaml 5 has no naked pointers, so every block counts as one of its own. */
#define Is_in_heap(block) 1
#define Is_in_heap_or_young(block) 1
#define Is_in_value_area(block) 1

CAML_END_DECLARATIONS

#endif
