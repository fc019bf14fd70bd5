/* Collecting on request. */

#ifndef CAML_MINOR_GC_H
#define CAML_MINOR_GC_H

#include "address_class.h"

CAML_BEGIN_DECLARATIONS

void caml_minor_collection(void);

CAML_END_DECLARATIONS

#endif
