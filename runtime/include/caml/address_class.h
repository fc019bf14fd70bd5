/* Where a block lies. */

#ifndef CAML_ADDRESS_CLASS_H
#define CAML_ADDRESS_CLASS_H

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

int caml_is_young(value block);
#define Is_young(block) caml_is_young(block)

CAML_END_DECLARATIONS

#endif
